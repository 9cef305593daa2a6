//! Works out what a file changes in a fighter.

use super::checks::Checker;
use super::read::{FileFault, fail};
use super::spelling::{key, quoted};
use super::{Data, Scene, matching};

/// The fields of a move and of a hit window in the first version's exports, which do not say that they are whole.
const EXPORTED: (usize, usize) = (28, 20);

/// Each `changes` is a record of only those fields that differ from the fighter's.
#[derive(Debug, Default, PartialEq)]
pub struct Plan {
    pub weapons: Vec<WeaponEdit>,
    /// Each with its path. One that names no node is to be made.
    pub windows: Vec<(String, Data)>,
    /// Whether windows that an earlier file made go, unless this one has them.
    pub removes_windows: bool,
}

#[derive(Debug, PartialEq)]
pub struct WeaponEdit {
    pub path: String,
    pub changes: Data,
    /// The whole new list, unless nothing in it changes.
    pub moves: Option<Vec<MoveEdit>>,
}

#[derive(Debug, PartialEq)]
pub struct MoveEdit {
    /// Its index in the old list. `None` for a new move.
    pub old: Option<usize>,
    pub changes: Data,
}

/// A move of the new list, with the file's field and record if it has one.
type Slot = (Option<usize>, Option<(String, Data)>);

pub(super) fn plan(file: &Data, scene: &Scene) -> Result<Plan, FileFault> {
    let is_whole = |records: &[Data], fields: usize| match file.get("remove_unlisted") {
        Some(flag) => *flag == Data::Flag(true),
        None => records.is_empty() || records.iter().any(|record| record.fields().len() >= fields),
    };
    let [records, known] = [file, &scene.current].map(|it| it.list("weapons").unwrap_or_default());
    let listed = matching::weapons(records, known)?;
    let old_moves = |weapon: usize| known[weapon].list("moves").unwrap_or_default();
    let mut lists: Vec<Vec<Slot>> =
        (0..known.len()).map(|weapon| (0..old_moves(weapon).len()).map(|old| (Some(old), None)).collect()).collect();
    for (index, (record, &weapon)) in records.iter().zip(&listed).enumerate() {
        if let Some(moves) = record.list("moves") {
            let field = format!("weapons[{index}].moves");
            lists[weapon] = arrange(moves, old_moves(weapon), is_whole(moves, EXPORTED.0), scene, &field)?;
        }
    }
    let before = |weapon: usize, old: Option<usize>| old.map_or(&scene.new_move, |old| &old_moves(weapon)[old]);
    let all_moves = |lists: &[Vec<Slot>]| -> Vec<Data> {
        let slots = lists.iter().enumerate().flat_map(|(weapon, list)| list.iter().map(move |slot| (weapon, slot)));
        let after = |(weapon, (old, record)): (usize, &Slot)| {
            before(weapon, *old).with(record.as_ref().map_or(&Data::NOTHING, |(_, record)| record))
        };
        slots.map(after).collect()
    };
    // A move with no name goes by its clip, so the clips are spelt first.
    for (field, record) in lists.iter_mut().flatten().filter_map(|slot| slot.1.as_mut()) {
        let mut own = record.only(|name, _| ["animation", "input"].contains(&name));
        Checker { scene, moves: &[] }.respell(&mut own, field)?;
        *record = record.with(&own);
    }
    let checker = Checker { scene, moves: &all_moves(&lists) };

    let mut plan = Plan::default();
    for (index, (record, &weapon)) in records.iter().zip(&listed).enumerate() {
        let edit = |(old, record): Slot| {
            let (field, mut record) = record.unwrap_or((String::new(), Data::NOTHING));
            checker.respell(&mut record, &field)?;
            let before = before(weapon, old);
            let changes = keep_cancel_inputs(record, before).differences(before);
            checker.check(&changes, &before.with(&changes), &field).map(|()| MoveEdit { old, changes })
        };
        let moves: Vec<_> = std::mem::take(&mut lists[weapon]).into_iter().map(edit).collect::<Result<_, _>>()?;
        let is_kept = |(index, edit): (usize, &MoveEdit)| edit.old == Some(index) && edit.changes.fields().is_empty();
        let is_same = moves.len() == old_moves(weapon).len() && moves.iter().enumerate().all(is_kept);
        let is_first = known[weapon].get("moves").is_none() && record.get("moves").is_some();
        let mut moves = Some(moves).filter(|_| !is_same || is_first);
        let shares = |other: usize| scene.movesets[other].is_some() && scene.movesets[other] == scene.movesets[weapon];
        let twin = plan.weapons.iter().zip(&listed).find(|(edit, other)| edit.moves.is_some() && shares(**other));
        if let Some((twin, _)) = twin.filter(|(twin, _)| moves.take().is_some_and(|moves| Some(moves) != twin.moves)) {
            let problem =
                format!("differ from those of {}, which has the same moveset. Edit one of the two", quoted(&twin.path));
            return fail(&format!("weapons[{index}].moves"), problem);
        }
        let changes = record.only(|name, _| !["path", "moves"].contains(&name)).differences(&known[weapon]);
        plan.weapons.push(WeaponEdit { path: known[weapon].text("path").unwrap_or_default().into(), changes, moves });
    }

    let [records, known] = [file, &scene.current].map(|it| it.list("windows").unwrap_or_default());
    plan.removes_windows = file.get("windows").is_some() && is_whole(records, EXPORTED.1);
    for (index, (path, old)) in matching::windows(records, known, scene)?.into_iter().enumerate() {
        let (field, before) = (format!("windows[{index}]"), old.map_or(&scene.new_window, |old| &known[old]));
        let mut changes = records[index].only(|name, _| name != "path").differences(before);
        checker.respell(&mut changes, &field)?;
        let changes = changes.differences(before);
        checker.check(&changes, &before.with(&changes), &field)?;
        plan.windows.push((path, changes));
    }
    Ok(plan)
}

/// The new list: the file's if that is `whole` or has every move, and otherwise the old one with additions.
fn arrange(records: &[Data], known: &[Data], whole: bool, scene: &Scene, field: &str) -> Result<Vec<Slot>, FileFault> {
    let found = matching::moves(records, known, whole, scene.trusted, field)?;
    let slot = |(index, (record, &old)): (usize, (&Data, &Option<usize>))| {
        // A name that only found the move is no new name for it.
        let finds = |text: &str| {
            let known = old.map(|old| &known[old]).filter(|_| !scene.trusted);
            known.is_some_and(|known| match text {
                "" => !whole,
                text => key(text) == key(matching::name_of(known)) && known.text("name") != Some("") || !whole,
            })
        };
        let mut record = record.only(|name, value| !matches!((name, value), ("name", Data::Text(text)) if finds(text)));
        if let Some(name) = record.text("name").filter(|_| old.is_none() && !whole) {
            record = record.with(&Data::Record(vec![("name", Data::Text(name.trim().into()))]));
        }
        (old, Some((format!("{field}[{index}]"), record)))
    };
    let mut slots: Vec<Slot> = records.iter().zip(&found).enumerate().map(slot).collect();
    let unlisted: Vec<_> = (0..known.len()).filter(|old| !whole && !found.contains(&Some(*old))).collect();
    if !unlisted.is_empty() {
        slots.extend(unlisted.into_iter().map(|old| (Some(old), None)));
        slots.sort_by_key(|slot| slot.0.unwrap_or(usize::MAX));
    }
    let most = crate::limits::MOVES_PER_MOVESET.max(known.len());
    if slots.len() > most {
        return fail(field, format_args!("would make {} moves. Keep to {most}", slots.len()));
    }
    Ok(slots)
}

/// A move's window that leaves `cancel_into` out keeps that of the window of its kind that it replaces.
fn keep_cancel_inputs(record: Data, before: &Data) -> Data {
    let Some(windows) = record.list("windows") else { return record };
    let mut old: Vec<_> = before.list("windows").unwrap_or_default().iter().collect();
    let mut complete = |window: &Data| {
        let same = old.iter().position(|it| it.get("kind") == window.get("kind"));
        same.map_or_else(|| window.clone(), |index| old.remove(index).with(window))
    };
    record.with(&Data::Record(vec![("windows", Data::List(windows.iter().map(&mut complete).collect()))]))
}
