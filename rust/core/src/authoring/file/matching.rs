//! Finds the weapon, move or window that each record of a file is about.

use super::read::{FileFault, fail};
use super::spelling::{is_slip_of, key, quoted, spelling, suggestion, tidy_path};
use super::{Data, Scene};

/// What links and windows call a move.
pub(super) fn name_of(record: &Data) -> &str {
    record.text("name").filter(|name| !name.is_empty()).or(record.text("animation")).unwrap_or_default()
}

fn path_of(record: &Data) -> &str {
    record.text("path").unwrap_or_default()
}

/// Pairs records with known things, each at most once.
struct Pairs {
    /// For each record.
    known: Vec<Option<usize>>,
    taken: Vec<bool>,
}

impl Pairs {
    /// By the very name, and then by one that is like it.
    fn by_name(names: &[&str], known: &[&str]) -> Self {
        let mut pairs = Self { known: vec![None; names.len()], taken: vec![false; known.len()] };
        for (record, name) in names.iter().enumerate() {
            let same = pairs.free().find(|index| known[*index] == *name);
            pairs.join(record, same);
        }
        let keys: Vec<_> = known.iter().map(|it| key(it)).collect();
        for (record, name) in names.iter().enumerate() {
            let wanted = key(name);
            if let [only] = pairs.free().filter(|index| keys[*index] == wanted).collect::<Vec<_>>()[..] {
                pairs.join(record, Some(only));
            }
        }
        pairs
    }

    fn free(&self) -> impl Iterator<Item = usize> {
        (0..self.taken.len()).filter(|index| !self.taken[*index])
    }

    fn join(&mut self, record: usize, known: Option<usize>) {
        if let (None, Some(known)) = (self.known[record], known) {
            (self.known[record], self.taken[known]) = (Some(known), true);
        }
    }
}

fn has_clip_of(record: &Data, known: &Data) -> Option<bool> {
    Some(key(record.text("animation")?) == key(known.text("animation")?))
}

/// For each record, the index of its weapon.
pub(super) fn weapons(records: &[Data], known: &[Data]) -> Result<Vec<usize>, FileFault> {
    let [paths, known] = [records, known].map(|all| all.iter().map(path_of).collect::<Vec<_>>());
    let find = |(record, found): (usize, Option<usize>)| {
        let (field, path) = (format!("weapons[{record}].path"), paths[record]);
        match (found, spelling(&known, path)) {
            (Some(found), _) => Ok(found),
            (None, Some(_)) => fail(&field, format_args!("lists {} twice. Remove one", quoted(path))),
            _ => fail(
                &field,
                format_args!("is {}, which is none of the fighter's weapons{}", quoted(path), suggestion(&known, path)),
            ),
        }
    };
    Pairs::by_name(&paths, &known).known.into_iter().enumerate().map(find).collect()
}

/// For each record, the index of its move, or `None` for a new one. In a `whole` list, a move may be renamed.
pub(super) fn moves(
    records: &[Data],
    known: &[Data],
    whole: bool,
    trusted: bool,
    field: &str,
) -> Result<Vec<Option<usize>>, FileFault> {
    let [names, old] = [records, known].map(|all| all.iter().map(name_of).collect::<Vec<_>>());
    let mut pairs = Pairs::by_name(&names, &old);
    for (index, (record, name)) in records.iter().zip(&names).enumerate() {
        let field = format!("{field}[{index}]");
        if record.get("name").or(record.get("animation")).is_none() {
            return fail(&field, "has no \"name\" and no \"animation\". Add one, to say which move it is");
        } else if pairs.known[index].is_some() {
            continue;
        }
        let clip = key(record.text("animation").unwrap_or(name));
        let on_clip: Vec<_> =
            pairs.free().filter(|it| known[*it].text("animation").is_some_and(|it| key(it) == clip)).collect();
        let slip =
            pairs.free().find(|it| has_clip_of(record, &known[*it]) != Some(false) && is_slip_of(name, old[*it]));
        let by_clip = key(name) == clip;
        match (&on_clip[..], slip.filter(|_| !trusted)) {
            ([only], _) if by_clip => pairs.join(index, Some(*only)),
            ([_, _, ..], _) if by_clip && !whole => {
                let names: Vec<_> = on_clip.iter().map(|it| quoted(old[*it])).collect();
                return fail(
                    &field,
                    format_args!("could be {}, which share its clip. Add its \"name\"", names.join(" or ")),
                );
            }
            (_, Some(slip)) => {
                let (name, near) = (quoted(name), quoted(old[slip]));
                return fail(
                    &field,
                    format_args!(
                        "is named {name}, which is no move. The nearest is {near}. To add a move so like it, list both"
                    ),
                );
            }
            ([first, ..], _) if whole => pairs.join(index, Some(*first)),
            _ if !whole
                && record.text("name").is_some_and(|it| !it.is_empty())
                && spelling(&names[..index], name).is_some() =>
            {
                return fail(&field, format_args!("lists {} twice. Remove one", quoted(name)));
            }
            _ if record.get("animation").is_none() => {
                let nearest = suggestion(&old, name);
                return fail(
                    &field,
                    format_args!(
                        "is named {}, which is no move{nearest}. To add a move, give it an \"animation\"",
                        quoted(name)
                    ),
                );
            }
            _ => {}
        }
    }
    Ok(pairs.known)
}

/// For each record, its path as the scene spells it, and the index of its window unless that is new.
pub(super) fn windows(
    records: &[Data],
    known: &[Data],
    scene: &Scene,
) -> Result<Vec<(String, Option<usize>)>, FileFault> {
    let [paths, old] = [records, known].map(|all| all.iter().map(path_of).collect::<Vec<_>>());
    let (pairs, nodes) = (Pairs::by_name(&paths, &old), scene.nodes.iter().map(String::as_str).collect::<Vec<_>>());
    let mut found: Vec<(String, Option<usize>)> = Vec::new();
    for (index, record) in records.iter().enumerate() {
        if let Some(known) = pairs.known[index] {
            found.push((old[known].to_owned(), Some(known)));
            continue;
        }
        let (field, path) = (format!("windows[{index}].path"), tidy_path(paths[index]));
        let refuse = |known: &[&str], cure: &str| {
            fail(
                &field,
                format_args!(
                    "is {}, which is no hit window{}. To add one, {cure}",
                    quoted(paths[index]),
                    suggestion(known, &path)
                ),
            )
        };
        let (parent, name) = path.rsplit_once('/').unwrap_or((".", &path));
        let new = spelling(&nodes, parent).map(|parent| tidy_path(&format!("{parent}/{name}")));
        let is_slip = |it: &usize| {
            has_clip_of(record, &known[*it]) != Some(false)
                && is_slip_of(name, old[*it].rsplit('/').next().unwrap_or_default())
        };
        let is_name = !name.is_empty() && !name.contains(['.', ':', '@', '"', '%']) && !name.contains(char::is_control);
        match new {
            Some(new) if found.iter().any(|(path, _)| *path == new) || old.contains(&&*new) => {
                return fail(&field, format_args!("lists {} twice. Remove one", quoted(&new)));
            }
            Some(new) if is_name && !nodes.contains(&&*new) => {
                match pairs.free().find(is_slip).filter(|_| !scene.trusted) {
                    Some(slip) => return refuse(&[old[slip]], "list both"),
                    None if record.get("animation").is_none() => return refuse(&old, "give it an \"animation\""),
                    None => found.push((new, None)),
                }
            }
            _ => return refuse(&old, "use a new name under one of the fighter's nodes"),
        }
    }
    Ok(found)
}
