//! Puts the records of a moveset file into nodes and resources.

use godot::classes::ResourceLoader;
use godot::prelude::*;
use melee_core::authoring::file::{AUTO, Data};

use crate::classes::{CombatCondition, CombatFinisher, CombatReaction, CombatStatus, CombatWindow};

const READY_STATUSES: &str = "res://addons/melee_kit/statuses";

/// Sets by name, which also tells the editor that a resource has changed.
pub fn assign<T: Inherits<Object>>(object: &Gd<T>, record: &Data) {
    let mut object = object.clone().upcast::<Object>();
    for (name, data) in record.fields() {
        let old = object.get(*name);
        let value = match (*name, data) {
            ("windows", Data::List(all)) => list(all, |_| CombatWindow::new_gd()),
            ("conditions", Data::List(all)) => conditions(all, &old),
            ("statuses", Data::List(all)) => list(all, |record| status_like(record, &old)),
            ("finisher", Data::Record(_)) => finisher(data, &old).to_variant(),
            ("blows", Data::List(all)) => {
                let number = |it: &Data, name| if let Some(Data::Number(it)) = it.get(name) { *it as f32 } else { 0.0 };
                let blows = all.iter().map(|it| Vector2::new(number(it, "time"), number(it, "damage")));
                blows.collect::<PackedVector2Array>().to_variant()
            }
            // A status keeps the spelling that resistances and conditions know it by.
            ("name", Data::Text(text))
                if object.is_class("CombatStatus") && old.to_string().eq_ignore_ascii_case(text) =>
            {
                continue;
            }
            (_, Data::Record(_)) => reaction(data, &old).to_variant(),
            (_, Data::Number(number)) => number.to_variant(),
            (_, Data::Whole(number)) => number.to_variant(),
            (_, Data::Flag(flag)) => flag.to_variant(),
            (_, Data::Text(text)) => StringName::from(text).to_variant(),
            (_, Data::Choice(index, _)) => (*index as i64).to_variant(),
            (_, Data::Weights(all)) => {
                let mut weights = VarDictionary::new();
                all.iter().for_each(|(name, weight)| weights.set(name.as_str(), *weight));
                weights.to_variant()
            }
            (_, Data::List(items)) => items
                .iter()
                .filter_map(|item| if let Data::Text(text) = item { Some(GString::from(text)) } else { None })
                .collect::<PackedStringArray>()
                .to_variant(),
        };
        object.set(*name, &value);
    }
}

/// `start` gives the resource that each record is written into.
fn list<T: Inherits<Object>>(records: &[Data], mut start: impl FnMut(&Data) -> Gd<T>) -> Variant {
    let made = records.iter().map(|record| Some(start(record)).inspect(|it| assign(it, record)));
    made.collect::<Array<_>>().to_variant()
}

fn items<T: GodotClass>(list: &Variant) -> Vec<Gd<T>> {
    list.try_to::<AnyArray>().iter().flat_map(AnyArray::iter_shared).filter_map(|item| item.try_to().ok()).collect()
}

/// Each starts as a copy of the next old one of its kind, and so keeps its script. Others may share the old one.
fn conditions(records: &[Data], old: &Variant) -> Variant {
    let mut old = items::<CombatCondition>(old);
    list(records, |record| {
        let is_alike = |it: &Gd<CombatCondition>| matches!(record.get("kind"), Some(Data::Choice(kind, _)) if *kind as i32 == it.bind().kind.0);
        old.iter()
            .position(is_alike)
            .map_or_else(CombatCondition::new_gd, |index| old.remove(index).duplicate_resource())
    })
}

/// A copy of the old or the ready status of a record's name, which so keeps its effect.
fn status_like(record: &Data, old: &Variant) -> Gd<CombatStatus> {
    let name = record.text("name").unwrap_or_default();
    let path = format!("{READY_STATUSES}/{}.tres", GString::from(name).validate_filename().to_lower());
    let ready = || ResourceLoader::singleton().exists(&path).then(|| try_load(&path).ok())?;
    let known = items::<CombatStatus>(old)
        .into_iter()
        .find(|it| it.bind().name.to_string().eq_ignore_ascii_case(name))
        .or_else(ready);
    known.map_or_else(CombatStatus::new_gd, |it| it.duplicate_resource())
}

fn reaction(record: &Data, old: &Variant) -> Option<Gd<CombatReaction>> {
    (!matches!(record.get("kind"), Some(Data::Choice(_, AUTO)))).then_some(())?;
    let own =
        old.try_to::<Gd<CombatReaction>>().map_or_else(|_| CombatReaction::new_gd(), |it| it.duplicate_resource());
    assign(&own, record);
    Some(own)
}

fn finisher(record: &Data, old: &Variant) -> Option<Gd<CombatFinisher>> {
    (record.fields().len() > 1 || record.text("victim_animation") != Some("")).then_some(())?;
    let own =
        old.try_to::<Gd<CombatFinisher>>().map_or_else(|_| CombatFinisher::new_gd(), |it| it.duplicate_resource());
    assign(&own, record);
    Some(own)
}
