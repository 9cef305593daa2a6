//! Moves a fighter's settings to and from a moveset file. The schema's fields are property names.

use godot::prelude::*;
use melee_core::authoring::file::{
    self, AUTO, Data, Field, HIT_WINDOW, Kind, MOVE, MoveEdit, Scene, WEAPON, WeaponEdit,
};
use melee_core::defence::ReactionKind;

use super::records::assign;
use crate::animation::clip_length;
use crate::classes::{
    AttackTraceNotify, CombatMove, CombatMoveset, MeleeWeapon, clips_of, fighter_of, mixer_of, weapons_of, windows_of,
};
use crate::glue::{Handle, NodeRef, amount, descendants, holds};

/// Marks a window that a file made. Only such a window goes when a later file leaves it out.
const IMPORTED: &str = "_from_moveset_file";

/// What a file covers: a whole wielder, or one weapon with the windows that serve it.
struct FileScope {
    root: Gd<Node>,
    weapons: Vec<Gd<MeleeWeapon>>,
    windows: Vec<Gd<AttackTraceNotify>>,
}

impl FileScope {
    fn of(node: &Gd<Node>) -> Self {
        let weapons = weapons_of(node);
        let root = Some(fighter_of(node)).filter(|root| holds(root, node)).unwrap_or(node.clone());
        let mut windows =
            node.clone().try_cast().map_or_else(|_| descendants(&root), |weapon| windows_of(&weapon, None));
        windows.retain(|window| holds(&root, window));
        Self { root, weapons, windows }
    }

    fn path<T: Inherits<Node>>(&self, node: &Gd<T>) -> String {
        self.root.get_path_to(&node.clone().upcast::<Node>()).to_string()
    }

    fn paths<T: Inherits<Node>>(&self, nodes: &[Gd<T>]) -> Vec<String> {
        nodes.iter().map(|node| self.path(node)).collect()
    }

    fn file(&self) -> Data {
        let weapons = self.weapons.iter().map(|weapon| self.record(&weapon.clone().upcast(), WEAPON));
        let windows = self.windows.iter().map(|window| self.record(&window.clone().upcast(), HIT_WINDOW));
        file::whole_file(weapons.collect(), windows.collect())
    }

    fn scene(&self, node: &Gd<Node>, trusted: bool) -> Scene {
        let holders = self.weapons.iter().map(|weapon| weapon.clone().upcast()).chain([node.clone()]);
        let clips = holders.flat_map(|holder| {
            let mixer = mixer_of(&holder);
            let length = move |clip: &str| clip_length(mixer.as_ref()?, &clip.into());
            clips_of(&holder).into_iter().map(move |clip| (length(&clip).unwrap_or(f64::INFINITY), clip))
        });
        let moveset = |weapon: &Gd<MeleeWeapon>| Some(weapon.bind().moveset.as_ref()?.id());
        let window = AttackTraceNotify::new_alloc();
        let new_window = self.record(&window.clone().upcast(), &HIT_WINDOW[1..]);
        window.free();
        Scene {
            current: self.file(),
            movesets: self.weapons.iter().map(moveset).collect(),
            clips: clips.map(|(length, clip)| (clip, length)).collect(),
            nodes: [vec![".".to_owned()], self.paths(&descendants::<Node>(&self.root))].concat(),
            new_move: self.record(&CombatMove::new_gd().upcast(), MOVE),
            new_window,
            trusted,
        }
    }

    fn record(&self, object: &Gd<Object>, schema: &[Field]) -> Data {
        Data::Record(schema.iter().filter_map(|(name, kind)| Some((*name, self.field(object, name, kind)?))).collect())
    }

    fn field(&self, object: &Gd<Object>, name: &str, kind: &Kind) -> Option<Data> {
        let value = object.get(name);
        Some(match kind {
            Kind::Number(least) => Data::Number(value.try_to::<f64>().ok()?.max(*least).min(1e9)),
            Kind::Whole(least, most) => Data::Whole(value.try_to::<i64>().ok()?.clamp(*least, *most)),
            Kind::Flag => Data::Flag(value.booleanize()),
            Kind::Text => Data::Text(value.stringify().to_string()),
            Kind::Path => Data::Text(self.path(&object.clone().try_cast::<Node>().ok()?)),
            Kind::Choice(names) => value
                .try_to::<u32>()
                .ok()
                .and_then(|index| Some(Data::Choice(index as usize, names.get(index as usize)?)))?,
            Kind::Weights => {
                let weight = |(name, it): (Variant, Variant)| {
                    Some((
                        name.to_string(),
                        Some(it.try_to_relaxed::<f64>().ok()?).filter(|it| *it > 0.0).unwrap_or(0.0).min(1e9),
                    ))
                };
                Data::Weights(value.try_to::<VarDictionary>().ok()?.iter_shared().filter_map(weight).collect())
            }
            Kind::Record(schema, _) if name == "finisher" => match value.try_to() {
                Ok(finisher) => self.record(&finisher, schema),
                Err(_) => Data::Record(vec![("victim_animation", Data::Text(String::new()))]),
            },
            Kind::List(..) if name == "blows" => {
                let number = |it: f32| Data::Number(f64::from(amount(it)).min(1e9));
                let blow = |it: &Vector2| Data::Record(vec![("time", number(it.x)), ("damage", number(it.y))]);
                Data::List(value.try_to::<PackedVector2Array>().ok()?.as_slice().iter().map(blow).collect())
            }
            Kind::Record(schema, _) => {
                let own = value.try_to().ok().map(|it| self.record(&it, schema)).filter(|it| it.get("kind").is_some());
                own.unwrap_or_else(|| Data::Record(vec![("kind", Data::Choice(ReactionKind::ALL.len(), AUTO))]))
            }
            Kind::List(Kind::Record(schema, required), _) => {
                let moveset = object
                    .clone()
                    .try_cast::<MeleeWeapon>()
                    .ok()
                    .filter(|_| name == "moves")
                    .map(|weapon| weapon.bind().moveset.clone());
                let list = match moveset {
                    Some(moveset) => moveset?.get(name),
                    None => value,
                };
                let items = list.try_to::<AnyArray>().ok()?;
                let records = items.iter_shared().filter_map(|item| Some(self.record(&item.try_to().ok()?, schema)));
                // A window of no known kind does nothing.
                Data::List(
                    records.filter(|it| schema[..*required].iter().all(|field| it.get(field.0).is_some())).collect(),
                )
            }
            _ => Data::List(
                value
                    .try_to::<PackedStringArray>()
                    .ok()?
                    .as_slice()
                    .iter()
                    .map(|text| Data::Text(text.to_string()))
                    .collect(),
            ),
        })
    }
}

pub fn export(node: &Gd<Node>) -> String {
    file::write(&FileScope::of(node).file())
}

/// Nothing changes until the whole file has been read and checked. `trusted` bytes are the fighter's own export.
pub fn import(node: &Gd<Node>, bytes: &[u8], trusted: bool) -> Result<(), String> {
    let subject = FileScope::of(node);
    let plan = file::read(bytes, &subject.scene(node, trusted))?;
    let listed = |path: &str| !plan.removes_windows || plan.windows.iter().any(|window| window.0 == path);
    let dropped: Vec<_> = subject
        .windows
        .iter()
        .filter(|window| window.has_meta(IMPORTED) && !listed(&subject.path(window)))
        .map(NodeRef::from)
        .collect();
    // Adding and removing nodes runs scripts, which may free any of them.
    let root = NodeRef::from(&subject.root);
    for edit in &plan.weapons {
        apply_weapon(root, edit);
    }
    for (path, changes) in &plan.windows {
        apply_window(root, path, changes);
    }
    for mut window in dropped.iter().filter_map(NodeRef::get) {
        window.queue_free();
        window.get_parent().inspect(|parent| parent.clone().remove_child(&window));
    }
    Ok(())
}

fn apply_weapon(root: NodeRef<Node>, edit: &WeaponEdit) -> Option<()> {
    let mut weapon = root.get()?.try_get_node_as::<MeleeWeapon>(&edit.path)?;
    assign(&weapon, &edit.changes);
    let records = edit.moves.as_ref()?;
    // A move that stays keeps its resource, and with it what a file does not hold, such as its sound.
    let moveset = weapon.bind().moveset.clone();
    let old: Vec<_> =
        moveset.iter().flat_map(|it| it.bind().moves.iter_shared().flatten().collect::<Vec<_>>()).collect();
    let update = |MoveEdit { old: index, changes: record }: &MoveEdit| {
        let it = index.and_then(|index| old.get(index).cloned()).unwrap_or_else(CombatMove::new_gd);
        assign(&it, record);
        Some(it)
    };
    let moves: Array<_> = records.iter().map(update).collect();
    let mut moveset = moveset.unwrap_or_else(CombatMoveset::new_gd);
    moveset.set("moves", &moves.to_variant());
    weapon.bind_mut().moveset = Some(moveset);
    Some(())
}

fn apply_window(root: NodeRef<Node>, path: &str, record: &Data) -> Option<()> {
    let root = root.get()?;
    if let Some(window) = root.try_get_node_as::<AttackTraceNotify>(path) {
        assign(&window, record);
        return Some(());
    }
    let (parent, name) = path.rsplit_once('/').unwrap_or((".", path));
    let mut parent = root.get_node_or_null(parent)?;
    let mut window = AttackTraceNotify::new_alloc();
    window.set_name(name);
    window.set_meta(IMPORTED, &true.to_variant());
    assign(&window, record);
    let (handle, owner) = (NodeRef::from(&window), NodeRef::from(&root.get_owner().unwrap_or(root)));
    parent.add_child(&window);
    let (mut window, owner) = handle.get().zip(owner.get()).filter(|(window, owner)| holds(owner, window))?;
    window.set_owner(&owner);
    Some(())
}
