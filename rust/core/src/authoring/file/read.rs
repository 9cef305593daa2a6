//! Turns a file's bytes into values that fit the schema, and remembers where each one stood.

use std::collections::HashMap;
use std::fmt::Display;

use jsonc_parser::ast::{Array, Object, Value};
use jsonc_parser::common::Ranged;
use jsonc_parser::{CollectOptions, ParseOptions, parse_to_ast};

use super::spelling::{key, quoted, spelling, suggestion};
use super::{Data, FILE, Field, Kind, MAX_BYTES, VERSION};
use crate::limits::NAMES_PER_LIST;

const MOST: f64 = 1e9;
const MAX_TEXT: usize = 1024;

/// What is wrong, and with which field, such as `windows[0].damage`.
pub(super) struct FileFault(pub String, pub String);

pub(super) fn fail<T>(field: &str, problem: impl Display) -> Result<T, FileFault> {
    Err(FileFault(field.to_owned(), problem.to_string()))
}

pub(super) struct Reader<'a> {
    text: String,
    /// The byte at which each field begins.
    places: HashMap<String, usize>,
    /// What the fighter has now. A file may be as far over a limit as that is.
    current: &'a Data,
}

impl<'a> Reader<'a> {
    pub fn new(bytes: &[u8], current: &'a Data) -> Result<Self, String> {
        if bytes.len() > MAX_BYTES {
            return Err(format!("line 1: the file is larger than {} MiB. Is it a moveset file?", MAX_BYTES >> 20));
        }
        let (text, _, malformed) = encoding_rs::UTF_8.decode(bytes);
        let reader = Self { text: text.replace("\r\n", "\n").replace('\r', "\n"), places: HashMap::new(), current };
        match reader.text.find(|letter| letter == '\0' || malformed && letter == char::REPLACEMENT_CHARACTER) {
            Some(place) => Err(format!("line {}: the file is not in UTF-8. Save it as UTF-8.", reader.line(place))),
            None => Ok(reader),
        }
    }

    pub fn read(&mut self) -> Result<Data, String> {
        // A missing comma stays an error, since `"light" "heavy"` may as well be a stray pair of quotes.
        let options = ParseOptions { allow_missing_commas: false, ..ParseOptions::default() };
        let text = self.text.clone();
        let parsed = parse_to_ast(&text, &CollectOptions::default(), &options)
            .map_err(|error| format!("line {}: {}. Correct the JSON there.", error.line_display(), error.kind()))?;
        let file = parsed.value.ok_or("line 1: the file is empty. Export a fighter's moves to see what it holds.")?;
        self.value(&file, &FILE, "").map_err(|fault| self.explain(fault))
    }

    pub fn explain(&self, FileFault(field, problem): FileFault) -> String {
        let line = self.line(self.places.get(&field).copied().unwrap_or_default());
        format!("line {line}: {} {problem}.", if field.is_empty() { "the file" } else { &field })
    }

    fn line(&self, place: usize) -> usize {
        1 + self.text.bytes().take(place).filter(|byte| *byte == b'\n').count()
    }

    fn value(&mut self, value: &Value, kind: &'static Kind, field: &str) -> Result<Data, FileFault> {
        self.places.insert(field.to_owned(), value.start());
        let refuse = |found: &str| fail(field, format_args!("is {found}, but must be {}", wanted(kind)));
        match (value, kind) {
            (Value::BooleanLit(flag), Kind::Flag) => Ok(Data::Flag(flag.value)),
            (Value::BooleanLit(flag), _) => refuse(&flag.value.to_string()),
            (Value::NullKeyword(_), _) => refuse("null"),
            (Value::NumberLit(written), _) => match (written.value.parse::<f64>().unwrap_or(f64::NAN), kind) {
                (number, Kind::Number(least)) if (*least..=MOST).contains(&number) => Ok(Data::Number(number)),
                (number, Kind::Whole(least, most))
                    if number.fract() == 0.0 && (*least..=*most).contains(&(number as i64)) =>
                {
                    Ok(Data::Whole(number as i64))
                }
                (number, _) if field == "version" && number > VERSION as f64 => {
                    fail(field, format_args!("is {number}, from a newer Melee Kit. Update the addon"))
                }
                _ => refuse(&written.value.chars().take(40).collect::<String>()),
            },
            (Value::StringLit(text), Kind::Text | Kind::Path) => {
                let data = Data::Text(text.value.to_string());
                let fits = text.value.len() <= MAX_TEXT || self.current.has(&|known| *known == data);
                if fits && !text.value.contains('\0') { Ok(data) } else { refuse(&quoted(&text.value)) }
            }
            (Value::StringLit(text), Kind::Choice(names)) => {
                let found = spelling(names, &text.value).and_then(|name| names.iter().position(|it| *it == name));
                found.map_or_else(|| refuse(&quoted(&text.value)), |index| Ok(Data::Choice(index, names[index])))
            }
            (Value::StringLit(text), _) => refuse(&quoted(&text.value)),
            (Value::Array(list), Kind::List(item, most)) => {
                let length = list.elements.len();
                let is_as_long = |known: &Data| matches!(known, Data::List(items) if items.len() >= length);
                if length <= *most || self.current.has(&is_as_long) {
                    self.list(list, item, field)
                } else {
                    refuse("too long")
                }
            }
            (Value::Array(_), _) => refuse("a list"),
            (Value::Object(record), Kind::Record(schema, required)) => self.record(record, schema, *required, field),
            (Value::Object(record), Kind::Weights) if record.properties.len() <= NAMES_PER_LIST => {
                self.weights(record, field)
            }
            (Value::Object(_), _) => refuse("in { }"),
        }
    }

    fn list(&mut self, list: &Array, kind: &'static Kind, field: &str) -> Result<Data, FileFault> {
        let items = list.elements.iter().enumerate();
        items
            .map(|(index, item)| self.value(item, kind, &format!("{field}[{index}]")))
            .collect::<Result<_, _>>()
            .map(Data::List)
    }

    fn weights(&mut self, record: &Object, field: &str) -> Result<Data, FileFault> {
        let mut all = Vec::<(String, f64)>::new();
        for property in &record.properties {
            let name = property.name.as_str().trim();
            let weight = self.value(&property.value, &Kind::Number(0.0), &format!("{field}.{name}"))?;
            match weight {
                Data::Number(weight) if all.iter().all(|it| it.0 != name) => all.push((name.into(), weight)),
                _ => return fail(field, format_args!("has {} twice. Remove one", quoted(name))),
            }
        }
        Ok(Data::Weights(all))
    }

    fn record(
        &mut self,
        record: &Object,
        schema: &'static [Field],
        required: usize,
        field: &str,
    ) -> Result<Data, FileFault> {
        let (start, mut fields) = (record.start(), Vec::<(&str, Data)>::new());
        for property in &record.properties {
            let written = property.name.as_str();
            self.places.insert(field.to_owned(), property.start());
            let found =
                schema.iter().find(|it| it.0 == written).or_else(|| schema.iter().find(|it| key(it.0) == key(written)));
            let Some((name, kind)) = found else {
                let known: Vec<_> = schema.iter().map(|field| field.0).collect();
                let (nearest, all) = (suggestion(&known, written), known.join(", "));
                return fail(
                    field,
                    format_args!("has an unknown field {}{nearest}. Its fields are: {all}", quoted(written)),
                );
            };
            if fields.iter().any(|field| field.0 == *name) {
                return fail(field, format_args!("has \"{name}\" twice. Remove one"));
            }
            fields.push((name, self.value(&property.value, kind, format!("{field}.{name}").trim_start_matches('.'))?));
        }
        self.places.insert(field.to_owned(), start);
        match schema[..required].iter().find(|(name, _)| fields.iter().all(|field| field.0 != *name)) {
            Some((missing, _)) => fail(field, format_args!("has no \"{missing}\". Add it")),
            None => Ok(Data::Record(fields)),
        }
    }
}

fn wanted(kind: &Kind) -> String {
    match kind {
        Kind::Number(least) => format!("a number from {least} to {MOST}"),
        Kind::Whole(least, most) => format!("a whole number from {least} to {most}"),
        Kind::Flag => "true or false".into(),
        Kind::Text | Kind::Path => format!("text in quotes, of at most {MAX_TEXT} bytes"),
        Kind::Choice(names) => format!("one of: {}", names.join(", ")),
        Kind::List(_, most) => format!("a list of at most {most} items in [ ]"),
        Kind::Weights => format!("at most {NAMES_PER_LIST} names in {{ }}, each with a number"),
        Kind::Record(..) => "fields in { }".into(),
    }
}
