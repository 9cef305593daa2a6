use std::fmt;

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use serde::de::{DeserializeSeed, Deserializer, Error, MapAccess, SeqAccess, Visitor};

use super::{Data, FILE, Field, Kind, MAX_BYTES, VERSION};

const MOST: f64 = 1e9;
const MAX_TEXT: usize = 1024;

/// What a file may refer to. Each list holds the names as the scene spells them.
pub struct Scene {
    pub clips: Vec<String>,
    pub weapons: Vec<String>,
    pub windows: Vec<String>,
    /// The paths of all the fighter's nodes, its own as ".".
    pub nodes: Vec<String>,
}

/// The whole file, or the first thing that is wrong with it.
pub fn read(bytes: &[u8], scene: &Scene) -> Result<Data, String> {
    if bytes.len() > MAX_BYTES {
        return Err(format!("line 1: the file is larger than {} MiB. Is it a moveset file?", MAX_BYTES >> 20));
    }
    let text = decode(bytes);
    let mut json = serde_json::Deserializer::from_str(&text);
    let file = Reader { kind: &FILE, field: String::new(), scene }.deserialize(&mut json);
    file.and_then(|file| json.end().map(|()| file)).map_err(|error| {
        let message = error.to_string();
        let message =
            message.strip_suffix(&format!(" at line {} column {}", error.line(), error.column())).unwrap_or(&message);
        let cure = if error.is_data() { "" } else { ". Correct the JSON there" };
        format!("line {}: {message}{cure}.", error.line().max(1))
    })
}

/// JSON starts with an ASCII character, which gives away UTF-16 that has no byte order mark.
fn decode(bytes: &[u8]) -> String {
    let guess: &Encoding = match bytes {
        [0, _, ..] => UTF_16BE,
        [_, 0, ..] => UTF_16LE,
        _ if std::str::from_utf8(bytes).is_ok() => UTF_8,
        _ => WINDOWS_1252,
    };
    guess.decode(bytes).0.trim_start_matches('\u{feff}').replace("\r\n", "\n").replace('\r', "\n")
}

/// `startTime`, `Start Time` and `START_TIME` are one name.
fn is_alike(a: &str, b: &str) -> bool {
    let letters = |name: &str| {
        name.chars().filter(|letter| !"_- ".contains(*letter)).flat_map(char::to_lowercase).collect::<String>()
    };
    letters(a) == letters(b)
}

/// The scene's own spelling of a name, if only one is like it.
fn spelling<'a>(names: &'a [String], name: &str) -> Option<&'a String> {
    let mut alike = names.iter().filter(|known| known.to_lowercase() == name.to_lowercase());
    names.iter().find(|known| *known == name).or_else(|| alike.next().filter(|_| alike.next().is_none()))
}

struct Reader<'a> {
    kind: &'static Kind,
    field: String,
    scene: &'a Scene,
}

impl Reader<'_> {
    fn fail<E: Error>(&self, problem: impl fmt::Display) -> E {
        E::custom(format_args!("{} {problem}", if self.field.is_empty() { "the file" } else { &self.field }))
    }

    fn refuse<E: Error>(&self, found: impl fmt::Display) -> E {
        self.fail(format_args!("is {found}, but must be {}", self.wanted()))
    }

    fn wanted(&self) -> String {
        match self.kind {
            Kind::Number(least) => format!("a number from {least} to {MOST}"),
            Kind::Whole(least, most) => format!("a whole number from {least} to {most}"),
            Kind::Flag => "true or false".into(),
            Kind::Text => format!("text in quotes, of at most {MAX_TEXT} bytes"),
            Kind::Clip => "the name of one of the fighter's clips".into(),
            Kind::WeaponPath => format!("the path of one of the fighter's weapons: {}", self.scene.weapons.join(", ")),
            Kind::WindowPath => "the path of a hit window, or a new name under one of the fighter's nodes".into(),
            Kind::Choice(names) => format!("one of: {}", names.join(", ")),
            Kind::List(_, most) => format!("a list of at most {most} items in [ ]"),
            Kind::Record(..) => "fields in { }".into(),
        }
    }

    fn window_path(&self, path: &str) -> Option<String> {
        let (parent, name) = path.rsplit_once('/').unwrap_or((".", path));
        let free = !name.trim().is_empty()
            && !name.contains(['.', ':', '@', '"', '%'])
            && !name.contains(char::is_control)
            && spelling(&self.scene.nodes, path).is_none();
        let new = || {
            Some(
                format!("{}/{name}", spelling(&self.scene.nodes, parent).filter(|_| free)?)
                    .trim_start_matches("./")
                    .to_owned(),
            )
        };
        spelling(&self.scene.windows, path).cloned().or_else(new)
    }

    fn check<E: Error>(&self, record: &Data, required: &[Field]) -> Result<(), E> {
        if let Some((missing, _)) = required.iter().find(|(name, _)| record.get(name).is_none()) {
            return Err(self.fail(format_args!("has no \"{missing}\". Add it")));
        }
        match (record.get("start_time"), record.get("end_time")) {
            (Some(Data::Number(start)), Some(Data::Number(end))) if end < start => {
                Err(self.fail(format_args!("has end_time {end} before start_time {start}. Swap them")))
            }
            _ => Ok(()),
        }
    }
}

impl<'de> DeserializeSeed<'de> for Reader<'_> {
    type Value = Data;

    fn deserialize<D: Deserializer<'de>>(self, deserializer: D) -> Result<Data, D::Error> {
        deserializer.deserialize_any(self)
    }
}

impl<'de> Visitor<'de> for Reader<'_> {
    type Value = Data;

    fn expecting(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(&self.wanted())
    }

    fn visit_unit<E: Error>(self) -> Result<Data, E> {
        Err(self.refuse("null"))
    }

    fn visit_bool<E: Error>(self, flag: bool) -> Result<Data, E> {
        if matches!(self.kind, Kind::Flag) { Ok(Data::Flag(flag)) } else { Err(self.refuse(flag)) }
    }

    fn visit_i64<E: Error>(self, number: i64) -> Result<Data, E> {
        self.visit_f64(number as f64)
    }

    fn visit_u64<E: Error>(self, number: u64) -> Result<Data, E> {
        self.visit_f64(number as f64)
    }

    fn visit_f64<E: Error>(self, number: f64) -> Result<Data, E> {
        match *self.kind {
            Kind::Number(least) if (least..=MOST).contains(&number) => Ok(Data::Number(number)),
            Kind::Whole(least, most) if number.fract() == 0.0 && (least..=most).contains(&(number as i64)) => {
                Ok(Data::Whole(number as i64))
            }
            _ if self.field == "version" && number > VERSION as f64 => {
                Err(self.fail(format_args!("is {number}, from a newer Melee Kit. Update the addon")))
            }
            _ => Err(self.refuse(number)),
        }
    }

    fn visit_str<E: Error>(self, text: &str) -> Result<Data, E> {
        let data = match self.kind {
            _ if text.len() > MAX_TEXT || text.contains('\0') => None,
            Kind::Text => Some(Data::Text(text.into())),
            Kind::Clip if text.is_empty() => Some(Data::Text(String::new())),
            Kind::Clip => spelling(&self.scene.clips, text).cloned().map(Data::Text),
            Kind::WeaponPath => spelling(&self.scene.weapons, text).cloned().map(Data::Text),
            Kind::WindowPath => self.window_path(text).map(Data::Text),
            Kind::Choice(names) => {
                names.iter().position(|name| is_alike(name, text)).map(|index| Data::Choice(index, names[index]))
            }
            _ => None,
        };
        data.ok_or_else(|| {
            self.refuse(format_args!("\"{}\"", text.chars().take(60).collect::<String>().escape_debug()))
        })
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Data, A::Error> {
        let Kind::List(kind, most) = *self.kind else { return Err(self.refuse("a list")) };
        let mut items: Vec<Data> = Vec::new();
        while let Some(item) = list.next_element_seed(Reader {
            kind,
            field: format!("{}[{}]", self.field, items.len()),
            scene: self.scene,
        })? {
            if items.len() == most {
                return Err(self.refuse("too long"));
            }
            if let Some(path) =
                item.text("path").filter(|path| items.iter().any(|other| other.text("path") == Some(path)))
            {
                return Err(self.fail(format_args!("lists \"{path}\" twice. Remove one")));
            }
            items.push(item);
        }
        Ok(Data::List(items))
    }

    fn visit_map<A: MapAccess<'de>>(self, mut map: A) -> Result<Data, A::Error> {
        let Kind::Record(schema, required) = *self.kind else { return Err(self.refuse("in { }")) };
        let mut fields: Vec<(&str, Data)> = Vec::new();
        while let Some(key) = map.next_key::<String>()? {
            let Some((name, kind)) = schema.iter().find(|(name, _)| is_alike(name, &key)) else {
                let (key, known): (String, Vec<_>) =
                    (key.chars().take(60).collect(), schema.iter().map(|field| field.0).collect());
                return Err(
                    self.fail(format_args!("has an unknown field {key:?}. Its fields are: {}", known.join(", ")))
                );
            };
            if fields.iter().any(|field| field.0 == *name) {
                return Err(self.fail(format_args!("has \"{name}\" twice. Remove one")));
            }
            let field = format!("{}.{name}", self.field).trim_start_matches('.').to_owned();
            fields.push((name, map.next_value_seed(Reader { kind, field, scene: self.scene })?));
        }
        let record = Data::Record(fields);
        self.check(&record, &schema[..required]).map(|()| record)
    }
}
