//! The dictionaries that nodes give to a game's save file.

use std::ops::RangeInclusive;

use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};

use super::report;

/// Raise it when a field changes its meaning, and keep reading the older ones.
const VERSION: i64 = 1;

/// Keeps the engine's properties that hold a node's running state out of `duplicate()` and `PackedScene.pack()`.
pub fn keep_unsaved(property: &mut PropertyInfo, names: &[&str]) {
    if names.iter().any(|name| property.property_name == *name) {
        property.usage = PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::STORAGE.ord());
    }
}

/// An empty state of one `kind`, such as "vitals".
pub fn new_state(kind: &str) -> VarDictionary {
    let mut state = VarDictionary::new();
    state.set("kind", kind);
    state.set("version", VERSION);
    state
}

/// A state that is being read. Whole numbers may be floats, as they are after a trip through JSON.
pub struct SavedState<'a>(&'a AnyDictionary);

impl SavedState<'_> {
    /// What `read` makes of a state. If it is not sound, that is reported and nothing is returned.
    pub fn read<T>(
        node: &Node,
        state: &AnyDictionary,
        kind: &str,
        read: impl FnOnce(&SavedState) -> Result<T, String>,
    ) -> Option<T> {
        let saved = SavedState(state);
        let checked = || {
            if state.get("kind").is_none_or(|found| found.to_string() != kind) {
                return Err(format!("its \"kind\" is not \"{kind}\""));
            }
            match saved.whole("version", 1..=i64::from(i32::MAX))? {
                VERSION => read(&saved),
                newer => Err(format!("it has version {newer}, from a newer Melee Kit")),
            }
        };
        let complain = |problem: &String| {
            report(
                node,
                &format!(
                    "load_state() changed nothing, because {problem}. Pass a Dictionary from this class's save_state()."
                ),
            )
        };
        checked().inspect_err(complain).ok()
    }

    /// What `read` makes of each dictionary in a list of at most `most`. An older state may lack the list.
    pub fn records<T>(
        &self,
        key: &str,
        most: usize,
        read: impl Fn(&SavedState) -> Result<T, String>,
    ) -> Result<Vec<T>, String> {
        let Some(list) = self.0.get(key) else { return Ok(Vec::new()) };
        let list = list.try_to::<AnyArray>().ok().filter(|list| list.len() <= most);
        let list = list.ok_or_else(|| format!("\"{key}\" is not an array of at most {most} items"))?;
        let record = |(index, item): (usize, Variant)| {
            let item = item.try_to::<AnyDictionary>().map_err(|_| format!("\"{key}\"[{index}] is not a dictionary"))?;
            read(&SavedState(&item)).map_err(|problem| format!("in \"{key}\"[{index}], {problem}"))
        };
        list.iter_shared().enumerate().map(record).collect()
    }

    pub fn has(&self, key: &str) -> bool {
        self.0.contains_key(key)
    }

    pub fn text(&self, key: &str) -> Result<String, String> {
        let text = self.0.get(key).filter(|it| matches!(it.get_type(), VariantType::STRING | VariantType::STRING_NAME));
        text.map(|text| text.to_string()).ok_or_else(|| format!("\"{key}\" is missing, or is not text"))
    }

    pub fn number(&self, key: &str, range: RangeInclusive<f64>) -> Result<f64, String> {
        let value = self.0.get(key).ok_or_else(|| format!("\"{key}\" is missing"))?;
        let number = value.try_to::<f64>().ok().or_else(|| Some(value.try_to::<i64>().ok()? as f64));
        number
            .filter(|number| range.contains(number))
            .ok_or_else(|| format!("\"{key}\" is not a number from {} to {:e}", range.start(), range.end()))
    }

    pub fn whole(&self, key: &str, range: RangeInclusive<i64>) -> Result<i64, String> {
        let number = self.number(key, *range.start() as f64..=*range.end() as f64)?;
        if number.fract() == 0.0 { Ok(number as i64) } else { Err(format!("\"{key}\" is not a whole number")) }
    }
}
