//! The timing of a weapon's attacks, and what is wrong with them.

use std::collections::BTreeSet;
use std::fmt;

use crate::action::{
    Condition, DODGE, GUARD, JUMP, Move, MoveKind, NEXT_WEAPON, SPRINT, Situation, WindowKind, choose,
};

/// A hit window on a move's clip.
pub struct HitWindow {
    pub name: String,
    pub start: f64,
    pub end: f64,
    pub strikes: u32,
    /// For each strike, with the weapon's factor.
    pub damage: f32,
}

/// How long, in seconds, the opponent cannot act.
pub struct Stuns {
    pub hit: f64,
    pub knockback: f64,
    pub knockback_threshold: f32,
    pub block: f64,
}

/// Times are seconds at the move's real speed.
#[derive(Debug, Default, PartialEq)]
pub struct FrameData {
    pub startup: f64,
    pub active: f64,
    pub recovery: f64,
    pub damage: f32,
    /// How much sooner than its opponent the fighter can act again, when the last strike lands at once.
    pub on_hit: f64,
    pub on_block: f64,
    pub problems: Vec<Problem>,
}

/// What is wrong with a move. It prints with its cure.
#[derive(Debug, PartialEq)]
pub enum Problem {
    MissingClip(String),
    NoHitWindow,
    LateWindow { name: String, end: f64, length: f64 },
    Unreachable,
    BrokenLink(String),
    UnknownCancel(String),
    StunLoop,
}

impl fmt::Display for Problem {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Self::MissingClip(clip) => write!(f, "The fighter has no clip named \"{clip}\". Choose one of its clips."),
            Self::NoHitWindow => f.write_str("It has no hit window. Add an AttackTraceNotify on its clip."),
            Self::LateWindow { name, end, length } => {
                write!(f, "{name} ends at {end:.2} s, past the clip's end. End it by {length:.2} s.")
            }
            Self::Unreachable => f.write_str(
                "No input reaches it. Link to it from another move, or give it an input or situation of its own.",
            ),
            Self::BrokenLink(link) => write!(f, "It links to \"{link}\", which is not in the moveset. Correct the name."),
            Self::UnknownCancel(name) => write!(
                f,
                "It cancels into \"{name}\", which nothing starts. Use an input or a move of the moveset, or guard, dodge, jump or sprint."
            ),
            Self::StunLoop => f.write_str(
                "It is part of an endless stun loop on an opponent without poise. Add a stamina cost or a recovery lock.",
            ),
        }
    }
}

/// One row for each of `moves`, whose hit windows are `windows`.
pub fn frame_data(moves: &[Move], windows: &[Vec<HitWindow>], speed: f32, stuns: &Stuns) -> Vec<FrameData> {
    let mut rows: Vec<FrameData> =
        moves.iter().zip(windows).map(|(it, windows)| row(it, windows, speed, stuns)).collect();
    let situations = [Situation::Always, Situation::Running, Situation::Air, Situation::Counter];
    let mut ways: Vec<(&str, &[Condition], bool)> = Vec::new();
    for way in moves.iter().map(|it| (it.input.as_str(), &it.conditions[..], it.pairing.is_some())) {
        ways.extend((!ways.contains(&way)).then_some(way));
    }
    let after = |previous: Option<usize>, situations: &[Situation]| -> Vec<usize> {
        let presses = ways.iter().flat_map(|way| situations.iter().map(move |now| (*way, *now)));
        let chosen = presses.filter_map(|((input, holding, pairs), now)| {
            let offers = |it: &Move, _| {
                [now, Situation::Always].contains(&it.situation)
                    && it.conditions.iter().all(|it| holding.contains(it))
                    && (pairs || it.pairing.is_none())
            };
            choose(moves, input, previous.map(|at| &moves[at]), offers)
        });
        chosen.filter_map(|next| moves.iter().position(|it| std::ptr::eq(it, next))).collect()
    };
    let reachable = spread(after(None, &situations), |at| after(Some(at), &situations));
    let stuns_freely = |at: usize| rows[at].damage > 0.0 && moves[at].stamina_cost <= 0.0;
    let links = |at: usize| {
        after(Some(at), &situations[..1])
            .into_iter()
            .filter(|next| stuns_freely(*next) && rows[*next].startup < rows[at].on_hit)
            .collect()
    };
    let links: Vec<Vec<usize>> = (0..moves.len()).map(links).collect();
    let links = |at: usize| links[at].clone();
    let endless: Vec<bool> =
        (0..moves.len()).map(|at| stuns_freely(at) && spread(links(at), links).contains(&at)).collect();
    for (at, (it, row)) in moves.iter().zip(&mut rows).enumerate() {
        if it.kind == MoveKind::Attack && !reachable.contains(&at) {
            row.problems.push(Problem::Unreachable);
        }
        for link in it.links.iter().filter(|link| moves.iter().all(|other| other.name != **link)) {
            row.problems.push(Problem::BrokenLink(link.to_string()));
        }
        let is_known = |name: &str| {
            [GUARD, DODGE, JUMP, SPRINT, NEXT_WEAPON].contains(&name)
                || moves
                    .iter()
                    .any(|other| other.kind != MoveKind::Guard && (other.name == name || other.input == name))
        };
        let cancels = it.windows.iter().filter(|window| window.kind == WindowKind::Cancel);
        let unknown = cancels.flat_map(|window| &window.into).filter(|name| !is_known(name));
        row.problems.extend(unknown.map(|name| Problem::UnknownCancel(name.to_string())));
        if endless[at] {
            row.problems.push(Problem::StunLoop);
        }
    }
    rows
}

/// All that `next` leads to from `found`.
fn spread(mut found: Vec<usize>, next: impl Fn(usize) -> Vec<usize>) -> BTreeSet<usize> {
    let mut seen = BTreeSet::new();
    while let Some(at) = found.pop() {
        if seen.insert(at) {
            found.extend(next(at));
        }
    }
    seen
}

fn row(it: &Move, windows: &[HitWindow], speed: f32, stuns: &Stuns) -> FrameData {
    let speed = f64::from(it.speed * if it.kind == MoveKind::Attack { speed } else { 1.0 });
    let length = it.clip.length;
    let ends = windows
        .iter()
        .map(|window| (window.name.as_str(), window.end))
        .chain(it.windows.iter().map(|window| ("One of its own windows", window.span.end)));
    let late = ends.filter(|(_, end)| *end > length + 1e-4);
    let mut problems: Vec<_> = late.map(|(name, end)| Problem::LateWindow { name: name.into(), end, length }).collect();
    let Some(last) = windows.iter().max_by(|a, b| a.end.total_cmp(&b.end)) else {
        problems.extend((it.kind == MoveKind::Attack).then_some(Problem::NoHitWindow));
        return FrameData { recovery: length / speed, problems, ..FrameData::default() };
    };
    let end = last.end.min(length);
    let contact = last.end - (last.end - last.start) / f64::from(last.strikes.max(1));
    let busy = ((it.commitment + it.recovery_lock_time).min(length) - contact) / speed;
    let stun = if last.damage * it.damage_scale >= stuns.knockback_threshold { stuns.knockback } else { stuns.hit };
    // The victim of a finisher plays a clip of its own, and cannot block.
    let advantage = |stun: f64| if it.pairing.is_some() { 0.0 } else { stun - busy };
    FrameData {
        startup: it.strike / speed,
        active: (end - it.strike) / speed,
        recovery: (length - end) / speed,
        damage: windows.iter().map(|window| window.damage * window.strikes as f32).sum::<f32>() * it.damage_scale,
        on_hit: advantage(stun),
        on_block: advantage(stuns.block),
        problems,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::action::Clip;
    use crate::id::Id;

    fn table(edit: impl FnOnce(&mut [Move; 2]), end: f64, hit: f64) -> Vec<FrameData> {
        let mut moves = [1, 2].map(|source| Move {
            source: Id(source),
            input: "light".into(),
            strike: 0.4,
            commitment: 0.6,
            ..Move::of(Clip { name: format!("m{source}").into(), length: 1.0 })
        });
        edit(&mut moves);
        let windows =
            [(); 2].map(|()| vec![HitWindow { name: "Cut".into(), start: 0.4, end, strikes: 1, damage: 10.0 }]);
        frame_data(&moves, &windows, 2.0, &Stuns { hit, knockback: 1.0, knockback_threshold: 30.0, block: 0.05 })
    }

    #[test]
    fn times_follow_the_speed() {
        let row = &table(|_| {}, 0.5, 0.25)[0];
        let times =
            [row.startup, row.active, row.recovery, row.on_hit, row.on_block].map(|time| (time * 1000.0).round());
        assert_eq!((times, row.damage, row.problems.len()), ([200.0, 50.0, 250.0, 150.0, -50.0], 10.0, 0));
    }

    #[test]
    fn an_unreachable_move_a_late_window_and_a_stun_loop_are_flagged() {
        assert_eq!(table(|moves| moves[1].link_only = true, 0.5, 0.25)[1].problems, [Problem::Unreachable]);
        let late = Problem::LateWindow { name: "Cut".into(), end: 1.2, length: 1.0 };
        assert_eq!(table(|_| {}, 1.2, 0.25)[0].problems[0], late);
        assert_eq!(table(|_| {}, 0.5, 0.31)[0].problems, [Problem::StunLoop]);
        assert_eq!(table(|moves| moves[1].stamina_cost = 1.0, 0.5, 0.31)[0].problems, []);
    }
}
