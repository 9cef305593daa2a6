//! What stands in for an engine's nodes, and fills in their rows.

use std::cell::{Cell, RefCell};

use glam::{Affine3A, Vec3};
use melee_core::action::{Action, Move, Phase};
use melee_core::ai::{SpawnLimits, Wave};
use melee_core::defence::{GuardTuning, Outcome, StatusTuning, Vitals};
use melee_core::geometry::{Bounds, Pose};
use melee_core::id::{Id, Keys, Table};
use melee_core::lock::SoftAim;
use melee_core::sim::*;

use crate::level::{Blocks, FLOOR, MARGIN};
use crate::sword;

pub const TICK: f32 = 1.0 / 60.0;
pub const SCENERY: u32 = 1;
pub const FIGHTERS: u32 = 2;

/// How a process numbers its nodes.
#[derive(Clone, Copy, Default)]
pub enum Numbering {
    #[default]
    Plain,
    /// Its ids are other numbers, in another order.
    Mirrored,
}

impl Keys for Numbering {
    fn key(&self, id: Id) -> u64 {
        self.id(id.0).0
    }

    fn id(&self, key: u64) -> Id {
        Id(if matches!(self, Self::Mirrored) { key.reverse_bits() } else { key })
    }
}

/// A fighter's nodes. Its key is a multiple of `PARTS`, and theirs follow it.
#[derive(Clone, Copy)]
pub enum Part {
    Vitals = 1,
    Mixer,
    Sword,
    Tip,
    SlashWindow,
    FlurryWindow,
    FlameWindow,
    Guard,
    Brain,
    Lock,
}

const PARTS: u64 = 16;
const FIRST_BLOCK: u64 = 8;
const FIRST_SPAWNED: u64 = 1000;

/// A fighter's node and its model.
#[derive(Clone, Copy)]
pub struct Puppet {
    pub frame: Affine3A,
    pub velocity: Vec3,
    pub grip: Pose,
    /// The take that a mixer of the game's plays, and where it is.
    pub playing: Option<(u32, f64)>,
}

/// A hit that has been resolved. It names nodes by their keys.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct LoggedHit {
    pub attacker: u64,
    pub target: u64,
    /// The window, how often that has opened since the log began, and the strike.
    pub strike: (u64, usize, u32),
    pub outcome: Outcome,
    pub dealt: f32,
    pub time: f64,
    pub position: Vec3,
}

/// What scripts have been told.
#[derive(Default)]
pub struct Log {
    pub events: Vec<Event>,
    pub hits: Vec<LoggedHit>,
    /// The targets of hits that took the last of their health.
    pub deaths: Vec<Id>,
    pub walls_met: Vec<Id>,
    pub complaints: Vec<String>,
}

#[derive(Default)]
pub struct Scene {
    pub fight: Fight,
    pub numbering: Numbering,
    /// The keys of its world, and of the scene that is loaded.
    pub whereabouts: [u64; 2],
    pub blocks: Blocks,
    pub puppets: RefCell<Table<Puppet>>,
    pub waves: Vec<Wave>,
    /// Where the spawner is.
    pub gate: Vec3,
    pub tick: Cell<u64>,
    pub log: RefCell<Log>,
    /// Every sword has a throw and a shot too, and lets its wielder walk.
    pub has_tricks: bool,
    /// What every sword gives.
    pub venom: RefCell<Vec<StatusTuning>>,
}

impl Scene {
    pub fn new(walls: &[Bounds], numbering: Numbering) -> Self {
        let blocks = (FIRST_BLOCK..PARTS).map(|key| numbering.id(key)).zip([&[FLOOR], walls].concat());
        Self { numbering, blocks: Blocks(blocks.collect()), ..Self::default() }
    }

    pub fn arena(&self) -> Arena<'_> {
        Arena { fight: &self.fight, host: self }
    }

    pub fn key(&self, id: Id) -> u64 {
        self.numbering.key(id)
    }

    /// The resources of the sword's moves.
    pub fn sources(&self) -> [Id; 2] {
        [1, 2].map(|key| self.numbering.id(key))
    }

    pub fn sword_moves(&self, hits: impl Fn(&str, &str) -> Option<(f64, f64)>) -> Vec<Move> {
        let mut moves = sword::moves(self.sources(), hits);
        if self.has_tricks {
            moves[0].walk = 0.4;
            moves.extend(sword::tricks([5, 6].map(|key| self.numbering.id(key))));
        }
        moves
    }

    pub fn encounter(&self) -> Id {
        self.numbering.id(3)
    }

    pub fn spawner(&self) -> Id {
        self.numbering.id(4)
    }

    /// Those that were placed count from 1.
    pub fn fighter(&self, number: u64) -> Id {
        self.numbering.id(number * PARTS)
    }

    pub fn spawned(&self, serial: u32) -> Id {
        self.fighter(FIRST_SPAWNED + u64::from(serial))
    }

    pub fn part(&self, fighter: Id, part: Part) -> Id {
        self.numbering.id(self.key(fighter) | part as u64)
    }

    /// The fighter that a node is, or is part of.
    pub fn owner(&self, node: Id) -> Option<Id> {
        Some(self.fighter(self.key(node) / PARTS)).filter(|it| self.puppets.borrow().contains_key(it))
    }

    pub fn puppet(&self, fighter: Id) -> Option<Puppet> {
        self.puppets.borrow().get(&fighter).copied()
    }

    /// Places a fighter with a sword, a guard and a lock, `yaw` radians to the left of -Z.
    pub fn add(&self, team: i32, place: Vec3, yaw: f32) -> Id {
        let id = self.fighter(self.puppets.borrow().len() as u64 + 1);
        self.enter(id, team, place, yaw);
        id
    }

    /// The same for one that the game moves, and whose mixer stays the game's.
    pub fn add_without_body(&self, team: i32, place: Vec3, yaw: f32) -> Id {
        let id = self.add(team, place, yaw);
        self.fight.edit(|sim| {
            Body::remove(sim, id);
            sim.set_mixer(id, Some(self.part(id, Part::Mixer)), false);
        });
        id
    }

    pub fn enter(&self, id: Id, team: i32, place: Vec3, yaw: f32) {
        let frame = Affine3A::from_translation(place + Vec3::Y * MARGIN) * Affine3A::from_rotation_y(yaw);
        self.puppets
            .borrow_mut()
            .insert(id, Puppet { frame, velocity: Vec3::ZERO, grip: sword::grip("idle", 0.0), playing: None });
        self.fight.edit(|sim| {
            self.seat_vitals(sim, id, team);
            self.seat_body(sim, id);
            self.seat_sword(sim, id);
            self.seat_lock(sim, id);
        });
    }

    fn seat_vitals(&self, sim: &mut Simulation, id: Id, team: i32) {
        let mut row = VitalsState { vitals: Vitals { team, ..Vitals::default() }, ..VitalsState::default() };
        (row.setup.node, row.setup.refills) = (self.part(id, Part::Vitals), [(30.0, 0.5); 3]);
        (row.setup.running, row.setup.walks) = (true, true);
        row.insert(sim, id);
        sim.movers.add(id, true, true);
    }

    fn seat_body(&self, sim: &mut Simulation, id: Id) {
        let mut body = Body::default();
        (body.setup.running, body.setup.clips) = (true, Some(sword::body_clips().into()));
        body.setup.tuning = BodyTuning {
            auto_move: true,
            step_offset: 0.3,
            gravity_scale: 1.0,
            attack_speed: 1.0,
            time_scale: 1.0,
            juggle_decay: 0.85,
            hit_stop_time: 0.05,
            knockback_threshold: 40.0,
            knockback_speed: 4.0,
            max_tilt: 0.5,
            dodge: DodgeTuning {
                distance: 2.0,
                duration: 0.5,
                invulnerable: (0.0, 0.4),
                stamina_cost: 10.0,
                perfect_time: 0.1,
                air_count: 1,
            },
            locomotion_blend: 0.1,
            action_blend_in: 0.05,
            action_blend_out: 0.1,
            ..BodyTuning::default()
        };
        body.insert(sim, id);
        sim.set_mixer(id, Some(self.part(id, Part::Mixer)), false);
        let (node, tuning) = (self.part(id, Part::Guard), GuardTuning::default());
        sim.fighter(id).setup.guard =
            Some(Guard { node, tuning, walk: 0.5, shield: None, enabled: true, running: true });
    }

    fn seat_sword(&self, sim: &mut Simulation, id: Id) {
        let (sword, mut row) = (self.part(id, Part::Sword), Weapon::default());
        (row.setup.live, row.setup.running) = (true, true);
        row.setup.tuning = WeaponTuning {
            damage_scale: 1.0,
            speed_scale: 1.0,
            blade_radius: 0.03,
            target_mask: FIGHTERS,
            obstacle_mask: SCENERY,
            teleport_speed: 60.0,
            ..WeaponTuning::default()
        };
        row.insert(sim, sword);
        sim.set_hold(sword, Some(id), Hold::Attached, false);
        sim.fighter(id).wield(Some(sword));
        self.seat_window(sim, id, Part::SlashWindow, sword::window(0));
        self.seat_window(sim, id, Part::FlurryWindow, sword::window(1));
    }

    fn seat_window(&self, sim: &mut Simulation, id: Id, part: Part, tuning: WindowTuning) {
        let (window, mut row) = (self.part(id, part), WindowState::default());
        (row.setup.tuning, row.setup.running) = (tuning, true);
        row.insert(sim, window);
        let [weapons, mixers] = [Part::Sword, Part::Mixer].map(|part| [self.part(id, part)][..].into());
        sim.link_window(
            window,
            WindowLinks { wielder: Some(id), weapons, mixers, carriers: vec![id], is_faulty: false },
        );
    }

    pub fn light_sword(&self, fighter: Id) {
        self.fight.edit(|sim| self.seat_window(sim, fighter, Part::FlameWindow, sword::flame()));
    }

    fn seat_lock(&self, sim: &mut Simulation, id: Id) {
        let (lock, mut row) = (self.part(id, Part::Lock), LockState::default());
        row.setup.running = true;
        row.setup.tuning = LockTuning {
            max_distance: 15.0,
            target_mask: FIGHTERS,
            retargets: true,
            needs_sight: true,
            obstacle_mask: SCENERY,
            sight_grace: 0.5,
            eye_height: 1.5,
            soft_aim: SoftAim { distance: 3.0, angle: 1.0 },
            ..LockTuning::default()
        };
        row.insert(sim, lock);
        sim.serve(lock, Some(id));
    }

    pub fn give_brain(&self, fighter: Id, seed: u64) {
        let mut row = Brain::default();
        (row.setup.enabled, row.setup.running) = (true, true);
        (row.setup.seed, row.setup.fighters) = (seed, [None, Some(fighter)]);
        self.fight.edit(|sim| row.insert(sim, self.part(fighter, Part::Brain)));
    }

    /// Adds an encounter with one wave, and a spawner at `gate` that keeps two of it alive.
    pub fn add_encounter(&mut self, gate: Vec3, enemies: u32) {
        (self.gate, self.waves) = (gate, vec![Wave { delay: 0.1, counts: vec![enemies], ..Wave::default() }]);
        let (mut encounter, mut spawner) = (EncounterState::default(), SpawnerState::default());
        (encounter.setup.auto_start, encounter.setup.running) = (true, true);
        let limits = SpawnLimits { first_delay: 0.0, interval: 0.7, alive: 2, total: 0 };
        spawner.setup = SpawnerSetup { limits, corpse_time: 0.5, enabled: true, running: true, encounter: None };
        self.fight.edit(|sim| {
            encounter.insert(sim, self.encounter());
            spawner.insert(sim, self.spawner());
        });
    }

    pub fn free(&self, id: Id) {
        if self.puppets.borrow_mut().shift_remove(&id).is_none() {
            return;
        }
        self.fight.edit(|sim| {
            Brain::remove(sim, self.part(id, Part::Brain));
            LockState::remove(sim, self.part(id, Part::Lock));
            for window in [Part::SlashWindow, Part::FlurryWindow, Part::FlameWindow] {
                WindowState::remove(sim, self.part(id, window));
            }
            Weapon::remove(sim, self.part(id, Part::Sword));
            Body::remove(sim, id);
            VitalsState::remove(sim, id);
            sim.playbacks.swap_remove(&self.part(id, Part::Mixer));
        });
    }

    pub fn order(&self, id: Id, intent: Intent) {
        self.fight.edit(|sim| sim.order(id, intent));
    }

    pub fn tap(&self, fighter: Id, input: &str) {
        self.order(fighter, Intent::Press(input.into()));
        self.order(fighter, Intent::Release(input.into()));
    }

    pub fn step(&self, delta: f32) {
        self.tick.set(self.tick.get() + 1);
        self.arena().step(delta, false);
    }

    pub fn wait(&self, seconds: f32) {
        (0..(seconds / TICK).round() as u32).for_each(|_| self.step(TICK));
    }

    /// Fails after a minute of the fight's time.
    #[track_caller]
    pub fn wait_until(&self, done: impl Fn() -> bool) {
        assert!((0..3600).inspect(|_| self.step(TICK)).any(|_| done()), "it never came to that");
    }

    pub fn vitals(&self, fighter: Id) -> Vitals {
        self.fight.read(|sim| sim.vitals_of(fighter)).unwrap()
    }

    pub fn health(&self, fighter: Id) -> f32 {
        self.vitals(fighter).health.value()
    }

    pub fn action(&self, fighter: Id) -> Action {
        self.fight.read(|sim| sim.fighters[&fighter].actor.action().clone())
    }

    pub fn phase(&self, fighter: Id) -> Phase {
        self.action(fighter).phase()
    }

    pub fn outcomes(&self) -> Vec<Outcome> {
        self.log.borrow().hits.iter().map(|hit| hit.outcome).collect()
    }

    pub fn count(&self, counts: impl Fn(&Event) -> bool) -> usize {
        self.log.borrow().events.iter().filter(|event| counts(event)).count()
    }
}
