//! Moveset files: versioned JSON, read against one schema so that every error has its line and field.

mod read;
mod schema;

pub use read::{Scene, read};
pub use schema::{FILE, Field, HIT_WINDOW, Kind, WEAPON};
use serde::ser::{Serialize, Serializer};

pub const FORMAT: &str = "melee_kit_moves";
/// Raise it when a field changes its meaning, and keep reading the older ones.
pub const VERSION: i64 = 1;
pub const MAX_BYTES: usize = 4 << 20;

/// A value that fits its [`Kind`].
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Number(f64),
    Whole(i64),
    Flag(bool),
    Text(String),
    /// An index and its name.
    Choice(usize, &'static str),
    List(Vec<Data>),
    Record(Vec<(&'static str, Data)>),
}

impl Data {
    pub fn fields(&self) -> &[(&'static str, Self)] {
        if let Self::Record(fields) = self { fields } else { &[] }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.fields().iter().find(|field| field.0 == name).map(|field| &field.1)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        if let Self::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    pub fn list(&self, name: &str) -> Option<&[Self]> {
        if let Self::List(items) = self.get(name)? { Some(items) } else { None }
    }
}

/// The text of a file with these weapons and hit windows.
pub fn write(weapons: Vec<Data>, windows: Vec<Data>) -> String {
    let file = Data::Record(vec![
        ("format", Data::Choice(0, FORMAT)),
        ("version", Data::Whole(VERSION)),
        ("weapons", Data::List(weapons)),
        ("windows", Data::List(windows)),
    ]);
    serde_json::to_string_pretty(&file).unwrap_or_default() + "\n"
}

impl Serialize for Data {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            // A setting that is held as f32 reads 0.3, not 0.30000001192092896.
            Self::Number(number) if f64::from(*number as f32) == *number => serializer.serialize_f32(*number as f32),
            Self::Number(number) => serializer.serialize_f64(*number),
            Self::Whole(number) => serializer.serialize_i64(*number),
            Self::Flag(flag) => serializer.serialize_bool(*flag),
            Self::Text(text) => serializer.serialize_str(text),
            Self::Choice(_, name) => serializer.serialize_str(name),
            Self::List(items) => serializer.collect_seq(items),
            Self::Record(fields) => serializer.collect_map(fields.iter().map(|(name, value)| (name, value))),
        }
    }
}
