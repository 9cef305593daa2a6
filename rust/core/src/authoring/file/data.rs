//! The values of a moveset file.

use serde::ser::{Serialize, Serializer};

/// A value that fits its [`Kind`](super::Kind).
#[derive(Clone, Debug, PartialEq)]
pub enum Data {
    Number(f64),
    Whole(i64),
    Flag(bool),
    Text(String),
    /// An index and its name.
    Choice(usize, &'static str),
    Weights(Vec<(String, f64)>),
    List(Vec<Data>),
    Record(Vec<(&'static str, Data)>),
}

impl Data {
    pub(super) const NOTHING: Self = Self::Record(Vec::new());

    pub fn fields(&self) -> &[(&'static str, Self)] {
        if let Self::Record(fields) = self { fields } else { &[] }
    }

    pub fn get(&self, name: &str) -> Option<&Self> {
        self.fields().iter().find(|field| field.0 == name).map(|field| &field.1)
    }

    pub fn text(&self, name: &str) -> Option<&str> {
        if let Self::Text(text) = self.get(name)? { Some(text) } else { None }
    }

    pub fn number(&self, name: &str) -> Option<f64> {
        if let Self::Number(number) = self.get(name)? { Some(*number) } else { None }
    }

    pub fn list(&self, name: &str) -> Option<&[Self]> {
        if let Self::List(items) = self.get(name)? { Some(items) } else { None }
    }

    /// This record with another's fields in place of its own.
    pub(super) fn with(&self, other: &Self) -> Self {
        let kept = self.fields().iter().filter(|(name, _)| other.get(name).is_none());
        Self::Record(kept.chain(other.fields()).cloned().collect())
    }

    pub(super) fn only(&self, keeps: impl Fn(&str, &Self) -> bool) -> Self {
        Self::Record(self.fields().iter().filter(|(name, value)| keeps(name, value)).cloned().collect())
    }

    /// The fields of this record that would change `before`.
    pub(super) fn differences(&self, before: &Self) -> Self {
        self.only(|name, value| before.get(name).is_none_or(|known| !known.is_same(value)))
    }

    /// Whether this value would be written as `written`, which may leave fields out.
    pub(super) fn is_same(&self, written: &Self) -> bool {
        match (self, written) {
            (Self::Number(own), Self::Number(written)) => own == written || *own == f64::from(*written as f32),
            (Self::List(own), Self::List(written)) => {
                own.len() == written.len() && own.iter().zip(written).all(|(own, written)| own.is_same(written))
            }
            (Self::Record(_), Self::Record(_)) => written.differences(self).fields().is_empty(),
            _ => self == written,
        }
    }

    /// Whether this value or any within it passes a test.
    pub(super) fn has(&self, test: &impl Fn(&Self) -> bool) -> bool {
        test(self)
            || matches!(self, Self::List(items) if items.iter().any(|item| item.has(test)))
            || self.fields().iter().any(|(_, value)| value.has(test))
    }

    /// Adds the texts of every field of one name, at any depth.
    pub(super) fn gather<'a>(&'a self, name: &str, texts: &mut Vec<&'a str>) {
        for (field, value) in self.fields() {
            for item in if let Self::List(items) = value { items } else { std::slice::from_ref(value) } {
                match item {
                    Self::Text(text) if *field == name => texts.push(text),
                    item => item.gather(name, texts),
                }
            }
        }
    }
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
            Self::Weights(all) => serializer.collect_map(all.iter().map(|(name, weight)| (name, weight))),
            Self::List(items) => serializer.collect_seq(items),
            Self::Record(fields) => serializer.collect_map(fields.iter().map(|(name, value)| (name, value))),
        }
    }
}
