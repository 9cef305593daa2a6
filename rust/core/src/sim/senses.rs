//! What one brain can ask of the simulation and its host.

use std::cell::OnceCell;
use std::sync::Arc;

use glam::Vec3;

use super::{Body, BodyTuning, Brain, Host, Simulation};
use crate::action::{Action, MoveKind, Pairing, Phase};
use crate::ai::{
    BrainTuning, Combatant, Corner, Footwork, KeepOut, Myself, Senses, Swing, Tactic, TargetIndex, Terrain,
};
use crate::defence::Reaction;
use crate::id::Id;
use crate::movement::{Hull, flat};

/// Seconds after which the obstacles are read again.
const FRESH: f64 = 0.25;
/// Metres a second from which a fighter is as loud as it gets. Noise goes by the square of speed.
const LOUDEST: f32 = 4.5;

/// In world metres.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Stature {
    pub radius: f32,
    pub height: f32,
    /// The height of its feet above its origin.
    pub sole: f32,
}

impl Stature {
    /// For a target whose shapes are not known.
    pub const USUAL: Self = Self { radius: 0.4, height: 1.8, sole: 0.0 };

    pub fn of(hull: Hull, sole: f32) -> Option<Self> {
        let Hull { radius, height, .. } = hull;
        let sole = if sole.abs() < 1e-4 { 0.0 } else { sole };
        (radius > 0.0 && (radius + height + sole).is_finite()).then_some(Self { radius, height, sole })
    }
}

impl Simulation {
    pub fn stature(&self, id: Id, host: &dyn Host) -> Stature {
        self.body(id).and_then(|body| Stature::of(body.hull, body.sole)).unwrap_or_else(|| host.stature(id))
    }

    /// Counts everyone alive who has vitals. Props are left out: those with no team that do not walk.
    pub(super) fn index_targets(&mut self, host: &dyn Host) {
        let mut targets = std::mem::take(&mut self.board.targets);
        let counted =
            self.vitals.iter().filter(|(_, it)| !it.vitals.is_dead() && (it.vitals.team != 0 || it.setup.walks));
        targets.take(counted.filter_map(|(id, row)| self.combatant(*id, row.vitals.team, host)));
        self.board.targets = targets;
    }

    /// The living bodies, as brains see them.
    pub fn bodies(&self, host: &dyn Host) -> impl Iterator<Item = Combatant> {
        let living = self.fighters.iter().filter(|(id, it)| it.body.is_some() && !self.is_dead(**id));
        living.filter_map(move |(id, _)| self.combatant(*id, 0, host))
    }

    /// A body is seen where its last move left it.
    fn combatant(&self, id: Id, team: i32, host: &dyn Host) -> Option<Combatant> {
        let fighter = self.fighters.get(&id);
        let (body, action) = (fighter.and_then(|it| it.body.as_ref()), fighter.map(|it| it.actor.action()));
        let swing = fighter.and_then(|fighter| {
            let Action::Attack { run, .. } = fighter.actor.action() else { return None };
            // A charging attack stands still, and may go on at its own speed at any moment.
            let rate = if run.rate > 0.0 { run.rate } else { run.definition.speed.into() };
            let time = run.time + run.rate * f64::from(body.map_or(0.0, |body| body.detail.owed()));
            Some(Swing {
                serial: run.serial,
                source: run.definition.source,
                age: (time / rate) as f32,
                due: ((run.definition.strike - time) / rate) as f32,
                facing: body.map_or_else(|| fighter.facing(id, host), |body| body.motor.facing.now),
            })
        });
        let reeling = action.and_then(Action::reaction).is_some_and(|it| {
            matches!(it, Reaction::Hit(_) | Reaction::Knockback(_) | Reaction::Launch) || it.is_down()
        });
        let position = body.and_then(Body::position).or_else(|| host.position(id))?;
        let stature = body.and_then(|body| Stature::of(body.hull, body.sole));
        let Stature { radius, height, sole } = stature.unwrap_or_else(|| host.stature(id));
        let velocity = body.map_or_else(|| host.velocity(id), |body| body.motor.velocity);
        let is_busy = action.is_some_and(|it| matches!(it.phase(), Phase::Attack | Phase::Dodge));
        Some(Combatant {
            id,
            position: position + Vec3::Y * sole,
            radius,
            height,
            reeling,
            is_helpless: action.and_then(Action::reaction).is_some_and(Reaction::is_helpless),
            is_whiffing: fighter.is_some_and(|it| it.actor.is_whiffing()),
            noise: if is_busy { 1.0 } else { (velocity.length_squared() / (LOUDEST * LOUDEST)).min(1.0) },
            team,
            swing,
        })
    }

    /// `None` for a body that is nowhere.
    pub(super) fn myself(&self, id: Id, host: &dyn Host) -> Option<Myself> {
        let (fighter, vitals, frame) = (self.fighters.get(&id)?, self.vitals_of(id), host.frame(id)?);
        let body = fighter.body.as_ref()?;
        let position = Vec3::from(frame.translation) + Vec3::Y * self.stature(id, host).sole;
        let combatant = Combatant { position, ..self.combatant(id, vitals.map_or(0, |it| it.team), host)? };
        let (tuning, motor, stamina) =
            (&body.setup.tuning, &body.motor, vitals.map_or(f32::INFINITY, |it| it.stamina.value()));
        let legs = Footwork {
            speed: tuning.movement.run_speed,
            braking: tuning.movement.braking.min(tuning.movement.acceleration),
            step: tuning.step_offset,
            slope: if body.age > 0 { body.slope } else { 1.0 },
            can_jump: tuning.movement.jump_height > 0.0,
            grounded: motor.is_on_floor(),
            velocity: motor.velocity,
            drift: motor.platform.map_or(Vec3::ZERO, |platform| platform.velocity),
            wall: motor.touching.wall,
            lag: body.detail.owed(),
        };
        position.is_finite().then(|| Myself {
            combatant,
            facing: body.facing(&frame),
            phase: if vitals.is_some_and(|it| it.is_dead()) { Phase::Dead } else { fighter.actor.action().phase() },
            legs,
            health: vitals.map_or(1.0, |vitals| vitals.health.value() / vitals.health.max()),
            stamina,
            can_guard: fighter.setup.guard.is_some_and(|guard| guard.enabled),
            can_dodge: body.setup.clips.as_ref().is_some_and(|it| !it.dodge.is_empty())
                && tuning.dodge.stamina_cost <= stamina,
            can_counter: fighter.actor.can_counter(),
            winds_up_walking: fighter
                .actor
                .action()
                .attack()
                .is_some_and(|run| run.definition.walk > 0.0 && run.time < run.definition.strike),
        })
    }

    /// The places that walkers go round, but for those that a fighter carries.
    pub fn keep_outs(&self, host: &dyn Host) -> Vec<KeepOut> {
        let (all, expires) = &mut *self.board.keep_outs.borrow_mut();
        if self.time >= *expires {
            (*all, *expires) = (host.keep_outs(), self.time + FRESH);
            all.retain(|KeepOut { centre, .. }| {
                let mut is_carried = false;
                self.board.targets.each_near(
                    *centre,
                    2.0,
                    |_| true,
                    |it| is_carried |= flat(it.position - centre).length() < it.radius,
                );
                !is_carried
            });
        }
        all.clone()
    }
}

pub(super) struct BrainSenses<'a> {
    sim: &'a Simulation,
    host: &'a dyn Host,
    brain: &'a Brain,
    pub me: Myself,
    /// It thinks less often at a lower level of detail.
    pub tuning: BrainTuning,
    terrain: OnceCell<Option<Box<dyn Terrain + 'a>>>,
}

impl<'a> BrainSenses<'a> {
    pub fn new(sim: &'a Simulation, host: &'a dyn Host, brain: &'a Brain, me: Myself) -> Self {
        let mut tuning = brain.setup.tuning;
        tuning.think_interval *= sim.body(me.combatant.id).map_or(1.0, |body| f32::from(1u8 << body.detail.level()));
        Self { sim, host, brain, me, tuning, terrain: OnceCell::new() }
    }

    fn body_tuning(&self) -> BodyTuning {
        self.sim.body(self.me.combatant.id).map(|body| body.setup.tuning).unwrap_or_default()
    }
}

impl Senses for BrainSenses<'_> {
    type Tactics = Arc<[Tactic]>;

    fn targets(&self) -> &TargetIndex {
        &self.sim.board.targets
    }

    fn is_hostile(&self, team: i32) -> bool {
        let teams = &self.brain.setup.hostile_teams;
        if teams.is_empty() { team == 0 || team != self.me.combatant.team } else { teams.contains(&team) }
    }

    fn locate(&self, id: Id) -> Option<Combatant> {
        let uncounted = || self.sim.is_living(id, self.host).then(|| self.sim.combatant(id, 0, self.host))?;
        self.targets()
            .get(id)
            .copied()
            .or_else(uncounted)
            .filter(|it| it.position.is_finite() && id != self.me.combatant.id)
    }

    fn tactics(&self, fighter: Id) -> Arc<[Tactic]> {
        let weapon = self.sim.live_weapon_of(fighter);
        weapon
            .map(|weapon| self.host.tactics(fighter, weapon, self.sim.stature(fighter, self.host)))
            .unwrap_or_default()
    }

    fn offers(&self, tactic: &Tactic, target: Id) -> bool {
        let (sim, id) = (self.sim, self.me.combatant.id);
        // One that is out of reach is walked up to.
        let can_pair = |it: &Pairing| sim.can_pair(id, &Pairing { reach: f32::MAX, ..it.clone() }, target, self.host);
        sim.may_ask_for(id, &tactic.conditions, target, self.host) && tactic.pairing.as_deref().is_none_or(can_pair)
    }

    fn path(&self, from: Vec3, to: Vec3) -> Vec<Corner> {
        let layers = self.brain.setup.navigation_layers;
        if layers == 0 { Vec::new() } else { self.host.path(from, to, layers) }
    }

    fn footing(&self, point: Vec3) -> Option<Vec3> {
        (self.brain.setup.navigation_layers != 0).then(|| self.host.footing(point))?
    }

    fn terrain(&self) -> Option<&dyn Terrain> {
        let (sim, host, id) = (self.sim, self.host, self.me.combatant.id);
        self.terrain.get_or_init(|| host.terrain(id, sim.stature(id, host).sole, sim.keep_outs(host))).as_deref()
    }

    fn take_effort(&self, wanted: u32) -> u32 {
        let effort = &self.sim.board.effort;
        effort.replace(effort.get().saturating_sub(wanted)).min(wanted)
    }

    fn is_aloft(&self, id: Id) -> bool {
        let falls = |it: &&Body| it.setup.running && it.setup.tuning.auto_move && it.setup.tuning.gravity_scale > 0.0;
        self.sim.body(id).filter(falls).is_some_and(|it| it.motor.is_rising() || it.motor.gait.is_airborne())
    }

    fn gravity(&self) -> f32 {
        (-self.host.gravity(self.me.combatant.id, false).y * self.body_tuning().gravity_scale).max(0.0)
    }

    fn dodge_distance(&self) -> f32 {
        let (id, tuning) = (self.me.combatant.id, self.body_tuning());
        let own = self.sim.moves_of(id, self.host).into_iter().find(|it| it.kind == MoveKind::Dodge);
        let clips = self.sim.body(id).and_then(|body| body.setup.clips.as_ref());
        let plain = || (clips.map(|it| it.dodge.clone()).unwrap_or_default(), tuning.dodge.distance);
        let (clip, distance) = own.map_or_else(plain, |it| (it.clip.name, it.travel));
        let carried = || self.host.root_motion(id, &clip, 0.0, self.host.clip_length(id, &clip, false)? - 1e-4);
        tuning.uses_root_motion.then(carried).flatten().map_or(distance, Vec3::length)
    }

    fn take_attacker(&self) -> Option<Id> {
        self.sim.board.provocations.borrow_mut().take(self.me.combatant.id)
    }

    fn request_turn(&self, target: Id) -> bool {
        let rules = self.brain.asked.and_then(|id| self.sim.encounters.get(&id)).map(|it| it.setup.rules);
        self.sim.board.ask_turn(self.me.combatant.id, target, rules.unwrap_or_default(), self.tuning.think_interval)
    }

    fn release_turn(&self) {
        self.sim.board.turns.borrow_mut().release(self.me.combatant.id);
    }
}
