//! The part of a fighter that the kit moves.

use glam::{Affine3A, DVec3, Vec3};
use serde::{Deserialize, Serialize};

use super::drawing::Swap;
use super::juggle::Juggle;
use super::{Fighter, Host, Looking, Row, Simulation};
use crate::action::BodyClips;
use crate::defence::StatusTuning;
use crate::geometry::{Bounds, SpatialIndex};
use crate::id::Id;
use crate::movement::{Bump, DetailLevel, Facing, Front, Hull, Member, Motor, Steering, Tuning};

#[derive(Default, Serialize, Deserialize)]
pub struct Body {
    /// Where it wants to walk. It holds until it is changed.
    pub intent: Vec3,
    /// Whom it faces, before any lock.
    pub aim_target: Option<Id>,
    /// The weapon that it is to have in hand.
    pub wanted_weapon: Option<Id>,
    pub(super) swap: Option<Box<Swap>>,
    /// The last weapon that it has put away.
    pub put_away: Option<Id>,
    /// Set while it is played in first person.
    pub looking: Option<Box<Looking>>,
    pub motor: Motor,
    pub detail: DetailLevel,
    /// Written before each step's movement.
    pub(super) steering: Steering,
    /// Where a performance holds it. It is written with the steering.
    pub(super) held_at: Option<Id>,
    pub(super) hull: Hull,
    /// The height of its feet above its origin.
    pub(super) sole: f32,
    /// Metres from its origin within which its shapes lie.
    pub(super) reach: f32,
    /// The rise of the steepest floor that it stands on, over its run.
    pub(super) slope: f32,
    /// Its place in the crowd as its last move left it.
    pub(super) member: Option<Member>,
    /// Steps in which it has moved since it entered the scene.
    pub(super) age: u32,
    /// What its last move ran into.
    pub bumps: Vec<Bump>,
    pub(super) juggle: Juggle,
    /// It has sprinted until its stamina ran out, and has yet to get its breath back.
    pub(super) is_winded: bool,
    #[serde(skip)]
    pub setup: BodySetup,
}

#[derive(Default)]
pub struct BodySetup {
    pub tuning: BodyTuning,
    pub clips: Option<Box<BodyClips>>,
    /// What a perfect dodge gives the attacker.
    pub dodge_status: Option<Box<StatusTuning>>,
    /// The first of its weapons that can be drawn.
    pub first_sheathed: Option<Id>,
    pub running: bool,
    /// The bodies that it passes through.
    pub exceptions: Vec<Id>,
    /// Changes whenever `bumps` does.
    pub moves: u32,
    /// All the metres by which scripts and parents have moved it, and how many far teleports were among them.
    pub displaced: DVec3,
    pub leaps: u32,
    /// `displaced` when it last made a teleport or stayed put.
    pub(super) settled: DVec3,
    /// The kit has moved or turned it since the engine was last told that it may sleep.
    pub(super) has_stirred: bool,
}

/// Metres, seconds and radians. No number is negative.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct BodyTuning {
    pub front: Front,
    pub auto_move: bool,
    pub movement: Tuning,
    pub step_offset: f32,
    pub push_force: f32,
    pub gravity_scale: f32,
    pub attack_speed: f32,
    pub time_scale: f32,
    /// For each second.
    pub sprint_stamina_cost: f32,
    /// What each blow of a juggle leaves of the next one's lift.
    pub juggle_decay: f32,
    pub hit_stop_time: f32,
    pub knockback_threshold: f32,
    pub knockback_speed: f32,
    pub max_tilt: f32,
    pub dodge: DodgeTuning,
    pub uses_root_motion: bool,
    pub locomotion_blend: f32,
    pub action_blend_in: f32,
    pub action_blend_out: f32,
    pub walk_off_blend: f32,
    pub detail_distance: f32,
    pub detail_focus: bool,
    pub always_posed: bool,
}

/// Times are clip seconds.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct DodgeTuning {
    pub distance: f32,
    /// At 0 it is the whole clip.
    pub duration: f64,
    pub invulnerable: (f64, f64),
    pub stamina_cost: f32,
    /// From when it becomes invulnerable.
    pub perfect_time: f64,
    pub air_count: u32,
}

/// What a snapshot takes from a body's node, which scripts may have changed since the last step.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct BodyPlace {
    pub parent: Option<Id>,
    /// Under that parent, which restores it to the bit, and in the world, for a body that has another by then.
    pub local: Affine3A,
    pub global: Affine3A,
    pub velocity: Vec3,
}

impl Row for Body {
    fn find(sim: &Simulation, id: Id) -> Option<&Self> {
        sim.body(id)
    }

    fn find_mut(sim: &mut Simulation, id: Id) -> Option<&mut Self> {
        sim.fighters.get_mut(&id)?.body.as_mut()
    }

    fn insert(self, sim: &mut Simulation, id: Id) {
        sim.fighter(id).body = Some(Self { hull: Hull::default(), age: 0, member: None, ..self });
        sim.local.gathered = false;
    }

    /// A pooled body comes back at rest. One that is reparented in mid-air just starts its fall again.
    fn remove(sim: &mut Simulation, id: Id) -> Option<Self> {
        sim.set_mixer(id, None, false);
        sim.local.gathered = false;
        let fighter = sim.fighters.get_mut(&id)?;
        fighter.actor.reset();
        fighter.pair = None;
        let mut body = fighter.body.take()?;
        body.note_bumps(Vec::new());
        Some(Self { motor: Motor::default(), ..body })
    }
}

impl Body {
    /// Where it looks when its node has this `frame`.
    pub fn facing(&self, frame: &Affine3A) -> Vec3 {
        Facing::level(self.setup.tuning.front.along(frame.z_axis.into())).unwrap_or(self.motor.facing.now)
    }

    /// Shoves it, given the velocity that its node has. Returns the new one.
    pub fn knock(&mut self, velocity: Vec3, by: Vec3) -> Vec3 {
        self.motor.velocity = velocity;
        self.motor.knock(by);
        self.motor.velocity
    }

    /// Whatever carries it, or flies with it, is not put off.
    pub(super) fn is_busy(&self) -> bool {
        self.swap.is_some()
            || !self.motor.is_on_floor()
            || self.motor.wants_to_jump()
            || self.motor.is_rising()
            || self.motor.is_riding()
    }

    pub(super) fn is_near(&self, machinery: Option<&SpatialIndex>) -> bool {
        machinery.is_some_and(|it| !it.meeting(self.bounds()).is_empty())
    }

    /// Where its last move left it, if it is moved from step to step.
    pub(super) fn position(&self) -> Option<Vec3> {
        (self.setup.running && self.member.is_some()).then_some(self.motor.position)
    }

    /// A box that holds its shapes.
    pub(super) fn bounds(&self) -> Bounds {
        Bounds::within(self.reach, self.motor.position)
    }

    /// Metres from its middle within which it may show: its weapons and its shadow reach about as far from it as it is tall.
    pub(super) fn extent(&self) -> f32 {
        self.hull.radius + self.hull.height.max(1.0)
    }

    pub(super) fn middle(&self) -> Vec3 {
        self.motor.position + Vec3::Y * (self.sole + self.hull.height / 2.0)
    }

    /// The metres that the kit moved it in this step.
    pub(super) fn own_motion(&self) -> Vec3 {
        if !self.detail.is_resting() && self.setup.running { self.motor.position_delta } else { Vec3::ZERO }
    }

    pub(super) fn note_bumps(&mut self, bumps: Vec<Bump>) {
        (self.bumps, self.setup.moves) = (bumps, self.setup.moves.wrapping_add(1));
    }
}

impl Simulation {
    /// Sets each body's detail level from its distance to the nearest player, every few steps.
    pub(super) fn set_detail(&mut self, host: &dyn Host) {
        const INTERVAL: u64 = 8;
        if !self.steps.is_multiple_of(INTERVAL) {
            return;
        }
        let is_focus = |fighter: &Fighter| fighter.body.as_ref().is_some_and(|it| it.setup.tuning.detail_focus);
        let focuses = self.fighters.iter().filter(|it| is_focus(it.1)).map(|it| *it.0);
        let players = focuses.chain(host.players()).chain(self.local.online.guests());
        let players: Vec<Vec3> = players.filter_map(|id| host.position(id)).collect();
        let index = SpatialIndex::new(players.iter().map(|player| Bounds::within(0.0, *player)));
        for (id, body) in self.fighters.iter_mut().filter_map(|(id, it)| Some((*id, it.body.as_mut()?))) {
            let range = body.setup.tuning.detail_distance;
            let nearest = (range > 0.0).then(|| host.position(id)).flatten().and_then(|position| {
                let near = index.meeting(Bounds::within(range * DetailLevel::FARTHEST, position)).into_iter();
                near.map(|player| players[player as usize].distance(position)).reduce(f32::min)
            });
            // With no player to be far from, a camera may be anywhere.
            let otherwise = if players.is_empty() { range * DetailLevel::FARTHEST } else { f32::INFINITY };
            body.detail.set_level(nearest.unwrap_or(otherwise), range);
        }
    }

    /// Bodies have come to pass through each other, or ceased to.
    pub fn forget_crowd(&mut self) {
        self.local.gathered = false;
    }
}
