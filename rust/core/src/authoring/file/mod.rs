//! Moveset files: versioned JSON, read against one schema and one fighter, so that every error has its line and field.

mod checks;
mod data;
mod matching;
mod plan;
mod read;
mod schema;
mod spelling;

pub use data::Data;
pub use plan::{MoveEdit, Plan, WeaponEdit};
pub use schema::{AUTO, FILE, Field, HIT_WINDOW, Kind, MOVE, WEAPON};

use crate::id::Id;

pub const FORMAT: &str = "melee_kit_moves";
/// Raise it in a release that adds or changes a field, and keep reading the older ones.
pub const VERSION: i64 = 2;
pub const MAX_BYTES: usize = 4 << 20;

/// The fighter that a file is for. Names are as the scene spells them.
pub struct Scene {
    /// What [`whole_file`] makes of it now.
    pub current: Data,
    /// For each of its weapons.
    pub movesets: Vec<Option<Id>>,
    /// With their seconds.
    pub clips: Vec<(String, f64)>,
    /// The paths of all its nodes, its own as ".".
    pub nodes: Vec<String>,
    /// The settings that a move and a hit window start with.
    pub new_move: Data,
    pub new_window: Data,
    /// The file is this fighter's own earlier export, so what looks like a slip in it is meant.
    pub trusted: bool,
}

/// What a file changes, or the first thing that is wrong with it.
pub fn read(bytes: &[u8], scene: &Scene) -> Result<Plan, String> {
    let mut reader = read::Reader::new(bytes, &scene.current)?;
    let file = reader.read()?;
    plan::plan(&file, scene).map_err(|fault| reader.explain(fault))
}

/// A file with all of a fighter's weapons and hit windows.
pub fn whole_file(weapons: Vec<Data>, windows: Vec<Data>) -> Data {
    Data::Record(vec![
        ("format", Data::Choice(0, FORMAT)),
        ("version", Data::Whole(VERSION)),
        ("remove_unlisted", Data::Flag(true)),
        ("weapons", Data::List(weapons)),
        ("windows", Data::List(windows)),
    ])
}

pub fn write(file: &Data) -> String {
    serde_json::to_string_pretty(file).unwrap_or_default() + "\n"
}
