//! Describes each fighter for the clients that only watch it.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::roles::encode;
use crate::action::{Action, Phase};
use crate::ai::State;
use crate::defence::{Line, Pool};
use crate::id::{Id, Name, Table};
use crate::movement::{Facing, Locomotion};
use crate::net::{Figure, FigureField, FramedFighter, Vocabulary, Word};
use crate::sim::{Fighter, Host, Simulation};

/// The bits of a figure's flags, above those of its gait.
#[derive(Clone, Copy)]
pub(super) enum Flag {
    OnFloor = 3,
    Strolling,
    Strafing,
    Walks,
    Solid,
    Sprinting,
    Stopped,
    Victim,
    Looking,
    GazeFollowed,
}

pub(super) const GAITS: [Locomotion; 5] =
    [Locomotion::Idle, Locomotion::Run, Locomotion::Jump, Locomotion::Fall, Locomotion::Landing];

/// What seldom changes of a fighter.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Gear {
    pub weapon: Option<Id>,
    pub put_away: Option<Id>,
    pub stance: Name,
    pub line: Line,
    pub eye_height: f32,
}

/// What scripts can read of its brain.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub(super) struct Mood {
    pub state: State,
    pub target: Option<Id>,
    pub phase: usize,
}

/// A fighter's words, each with what it was made from.
#[derive(Default)]
struct Sitter {
    number: i32,
    action: Option<((Phase, u32), Word)>,
    gear: Option<(Gear, Word)>,
    mood: Option<(Mood, Word)>,
}

#[derive(Default)]
pub(super) struct Portraits {
    sitters: Table<Sitter>,
    numbered: i32,
    vocabulary: Vocabulary,
}

impl Flag {
    pub fn is_set(self, figure: &Figure) -> bool {
        figure[FigureField::Flags] >> self as i32 & 1 == 1
    }
}

/// The word for `now`, which is made again only if that has changed.
fn cached<T: PartialEq>(known: &mut Option<(T, Word)>, now: Option<T>, make: impl FnOnce(&T) -> Word) -> Option<Word> {
    if known.as_ref().map(|it| &it.0) != now.as_ref() {
        *known = now.map(|now| (make(&now), now)).map(|(word, now)| (now, word));
    }
    known.as_ref().map(|it| it.1.clone())
}

/// What an action has in common with every other use of its move.
fn timeless(action: &Action) -> Action {
    let mut action = action.clone();
    match &mut action {
        Action::Attack { charged, charging, .. } => (*charged, *charging) = Default::default(),
        Action::Dodge { direction, .. } => *direction = Vec3::ZERO,
        _ => {}
    }
    if let Some(run) = action.run_mut() {
        (run.serial, run.from, run.time, run.rate) = Default::default();
        (run.definition.damage_scale, run.definition.speed, run.definition.conditions) = (1.0, 1.0, Vec::new());
    }
    action
}

fn figure_of(fighter: &Fighter) -> Figure {
    let (mut figure, actor) = (Figure::default(), &fighter.actor);
    let mut flags = vec![(Flag::Stopped, actor.is_stopped()), (Flag::Victim, actor.is_victim())];
    if let Some(run) = actor.action().run() {
        figure[FigureField::Serial] = run.serial.cast_signed();
        // A far fighter's clock makes up for its rest only when that ends.
        let rested = fighter.body.as_ref().map_or(0.0, |it| it.detail.owed());
        figure.set(FigureField::Time, run.time + run.rate * f64::from(rested));
        figure.set(FigureField::Rate, if run.is_over() && !actor.action().loops() { 0.0 } else { run.rate });
    }
    if let Some(body) = &fighter.body {
        let (motor, steering) = (&body.motor, &body.steering);
        let places = [FigureField::X, FigureField::Y, FigureField::Z].into_iter().zip(motor.position.to_array());
        let speeds =
            [FigureField::SpeedX, FigureField::SpeedY, FigureField::SpeedZ].into_iter().zip(motor.velocity.to_array());
        places.chain(speeds).for_each(|(field, value)| figure.set(field, value));
        figure.set(FigureField::Yaw, Facing::angle(Vec3::NEG_Z, motor.facing.now));
        figure.set(FigureField::Pace, steering.pace - 1.0);
        figure.set(FigureField::Tilt, fighter.display.cue.as_ref().map_or(0.0, |cue| cue.tilt.to));
        figure.set(FigureField::Pitch, body.gaze().map_or(0.0, |gaze| gaze.pitch));
        figure[FigureField::Flags] = motor.gait.state as i32;
        flags.extend([
            (Flag::OnFloor, motor.is_on_floor()),
            (Flag::Strolling, body.intent.length() < 0.6),
            (Flag::Strafing, steering.strafing),
            (Flag::Walks, steering.walk > 0.0),
            (Flag::Solid, steering.solid),
            (Flag::Sprinting, motor.sprinting),
            (Flag::Looking, body.looking.is_some()),
            (Flag::GazeFollowed, body.followed_gaze().is_some()),
        ]);
    }
    figure[FigureField::Flags] |= flags.into_iter().map(|(flag, is_set)| i32::from(is_set) << flag as i32).sum::<i32>();
    figure
}

impl Portraits {
    /// Returns each fighter with its place, and the numbers of those that are no more.
    pub fn paint(&mut self, sim: &Simulation, host: &dyn Host) -> (Vec<(Vec3, FramedFighter)>, Vec<i32>) {
        let gone = self.sitters.extract_if(.., |id, _| !sim.fighters.contains_key(id)).map(|it| it.1.number).collect();
        let brains: Table<_> = sim.brains.values().filter_map(|it| Some((sim.driven_by(it, host)?, it))).collect();
        let keys = host.shared_keys(false);
        let paint = |(&id, fighter): (&Id, &Fighter)| {
            let (actor, body) = (&fighter.actor, fighter.body.as_ref());
            // It has yet to find out where it is.
            body.is_none_or(|body| body.age > 0).then_some(())?;
            let sitter = self.sitters.entry(id).or_insert_with(|| {
                self.numbered = self.numbered.wrapping_add(1);
                Sitter { number: self.numbered, ..Sitter::default() }
            });
            let gear = Gear {
                weapon: body.map_or(fighter.weapon, |it| it.wanted_weapon),
                put_away: body.and_then(|it| it.put_away),
                stance: actor.stance.clone(),
                line: actor.line,
                eye_height: body.and_then(|it| it.gaze()).map_or(0.0, |gaze| gaze.height),
            };
            let mood = brains.get(&id).map(|it| Mood {
                state: it.mind.state.clone(),
                target: it.mind.target,
                phase: it.phase,
            });
            let (run, vocabulary) =
                (actor.action().run().map(|run| (actor.action().phase(), run.serial)), &mut self.vocabulary);
            let words = [
                cached(&mut sitter.action, run, |_| vocabulary.word(&encode(&keys, &timeless(actor.action())))),
                cached(&mut sitter.gear, Some(gear), |it| vocabulary.word(&encode(&keys, it))),
                cached(&mut sitter.mood, mood, |it| vocabulary.word(&encode(&keys, it))),
            ];
            let mut figure = figure_of(fighter);
            for (field, word) in [FigureField::Action, FigureField::Gear, FigureField::Mind].into_iter().zip(&words) {
                figure[field] = word.as_ref().map_or(0, |word| word.0);
            }
            if let Some(vitals) = sim.vitals_of(id) {
                let spent = |pool: Pool| if pool.is_full() { 0.0 } else { (1.0 - pool.value() / pool.max()).max(0.01) };
                figure.set(FigureField::Stamina, spent(vitals.stamina));
                figure.set(FigureField::Posture, spent(vitals.posture));
            }
            let place = body.map(|it| it.motor.position).or_else(|| host.position(id)).unwrap_or_default();
            Some((place, FramedFighter { number: sitter.number, key: keys.key(id), figure, words }))
        };
        (sim.fighters.iter().filter_map(paint).collect(), gone)
    }
}
