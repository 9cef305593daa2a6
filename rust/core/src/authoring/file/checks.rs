//! Holds what a file changes against the fighter, so that no edit is taken that could have no effect.

use super::matching::name_of;
use super::read::{FileFault, fail};
use super::spelling::{is_slip_of, key, quoted, spelling, suggestion};
use super::{Data, Scene};
use crate::action::{DODGE, GUARD};

/// The inputs that a player has without a script.
const INPUTS: [&str; 5] = ["light", "heavy", GUARD, DODGE, "jump"];

/// The names that a file's fields may refer to.
pub(super) struct Checker<'a> {
    pub scene: &'a Scene,
    /// The fighter's moves as the file leaves them.
    pub moves: &'a [Data],
}

impl Checker<'_> {
    /// Gives each name in `record` the fighter's spelling.
    pub fn respell(&self, record: &mut Data, field: &str) -> Result<(), FileFault> {
        let Data::Record(fields) = record else { return Ok(()) };
        for (name, value) in fields.iter_mut().filter(|_| !self.scene.trusted) {
            let field = format!("{field}.{name}");
            match value {
                Data::Text(text) => self.respell_text(name, text, &field)?,
                Data::List(items) => {
                    for (index, item) in items.iter_mut().enumerate() {
                        let field = format!("{field}[{index}]");
                        match item {
                            Data::Text(text) => self.respell_text(name, text, &field)?,
                            record => self.respell(record, &field)?,
                        }
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn respell_text(&self, name: &str, text: &mut String, field: &str) -> Result<(), FileFault> {
        if text.is_empty() || !["animation", "links", "move", "cancel_into", "input", "tags"].contains(&name) {
            return Ok(());
        }
        let moves = self.moves.iter().map(name_of);
        let inputs = || self.moves.iter().filter_map(|it| it.text("input"));
        let (mut known, what): (Vec<&str>, _) = match name {
            "animation" => (self.scene.clips.iter().map(|clip| clip.0.as_str()).collect(), "clips"),
            "links" | "move" => (moves.collect(), "moves"),
            "cancel_into" => (INPUTS.into_iter().chain(inputs()).chain(moves).collect(), "inputs"),
            "input" => (INPUTS.into(), "inputs"),
            _ => (Vec::new(), "tags"),
        };
        let offered = known.len();
        // What is in use stays allowed, as in a weapon's own scene, which has no clips.
        self.scene.current.gather(name, &mut known);
        let is_own = matches!(name, "input" | "tags");
        // "right" is no slip for "light".
        let is_slip =
            |it: &&str| is_slip_of(text, it) && key(it).chars().take(2).any(|first| key(text).starts_with(first));
        *text = match spelling(&known, text).or_else(|| spelling(&known[..offered], text)) {
            Some(found) => found.to_owned(),
            None if name == "tags" || is_own && !known.iter().any(is_slip) => text.trim().to_owned(),
            None => {
                let nearest = suggestion(if offered > 0 && !is_own { &known[..offered] } else { &known }, text);
                return fail(
                    field,
                    format_args!("is {}, which is none of the fighter's {what}{nearest}", quoted(text)),
                );
            }
        };
        Ok(())
    }

    /// Refuses `changes` that leave a move or a hit window, which is `after` with them, unable to happen.
    pub fn check(&self, changes: &Data, after: &Data, field: &str) -> Result<(), FileFault> {
        if self.scene.trusted {
            return Ok(());
        }
        let touches = |names: &[&str]| names.iter().any(|name| changes.get(name).is_some());
        let clip = after.text("animation").unwrap_or_default();
        if touches(&["start_time", "end_time", "animation"]) {
            self.check_span(after, clip, field)?;
        }
        for (index, window) in changes.list("windows").unwrap_or_default().iter().enumerate() {
            if !self.scene.current.has(&|known| known.is_same(window)) {
                self.check_span(window, clip, &format!("{field}.windows[{index}]"))?;
            }
        }
        let [least, most] = ["ai_min_health_ratio", "ai_max_health_ratio"];
        if let Some((low, high)) =
            after.number(least).zip(after.number(most)).filter(|(low, high)| *low > high.min(1.0))
            && touches(&[least, most])
        {
            return fail(
                field,
                format_args!(
                    "has {least} {low} and {most} {high}, so no brain would use it. Use shares from 0 to 1, in that order"
                ),
            );
        }
        let served =
            after.text("move").filter(|name| !name.is_empty() && !clip.is_empty() && touches(&["move", "animation"]));
        let clips: Vec<_> =
            self.moves.iter().filter(|it| Some(name_of(it)) == served).filter_map(|it| it.text("animation")).collect();
        match clips.first().filter(|_| !clips.contains(&clip)) {
            Some(other) => fail(
                field,
                format_args!(
                    "is on the clip {}, but its move plays {}. Change one of the two",
                    quoted(clip),
                    quoted(other)
                ),
            ),
            None => Ok(()),
        }
    }

    fn check_span(&self, window: &Data, clip: &str, field: &str) -> Result<(), FileFault> {
        let Some((start, end)) = window.number("start_time").zip(window.number("end_time")) else { return Ok(()) };
        let length = self.scene.clips.iter().find(|it| it.0 == clip).map_or(f64::INFINITY, |it| it.1);
        let [start_text, end_text] = [start, end].map(|time| time as f32);
        if end < start {
            fail(
                field,
                format_args!("has end_time {end_text} before start_time {start_text}. Set both, with the start first"),
            )
        } else if start > length + 1e-4 {
            fail(
                field,
                format_args!(
                    "has start_time {start_text}, but {} lasts {length:.2} s. Give it in clip seconds",
                    quoted(clip)
                ),
            )
        } else {
            Ok(())
        }
    }
}
