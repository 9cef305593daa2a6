//! A body that is played in first person: it turns with its gaze, and carries its arms where they show and strike.

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::{Body, Fighter, Host, Row, Simulation};
use crate::action::{Action, Carriage, ClipCue, Gaze, Phase, own_space};
use crate::geometry::Pose;
use crate::id::Id;
use crate::movement::Facing;
use crate::portable::Portable;

/// The rates, per second, at which the arms go to a swing, and anywhere else.
const SWING_RATE: f32 = 14.0;
const REST_RATE: f32 = 10.0;
/// The poses of a clip that are looked at.
const SAMPLES: u8 = 32;
/// The share of the way from a blade's base to its tip that is to cross the middle of the view.
const SWEET_SPOT: f32 = 0.8;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Looking {
    pub gaze: Gaze,
    /// The body and its arms follow the gaze, as they do not in a performance or in death.
    pub is_followed: bool,
    /// The weapon that the current attack swings, which may be on a foot.
    pub striker: Option<Id>,
    /// The share of the pitch that the arms follow.
    weight: f32,
    /// How the arms are turned on top of that, and how they should be at rest and in the current attack.
    carriage: Carriage,
    rest: Carriage,
    swing: Option<Carriage>,
    /// The take and the weapon for which those were last worked out.
    studied: Option<(u32, Option<Id>)>,
}

impl Looking {
    pub(super) fn is_sound(&self) -> bool {
        let carriages = [self.carriage, self.rest].into_iter().chain(self.swing);
        self.gaze.is_sound() && self.weight.is_finite() && carriages.into_iter().all(|it| it.is_finite())
    }

    fn carry(&mut self, action: &Action, delta: f32) -> Carriage {
        let ease = |rate: f32| 1.0 - (-rate * delta).exponential();
        let (goal, share) = match (action, self.swing) {
            // It is there by the step in which it strikes.
            (Action::Attack { run, .. }, Some(swing)) => {
                let left = (run.definition.strike - run.time).max(1e-6);
                (swing, ease(SWING_RATE).max(((run.time - run.from) / left).clamp(0.0, 1.0) as f32))
            }
            _ if self.is_followed => (self.rest, ease(REST_RATE)),
            _ => (Carriage::default(), ease(REST_RATE)),
        };
        self.weight += (f32::from(self.is_followed) - self.weight) * ease(REST_RATE).max(share);
        self.carriage = self.carriage.lerp(goal, share);
        let lift = self.carriage.lift + self.gaze.pitch * self.weight;
        Carriage { lift, height: self.gaze.height, ..self.carriage }
    }
}

impl Body {
    pub fn gaze(&self) -> Option<Gaze> {
        self.looking.as_ref().map(|looking| looking.gaze)
    }

    /// The gaze that it turns with.
    pub(super) fn followed_gaze(&self) -> Option<Gaze> {
        self.looking.as_ref().filter(|looking| looking.is_followed).map(|looking| looking.gaze)
    }

    pub(super) fn look(&mut self, gaze: Option<Gaze>) {
        match gaze {
            None => self.looking = None,
            Some(gaze) if gaze.is_sound() => {
                let new = || Looking { is_followed: true, weight: 1.0, ..Looking::default() }.into();
                self.looking.get_or_insert_with(new).gaze = gaze;
            }
            Some(_) => {}
        }
    }

    /// A floor or an anchor has turned it since it faced along `before`, and the gaze goes round too.
    pub(super) fn carry_gaze(&mut self, before: Vec3) {
        if let Some(looking) = self.looking.as_mut().filter(|_| before != self.motor.facing.now) {
            looking.gaze.face(looking.gaze.facing().rotate_y(Facing::angle(before, self.motor.facing.now)));
        }
    }
}

impl Fighter {
    /// Turns the arms for this step's cue. Returns whether that clip has yet to be studied.
    pub(super) fn carry_arms(&mut self) -> bool {
        let Some(cue) = &mut self.display.cue else { return false };
        let Some(looking) = self.body.as_mut().and_then(|body| body.looking.as_mut()) else {
            cue.carriage = None;
            return false;
        };
        let subject = Some((cue.take, self.weapon));
        let is_new = std::mem::replace(&mut looking.studied, subject) != subject;
        if is_new {
            (looking.swing, looking.striker) = (None, None);
        }
        cue.carriage = Some(looking.carry(self.actor.action(), self.actor.delta()));
        is_new
    }
}

impl Simulation {
    /// Works out how the arms must be turned for a clip that has just begun. They are straight meanwhile.
    pub(super) fn study_arms(&mut self, id: Id, host: &dyn Host) -> Option<()> {
        let fighter = self.fighters.get(&id)?;
        let (cue, height) = (fighter.display.cue.as_ref()?, fighter.body.as_ref()?.gaze()?.height);
        let windows = self.local.windows_of.get(&id).into_iter().flatten().filter_map(|it| self.windows.get(it));
        let is_live = |weapon: &Id| self.weapons.get(weapon).is_some_and(|it| it.setup.live);
        let action = fighter.actor.action();
        if let Some(run) = action.attack() {
            let swings = windows.filter_map(|window| {
                let tuning = &window.setup.tuning;
                let is_own = tuning.clip == cue.clip && tuning.serves(&run.definition.name) && tuning.is_on_weapon();
                Some((window.setup.links.weapons.iter().copied().find(|it| is_own && is_live(it))?, tuning.times))
            });
            let (weapon, (from, to)) = swings.min_by(|a, b| a.1.0.total_cmp(&b.1.0))?;
            // The ends of a window are left out, so that the blade goes through the middle and not just up to it.
            let margin = (to - from) * 0.1;
            let path = self.rehearse(id, weapon, cue, (from + margin, to - margin), host)?;
            let looking = Body::find_mut(self, id)?.looking.as_mut()?;
            looking.swing = Carriage::of_swing(height, path.into_iter().map(|[_, edge]| edge));
            looking.striker = Some(weapon);
        } else if matches!(action.phase(), Phase::Free | Phase::Dodge) || action.loops() {
            let mut held = Vec::from_iter(fighter.weapon);
            for weapon in windows.flat_map(|window| &window.setup.links.weapons).filter(|it| is_live(it)) {
                held.extend((!held.contains(weapon)).then_some(*weapon));
            }
            let mean = |path: Vec<[Vec3; 2]>| {
                [0, 1].map(|end| path.iter().map(|it| it[end]).sum::<Vec3>() / path.len() as f32)
            };
            let weapons: Vec<_> =
                held.iter().filter_map(|it| self.rehearse(id, *it, cue, (0.0, cue.length), host)).map(mean).collect();
            let rest = if weapons.is_empty() { Carriage::default() } else { Carriage::of_rest(height, &weapons) };
            Body::find_mut(self, id)?.looking.as_mut()?.rest = rest;
        }
        Some(())
    }

    /// Where a stretch of a clip takes a weapon's grip and its edge, in its fighter's own space.
    fn rehearse(
        &self,
        id: Id,
        weapon: Id,
        cue: &ClipCue,
        (from, to): (f64, f64),
        host: &dyn Host,
    ) -> Option<Vec<[Vec3; 2]>> {
        let (fighter, mut pose) = (self.fighters.get(&id)?, host.read_pose(weapon, true, Vec::new())?);
        let paths = host.paths(weapon, fighter.setup.model.mixer?, &cue.clip, false)?.paths;
        let inward = own_space(pose.position(pose.wielder?), fighter.facing(id, host)).inverse();
        let shape = self.weapons.get(&weapon)?.setup.tuning.shape_frame.translation;
        let sample = |index: u8| {
            pose.follow(&paths, from + (to - from) * f64::from(index) / f64::from(SAMPLES));
            let edge = match pose.blade {
                Some((base, tip)) => pose.position(base).lerp(pose.position(tip), SWEET_SPOT),
                None => Pose::from(pose.joints[pose.weapon].global).rigid().transform_point3(shape.into()),
            };
            [pose.position(pose.weapon), edge].map(|point| inward.transform_point3(point))
        };
        Some((0..=SAMPLES).map(sample).collect())
    }
}
