//! The scene's answers to the simulation's questions.

use std::cell::Cell;
use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use melee_core::action::{ClipCue, Move, Takes};
use melee_core::ai::{Corner, KeepOut, MoveHabits, Spawn, Tactic, Terrain, Wave};
use melee_core::defence::{Dose, Outcome, Payload, Vitals};
use melee_core::geometry::{Bounds, Convex, Shape, Stroke};
use melee_core::id::{Id, Keys, Name};
use melee_core::lock::Viewpoint;
use melee_core::movement::{Front, OnLeave, Scenery};
use melee_core::sim::*;
use melee_core::trace::{Barrier, Joint, RigPose, Segment, TrailStroke};
use smallvec::{SmallVec, smallvec};

use crate::level::{BODY, MARGIN};
use crate::scene::{FIGHTERS, LoggedHit, Part, Puppet, SCENERY, Scene, TICK};
use crate::sword;

impl Scene {
    fn edit_puppet(&self, fighter: Id, change: impl FnOnce(&mut Puppet)) {
        self.puppets.borrow_mut().get_mut(&fighter).map(change);
    }

    fn pose(&self, fighter: Id, cue: Option<&ClipCue>) {
        let (clip, time) = cue.map_or(("idle", 0.0), |cue| (&cue.clip, cue.position(cue.time)));
        self.edit_puppet(fighter, |it| it.grip = sword::grip(clip, time));
    }

    fn collider(&self, node: Id) -> Collider {
        let is_obstacle = self.blocks.get(node).is_some();
        let way = if is_obstacle { Way::Silent } else { Way::Vitals(self.part(node, Part::Vitals)) };
        let role = ColliderRole {
            receiver: Receiver { node, way },
            layer: self.layer(node),
            is_obstacle,
            zone: Zone::Whole,
            is_node: true,
        };
        Collider { node, handle: node.0, role, found: smallvec![0], is_loose: false }
    }

    fn make_enemy(&self, serial: u32) {
        self.enter(self.spawned(serial), 2, self.gate + Vec3::X * (serial % 3) as f32, 0.0);
        self.give_brain(self.spawned(serial), serial.into());
    }
}

impl Nodes for Scene {
    fn tick(&self) -> u64 {
        self.tick.get()
    }
    fn tick_length(&self) -> f32 {
        TICK
    }
    fn keys(&self) -> Rc<dyn Keys> {
        Rc::new(self.numbering)
    }
    fn whereabouts(&self) -> [u64; 2] {
        self.whereabouts
    }
    fn exists(&self, id: Id) -> bool {
        self.owner(id).is_some() || self.blocks.get(id).is_some() || [self.encounter(), self.spawner()].contains(&id)
    }
    fn is_in_scene(&self, id: Id) -> bool {
        self.exists(id)
    }
    fn presence(&self, id: Id) -> Presence {
        if self.exists(id) { Presence::Running } else { Presence::Gone }
    }
    fn parent(&self, id: Id) -> Option<Id> {
        self.owner(id).filter(|owner| *owner != id)
    }
    fn holds(&self, outer: Id, inner: Id) -> bool {
        outer == inner || self.owner(inner) == Some(outer)
    }
    fn frame(&self, id: Id) -> Option<Affine3A> {
        let block = self.blocks.get(id).map(|block| Affine3A::from_translation(block.centre()));
        block.or_else(|| Some(self.puppet(self.owner(id)?)?.frame))
    }
    fn velocity(&self, id: Id) -> Vec3 {
        self.puppet(id).map_or(Vec3::ZERO, |it| it.velocity)
    }
    fn front(&self, _: Id) -> Front {
        Front::MinusZ
    }
    fn players(&self) -> Vec<Id> {
        vec![self.fighter(1)]
    }
    fn complain(&self, _: Id, problem: &str) {
        self.log.borrow_mut().complaints.push(problem.into());
    }
}

impl Level for Scene {
    fn read_body(&self, body: Id) -> Option<BodyReading> {
        self.puppet(body).map(|Puppet { frame, velocity, .. }| BodyReading {
            handle: body.0,
            frame,
            velocity,
            floor_max_angle: std::f32::consts::FRAC_PI_4,
            snap_length: 0.1,
            margin: MARGIN,
            layer: FIGHTERS,
            mask: FIGHTERS | SCENERY,
            platform_layers: u32::MAX,
        })
    }
    fn on_leave(&self, _: Id) -> OnLeave {
        OnLeave::Keep
    }

    fn shapes_of(&self, _: Id) -> Option<Bounds> {
        Some(BODY)
    }
    fn gravity(&self, _: Id, _: bool) -> Vec3 {
        Vec3::Y * -9.8
    }
    fn refresh_gravity(&self, _: &Probe, _: Affine3A) {}
    fn let_sleep(&self, _: Id) {}
    fn scenery(&self, _: &Probe) -> Box<dyn Scenery + '_> {
        Box::new(&self.blocks)
    }
    fn moving_scenery(&self) -> Vec<Bounds> {
        Vec::new()
    }
    fn body_place(&self, body: Id) -> Option<BodyPlace> {
        self.puppet(body).map(|it| BodyPlace { parent: None, local: it.frame, global: it.frame, velocity: it.velocity })
    }
}

impl Models for Scene {
    fn clip_length(&self, _: Id, clip: &Name, _: bool) -> Option<f64> {
        (!clip.is_empty()).then_some(sword::LENGTH)
    }
    fn clip_keys(&self, _: Id, _: &Name) -> ClipKeys {
        ClipKeys::default()
    }
    fn moves(&self, _: Id, _: Id, hits: &dyn Fn(&str, &str) -> Option<(f64, f64)>) -> Vec<Move> {
        self.sword_moves(hits)
    }
    fn weapon_moves(&self, _: Id, _: Option<f64>) -> Vec<Move> {
        self.sword_moves(|_, _| None)
    }
    fn root_motion(&self, _: Id, _: &Name, _: f64, _: f64) -> Option<Vec3> {
        None
    }
    fn obscurity(&self, _: Id, _: &Name) -> Obscurity {
        Obscurity::default()
    }
    fn is_seen(&self, _: Vec3, _: f32) -> Option<bool> {
        None
    }
    fn heights(&self, _: Id) -> Option<[f32; 2]> {
        Some([BODY.min.y, BODY.max.y])
    }
    fn still_plays(&self, _: Id, _: &Name, _: bool) -> bool {
        true
    }
    fn is_cut_loose(&self, _: Id) -> bool {
        false
    }
    fn read_pose(&self, weapon: Id, _: bool, _: Vec<Joint>) -> Option<RigPose> {
        let (fighter, mut pose) = (self.owner(weapon)?, RigPose::default());
        let puppet = self.puppet(fighter)?;
        let wielder = pose.push((fighter, None), None, None);
        let hilt = pose.push((weapon, Some(fighter)), Some(0), Some(wielder));
        let tip = pose.push((self.part(fighter, Part::Tip), Some(weapon)), None, Some(hilt));
        (pose.wielder, pose.weapon, pose.blade) = (Some(wielder), hilt, Some((hilt, tip)));
        pose.place(wielder, puppet.frame, true);
        pose.place(hilt, puppet.grip.affine(), false);
        pose.place(tip, Affine3A::from_translation(Vec3::NEG_Z * sword::BLADE), false);
        pose.measure();
        pose.speed = self.velocity(fighter).length();
        Some(pose)
    }
    fn paths(&self, _: Id, _: Id, clip: &Name, _: bool) -> Option<JointPaths> {
        Some(JointPaths { paths: [None, Some(sword::path(clip)), None].into(), overridden: false })
    }
    fn blended_paths(&self, _: Id, _: (Id, Id), _: &Takes, _: &[Segment]) -> Option<JointPaths> {
        None
    }
    fn shape_of(&self, _: Id) -> Option<Shape> {
        None
    }
}

impl Colliders for Scene {
    fn colliders_near(&self, query: &NearQuery) -> Vec<Collider> {
        let (puppets, region) = (self.puppets.borrow(), Bounds::within(query.reach + QUERY_MARGIN, query.hilt));
        let all = puppets.iter().map(|(id, it)| (*id, BODY.transformed(&it.frame))).chain(self.blocks.0.clone());
        all.filter(|(id, bounds)| bounds.meets(region) || query.loose.contains(id))
            .map(|(id, _)| self.collider(id))
            .filter(|it| it.role.layer & query.mask != 0 && !query.ignored.contains(&it.handle))
            .collect()
    }
    fn shapes(&self, collider: &Collider, _: &dyn Fn() -> Bounds) -> SmallVec<[Shape; 2]> {
        let capsule = || Shape::capsule(BODY.max.x, BODY.max.y).under(&Affine3A::from_translation(BODY.centre()));
        smallvec![self.blocks.get(collider.node).map_or_else(capsule, |block| Shape::cuboid(block.half_size()))]
    }
    fn collider_frame(&self, collider: &Collider) -> Affine3A {
        self.frame(collider.node).unwrap()
    }
    fn followed_frame(&self, _: usize, collider: Id) -> Option<Affine3A> {
        self.frame(collider)
    }

    fn collider_size(&self, _: Id) -> Option<ColliderSize> {
        Some(ColliderSize { bounds: BODY, has_mesh: false })
    }
    fn bounds_of_scenery(&self, collider: Id, _: u64) -> Option<Bounds> {
        self.blocks.get(collider)
    }
    fn body_above(&self, collider: Id) -> Option<Id> {
        Some(collider)
    }
    fn barrier(&self, _: &Collider) -> Option<Barrier> {
        None
    }
    fn is_own(&self, weapon: Id, collider: &Collider) -> bool {
        self.holds(collider.node, weapon)
    }
    fn ray(&self, _: Id, ends: [Vec3; 2], mask: u32, stops: &dyn Fn(&Collider) -> bool) -> Option<Vec3> {
        self.blocks.line(ends, |block| mask & SCENERY != 0 && stops(&self.collider(block))).map(|it| it.normal)
    }
    fn has_trails(&self) -> bool {
        false
    }
    fn add_trail(&self, _: Id, _: TrailStroke) {}
    fn draw_sweep(&self, _: Id, _: &[(Convex, Stroke)]) -> u64 {
        0
    }
    fn draw_contact(&self, _: u64, _: Id, _: Vec3, _: Result<Outcome, &'static str>) {}
}

impl Tactician for Scene {
    fn tactics(&self, _: Id, _: Id, Stature { height, sole, .. }: Stature) -> Arc<[Tactic]> {
        let moves = self.sword_moves(|_, _| Some(sword::OPEN));
        let habits = MoveHabits { weight: 1.0, reach: 1.6, health: (0.0, 1.0), ..MoveHabits::default() };
        moves.iter().map(|it| Tactic::of(it, &moves, habits, (height, sole), Default::default)).collect()
    }
    fn study(&self, _: Id, _: Id, _: usize) -> bool {
        false
    }

    fn stature(&self, _: Id) -> Stature {
        Stature::USUAL
    }
    fn path(&self, _: Vec3, _: Vec3, _: u32) -> Vec<Corner> {
        Vec::new()
    }
    fn footing(&self, _: Vec3) -> Option<Vec3> {
        None
    }
    fn keep_outs(&self) -> Vec<KeepOut> {
        Vec::new()
    }
    fn terrain(&self, _: Id, _: f32, _: Vec<KeepOut>) -> Option<Box<dyn Terrain + '_>> {
        Some(Box::new(&self.blocks))
    }
    fn nearest_encounter(&self, _: Id) -> Option<Id> {
        Some(self.encounter())
    }
    fn waves(&self, _: Id) -> Vec<Wave> {
        self.waves.clone()
    }
    fn name_of(&self, _: Id) -> Name {
        "Gate".into()
    }
}

impl Sights for Scene {
    fn strays(&self, _: Id, _: Vec3, _: f32, _: &[Id], _: &[Id]) -> Vec<(Id, Claim)> {
        Vec::new()
    }
    fn claim(&self, _: Id, node: Id) -> Option<(Id, Claim)> {
        Some((self.owner(node)?, Claim::Vitals))
    }
    fn lock_points(&self, _: Id, _: Id) -> Option<Vec<Id>> {
        None
    }
    fn is_point_enabled(&self, _: Id) -> bool {
        true
    }
    fn takes_hits(&self, _: Id, target: Id) -> bool {
        self.puppet(target).is_some()
    }
    fn middle(&self, _: Id) -> Option<Id> {
        None
    }
    fn is_doomed(&self, _: Id) -> bool {
        false
    }
    fn layer(&self, collider: Id) -> u32 {
        if self.blocks.get(collider).is_some() { SCENERY } else { FIGHTERS }
    }
    fn is_hidden(&self, _: Id, _: Id, ends: [Vec3; 2], mask: u32) -> bool {
        self.blocks.line(ends, |_| mask & SCENERY != 0).is_some()
    }
    fn viewpoint(&self, _: Id, fighter: Id) -> Option<Viewpoint> {
        let eye = self.position(fighter)? + Vec3::new(0.0, 1.5, 4.0);
        Some(Viewpoint { eye, forward: Vec3::NEG_Z, right: Vec3::X, orthogonal: false })
    }
}

impl Peers for Scene {
    fn shared_keys(&self, _: bool) -> Rc<dyn Keys> {
        self.keys()
    }
    fn is_placed(&self, node: Id) -> bool {
        self.key(node) < self.key(self.spawned(0))
    }
}

impl Scripts for Scene {
    fn hear_players(&self, _: f32) {}
    fn refit_fighters(&self) {
        self.fight.edit(|sim| sim.local.rearmed.clear());
    }
    fn refit_windows(&self, _: f32) {}
    fn has_own_conditions(&self) -> bool {
        false
    }
    fn own_conditions_met(&self, _: Id, _: Id, _: Option<Id>) -> Vec<u64> {
        Vec::new()
    }
    fn announce(&self, event: Event) {
        self.log.borrow_mut().events.push(event);
    }
    fn make_hit(&self, hit: &Hit) -> Box<dyn HitObject + '_> {
        Box::new(PlainHit { scene: self, hit: Cell::new(*hit), dealt: Cell::new(0.0) })
    }
    fn show(&self, showing: &Showing, _: f32) {
        if showing.posing.shown {
            self.pose(showing.fighter, showing.takes.last());
        }
    }
    fn straighten_arms(&self, _: Id) {}

    fn lend(&self, fighter: Id, cue: Option<&ClipCue>, delta: f32) {
        let mut cue = cue.cloned();
        self.edit_puppet(fighter, |puppet| {
            puppet.playing = cue.as_mut().map(|cue| {
                cue.time = puppet.playing.filter(|it| it.0 == cue.take).map_or(0.0, |it| it.1);
                cue.play(delta);
                (cue.take, cue.time)
            });
        });
        self.pose(fighter, cue.as_ref());
        let shown = cue.as_ref().map(|cue| (&cue.clip, cue.sample(), true));
        self.fight.edit(|sim| sim.playbacks[&self.part(fighter, Part::Mixer)].update(shown));
    }
    fn move_body(&self, body: Id, to: &BodyMove) {
        self.edit_puppet(body, |it| {
            (it.frame, it.velocity) = (to.frame.unwrap_or(it.frame), to.velocity.unwrap_or(it.velocity));
        });
    }
    fn spawn(&self, spawner: Id, squad: Option<(usize, usize)>) {
        let serial = self.fight.edit(|sim| {
            let SpawnerState { spawning, setup } = &mut sim.spawners[&spawner];
            spawning.wait = Some(setup.limits.interval);
            let root = self.spawned(spawning.made.wrapping_add(1));
            let spawn = spawning.add(Spawn { root, fighter: root, serial: 0, squad });
            sim.encounters[&self.encounter()].encounter.welcome(&spawn, true);
            spawn.serial
        });
        self.make_enemy(serial);
    }
    fn respawn(&self, _: Id, spawn: &Spawn) {
        self.make_enemy(spawn.serial);
    }
    fn copy_spawn(&self, newcomer: &Newcomer) -> Option<Id> {
        let root = Some(self.spawned(newcomer.serial)).filter(|root| !self.exists(*root))?;
        self.make_enemy(newcomer.serial);
        Some(root)
    }
    fn carry(&self, _: Id, _: Id, _: Option<Affine3A>) {}
    fn despawn(&self, root: Id, _: bool) {
        self.free(root);
    }
    fn bring_back(&self, _: Id) {}
    fn restore_body(&self, body: Id, place: &BodyPlace, cue: Option<ClipCue>, _: Option<bool>) {
        let frame = Some(place.local).filter(|frame| frame.is_finite());
        self.move_body(body, &BodyMove { frame, velocity: Some(place.velocity), leapt: true });
        self.pose(body, cue.as_ref());
    }
}

/// A hit that no script changes.
struct PlainHit<'a> {
    scene: &'a Scene,
    hit: Cell<Hit>,
    dealt: Cell<f32>,
}

impl HitObject for PlainHit<'_> {
    fn read(&self) -> Hit {
        self.hit.get()
    }
    fn remarks(&self) -> Remarks {
        Remarks { dealt: self.dealt.get(), ..Remarks::default() }
    }
    fn set_remarks(&self, _: &Remarks) {}
    fn aim_at(&self, target: Id, team: i32) {
        let mut hit = self.read();
        (hit.target, hit.blow.team) = (Some(target), team);
        self.hit.set(hit);
    }
    fn mark_as(&self, _: &Dose) {
        self.hit.set(Hit { is_dose: true, ..self.read() });
    }
    fn payload(&self, _: Option<Id>) -> Payload {
        let statuses = self.read().window.map(|_| self.scene.venom.borrow().clone());
        Payload { statuses: statuses.unwrap_or_default(), ..Payload::default() }
    }
    fn wound(&self, _: Id, _: f32, _: bool) -> Option<f32> {
        None
    }
    fn settle(&self, outcome: Outcome, dealt: f32) {
        self.hit.set(Hit { outcome, ..self.read() });
        self.dealt.set(dealt);
    }
    fn announce(&self, event: HitEvent) {
        let (hit, log) = (self.read(), &mut *self.scene.log.borrow_mut());
        let key = |id: Option<Id>| id.map_or(0, |id| self.scene.key(id));
        match event {
            HitEvent::Resolved { .. } => {
                let is_own =
                    |event: &&Event| matches!(event, Event::WindowBegan(window) if Some(*window) == hit.window);
                log.hits.push(LoggedHit {
                    attacker: key(hit.attacker),
                    target: key(hit.target),
                    strike: (key(hit.window), log.events.iter().filter(is_own).count(), hit.strike_index),
                    outcome: hit.outcome,
                    dealt: self.dealt.get(),
                    time: hit.time,
                    position: hit.position,
                });
            }
            HitEvent::Taken { receiver, before, after } if after.is_dead() && !before.is_dead() => {
                log.deaths.push(receiver.node);
            }
            HitEvent::MetObstacle { .. } => log.walls_met.extend(hit.collider),
            _ => {}
        }
    }
    fn exists(&self, node: Id) -> bool {
        self.scene.exists(node)
    }
    fn loose_vitals(&self, _: Id, _: Option<Vitals>) -> Option<Vitals> {
        None
    }
}
