//! Moves a fighter's settings to and from a moveset file. The schema's fields are property names.

use godot::prelude::*;
use melee_core::authoring::file::{self, Data, Field, HIT_WINDOW, Kind, Scene, WEAPON};

use super::scene;
use crate::combo::{CombatMove, CombatMoveset, CombatWindow};
use crate::support::{NodeRef, descendants, holds};
use crate::trace::{AttackTraceNotify, MeleeWeapon};

/// Marks a window that a file made. Only such a window goes when a later file leaves it out.
const IMPORTED: &str = "_from_moveset_file";

/// What a file covers: a whole wielder, or one weapon with the windows that serve it.
struct Subject {
    root: Gd<Node>,
    weapons: Vec<Gd<MeleeWeapon>>,
    windows: Vec<Gd<AttackTraceNotify>>,
}

impl Subject {
    fn of(node: &Gd<Node>) -> Self {
        let weapons = scene::weapons_of(node);
        let root = Some(scene::fighter_of(node)).filter(|root| holds(root, node)).unwrap_or(node.clone());
        let mut windows =
            node.clone().try_cast().map_or_else(|_| descendants(&root), |weapon| scene::windows_of(&weapon, None));
        windows.retain(|window| holds(&root, window));
        Self { root, weapons, windows }
    }

    fn path<T: Inherits<Node>>(&self, node: &Gd<T>) -> String {
        self.root.get_path_to(&node.clone().upcast::<Node>()).to_string()
    }

    fn paths<T: Inherits<Node>>(&self, nodes: &[Gd<T>]) -> Vec<String> {
        nodes.iter().map(|node| self.path(node)).collect()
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
            Kind::Text | Kind::Clip => Data::Text(value.stringify().to_string()),
            Kind::WeaponPath | Kind::WindowPath => Data::Text(self.path(&object.clone().try_cast::<Node>().ok()?)),
            Kind::Choice(names) => value
                .try_to::<u32>()
                .ok()
                .and_then(|index| Some(Data::Choice(index as usize, names.get(index as usize)?)))?,
            Kind::List(Kind::Record(schema, _), _) => {
                let moveset = object.clone().try_cast::<MeleeWeapon>().ok().map(|weapon| weapon.bind().moveset.clone());
                let list = match moveset {
                    Some(moveset) => moveset?.get(name),
                    None => value,
                };
                let items = list.try_to::<AnyArray>().ok()?;
                Data::List(
                    items.iter_shared().filter_map(|item| Some(self.record(&item.try_to().ok()?, schema))).collect(),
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
    let subject = Subject::of(node);
    let weapons = subject.weapons.iter().map(|weapon| subject.record(&weapon.clone().upcast(), WEAPON));
    let windows = subject.windows.iter().map(|window| subject.record(&window.clone().upcast(), HIT_WINDOW));
    file::write(weapons.collect(), windows.collect())
}

/// Nothing changes until the whole file has been read and checked.
pub fn import(node: &Gd<Node>, bytes: &[u8]) -> Result<(), String> {
    let subject = Subject::of(node);
    let nodes = [vec![".".to_owned()], subject.paths(&descendants::<Node>(&subject.root))].concat();
    let clips = subject
        .weapons
        .iter()
        .flat_map(|weapon| scene::clips_of(&weapon.clone().upcast()))
        .chain(scene::clips_of(node));
    // Names that are in use already stay allowed, as in a weapon's own scene, which has no clips.
    let in_use = subject.weapons.iter().flat_map(scene::moves_of).map(|it| it.bind().animation.to_string());
    let mut clips: Vec<String> =
        clips.chain(in_use).chain(subject.windows.iter().map(|window| window.bind().animation.to_string())).collect();
    clips.sort();
    clips.dedup();
    let data = file::read(
        bytes,
        &Scene { clips, weapons: subject.paths(&subject.weapons), windows: subject.paths(&subject.windows), nodes },
    )?;

    let listed = |path: &str| {
        data.list("windows").is_none_or(|windows| windows.iter().any(|window| window.text("path") == Some(path)))
    };
    let dropped: Vec<_> = subject
        .windows
        .iter()
        .filter(|window| window.has_meta(IMPORTED) && !listed(&subject.path(window)))
        .map(NodeRef::from)
        .collect();
    // Adding and removing nodes runs scripts, which may free any of them.
    let root = NodeRef::from(&subject.root);
    for record in data.list("weapons").unwrap_or_default() {
        apply_weapon(root, record);
    }
    for record in data.list("windows").unwrap_or_default() {
        apply_window(root, record);
    }
    for mut window in dropped.iter().filter_map(NodeRef::get) {
        window.queue_free();
        window.get_parent().inspect(|parent| parent.clone().remove_child(&window));
    }
    Ok(())
}

/// Sets by name, which also tells the editor that a resource has changed.
fn assign<T: Inherits<Object>>(object: &Gd<T>, record: &Data) {
    let mut object = object.clone().upcast::<Object>();
    for (name, data) in record.fields().iter().filter(|(name, _)| !["path", "moves", "windows"].contains(name)) {
        let value = match data {
            Data::Number(number) => number.to_variant(),
            Data::Whole(number) => number.to_variant(),
            Data::Flag(flag) => flag.to_variant(),
            Data::Text(text) => StringName::from(text).to_variant(),
            Data::Choice(index, _) => (*index as i64).to_variant(),
            Data::List(items) => items
                .iter()
                .filter_map(|item| if let Data::Text(text) = item { Some(GString::from(text)) } else { None })
                .collect::<PackedStringArray>()
                .to_variant(),
            Data::Record(_) => continue,
        };
        object.set(*name, &value);
    }
}

fn apply_weapon(root: NodeRef<Node>, record: &Data) -> Option<()> {
    let mut weapon = root.get()?.try_get_node_as::<MeleeWeapon>(record.text("path")?)?;
    assign(&weapon, record);
    let records = record.list("moves")?;
    // A move that stays keeps its resource, and with it what a file does not hold, such as its sound.
    let mut old = scene::moves_of(&weapon);
    let update = |record: &Data| {
        let name = record.text("name").filter(|name| !name.is_empty()).or(record.text("animation")).unwrap_or_default();
        let same = old.iter().position(|it| it.bind().get_move_name() == name);
        let mut it = same.map_or_else(CombatMove::new_gd, |index| old.remove(index));
        assign(&it, record);
        if let Some(records) = record.list("windows") {
            let window = |record| Some(CombatWindow::new_gd()).inspect(|window| assign(window, record));
            it.set("windows", &records.iter().map(window).collect::<Array<_>>().to_variant());
        }
        Some(it)
    };
    let moves: Array<_> = records.iter().map(update).collect();
    let mut moveset = weapon.bind().moveset.clone().unwrap_or_else(CombatMoveset::new_gd);
    moveset.set("moves", &moves.to_variant());
    weapon.bind_mut().moveset = Some(moveset);
    Some(())
}

fn apply_window(root: NodeRef<Node>, record: &Data) -> Option<()> {
    let (root, path) = (root.get()?, record.text("path")?);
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
