//! A `CombatCamera` in first person: it tells its fighter where to look, and sees from that one's eyes.

use glam::{Affine3A, Vec3};
use godot::prelude::*;
use melee_core::action::{Gaze, Phase};
use melee_core::id::Id;
use melee_core::sim::{Intent, Looking, Nodes, Tape};
use melee_core::view::{Angles, Shot, Stance};

use super::lens::Lens;
use super::own_body::{OwnBody, Wearer};
use super::{Cameras, CombatCamera};
use crate::glue::{Handle, NodeRef, ToGlam, drawn_transform, in_tree, signed};
use crate::world::World;

/// The farthest that the near plane is, as a share of the eye's height.
const NEAR: f32 = 0.015;

#[derive(Default)]
pub struct FirstPerson {
    /// The fighter that it steers, and the gaze that the two last agreed on.
    agreed: Option<(Id, Gaze)>,
    pub lens: Lens,
    body: Option<OwnBody>,
}

fn looking(world: &World, fighter: Id) -> Option<Looking> {
    world.fight.read(|sim| sim.body(fighter)?.looking.as_deref().copied())
}

fn order(world: &World, fighter: Id, gaze: Option<Gaze>) {
    if looking(world, fighter).map(|it| it.gaze) != gaze {
        world.fight.edit(|sim| sim.order(fighter, Intent::Look(gaze)));
    }
}

impl Cameras {
    /// Has each fighter look where its first-person camera does. It runs no script.
    pub fn steer(&self, world: &World) {
        for mut camera in self.all.handles().into_iter().filter_map(|camera| camera.get()) {
            let fighter = camera.bind().find_fighter().map(|it| it.id()).filter(|it| world.is_local(*it));
            let is_first_person = camera.bind().is_first_person();
            // A restore may have left a gaze with a fighter whose camera has changed its mode since.
            let matters = |fighter: &Id| is_first_person || looking(world, *fighter).is_some();
            let fighter = fighter.filter(|it| matters(it) && self.of(*it).as_ref() == Some(&camera));
            camera.bind_mut().steer(world, fighter);
        }
    }
}

impl CombatCamera {
    fn steer(&mut self, world: &World, fighter: Option<Id>) {
        if let Some((last, _)) = self.first_person.agreed.take_if(|agreed| Some(agreed.0) != fighter) {
            order(world, last, None);
        }
        let Some(fighter) = fighter else { return };
        self.follow_gaze(world);
        let Angles { yaw, pitch } = self.view();
        let gaze = self.is_first_person().then(|| Gaze { yaw, pitch, height: signed(self.height) });
        order(world, fighter, gaze);
        self.first_person.agreed = gaze.map(|gaze| (fighter, gaze));
    }

    /// Goes along when something else has turned its fighter: a script, a floor, a restore or a recording.
    pub(super) fn follow_gaze(&mut self, world: &World) -> Option<()> {
        let (fighter, agreed) = self.first_person.agreed?;
        let gaze = looking(world, fighter)?.gaze;
        if gaze != agreed || world.fight.read(|sim| matches!(sim.local.tape, Tape::Playing(_))) {
            self.first_person.agreed = Some((fighter, gaze));
            self.set_view(Angles { yaw: gaze.yaw, pitch: gaze.pitch });
        }
        Some(())
    }

    pub(super) fn stance(&self, world: &World, fighter: Id) -> Stance {
        let (is_dead, phase, is_airborne) = world.fight.read(|sim| {
            let phase = sim.fighters.get(&fighter).map(|it| it.actor.action().phase());
            (sim.is_dead(fighter), phase, sim.body(fighter).is_some_and(|body| !body.motor.is_on_floor()))
        });
        match (phase, &self.first_person.body) {
            _ if is_dead => Stance::Fallen,
            (Some(Phase::Scripted), Some(body)) => Stance::Stooped(body.stoop()),
            _ if is_airborne => Stance::Airborne,
            _ => Stance::Upright,
        }
    }

    /// Fits the lens and the fighter's looks to the mode. It may run scripts, so the caller holds no borrow.
    pub(super) fn dress(world: &World, this: NodeRef<Self>, shot: Option<Shot>) -> Option<()> {
        let mut camera = this.get()?;
        let fighter = Some(camera.bind()).filter(|it| it.is_first_person()).and_then(|it| it.find_fighter());
        let Some((fighter, shot)) =
            fighter.filter(|it| it.is_inside_tree() && world.is_local(it.id())).map(|it| it.id()).zip(shot)
        else {
            camera.bind_mut().undress();
            return None;
        };
        let (height, cameras) = (signed(camera.bind().height), world.part::<Cameras>());
        camera.bind_mut().lend_lens(height.abs() * NEAR);
        if cameras.of(fighter).as_ref() != Some(&camera) {
            return camera.bind_mut().first_person.body.take().map(OwnBody::remove);
        }
        let earlier = cameras.all.handles().into_iter().take_while(|other| *other != this);
        let slot = earlier.filter(|other| other.get().is_some_and(|it| it.bind().is_first_person())).count();
        let (weapon, facing, is_dead) = world.fight.read(|sim| {
            let row = sim.fighters.get(&fighter);
            (
                row.and_then(|it| it.weapon),
                row.map_or(Vec3::NEG_Z, |it| it.facing(fighter, world)),
                sim.is_dead(fighter),
            )
        });
        let looking = looking(world, fighter);
        let shift = looking.filter(|it| it.is_followed).and_then(|it| lead(world, fighter, it.gaze, facing, &shot));
        let striker = looking.and_then(|it| it.striker);
        let wearer = Wearer { fighter, weapon, striker, slot, cull_mask: camera.get_cull_mask() };
        let mut body = camera.bind_mut().first_person.body.take().unwrap_or_default();
        body.fit(&camera.upcast(), wearer, facing, height);
        let eye =
            Affine3A::from_scale_rotation_translation(Vec3::splat(height.max(0.01)), shot.view.rotation(), shot.eye);
        body.show(eye, (!is_dead).then(|| shift.unwrap_or_default()));
        match this.in_tree() {
            Some(mut camera) => camera.bind_mut().first_person.body = Some(body),
            None => body.remove(),
        }
        Some(())
    }

    /// It has left the tree.
    pub(super) fn leave_first_person(&mut self, world: &World) {
        self.steer(world, None);
        self.undress();
    }

    fn lend_lens(&mut self, near: f32) {
        let (mut lens, fov) = (self.first_person.lens, signed(self.first_person_fov));
        lens.lend(&mut self.base_mut(), fov, near);
        self.first_person.lens = lens;
    }

    fn undress(&mut self) {
        self.first_person.body.take().into_iter().for_each(OwnBody::remove);
        std::mem::take(&mut self.first_person.lens).take_back(&mut self.base_mut());
    }
}

/// How far the view is ahead of the body, which turns only in ticks. The arms are drawn that much further on.
fn lead(world: &World, fighter: Id, gaze: Gaze, facing: Vec3, shot: &Shot) -> Option<Affine3A> {
    let drawn = drawn_transform(in_tree(fighter)?).glam();
    let facing = (drawn * world.frame(fighter)?.inverse()).transform_vector3(facing);
    let turn = Angles { pitch: gaze.pitch, ..Angles::of(facing) }.rotation();
    let posed = Affine3A::from_rotation_translation(turn, Vec3::from(drawn.translation) + Vec3::Y * gaze.height);
    Some(Affine3A::from_rotation_translation(shot.view.rotation(), shot.eye) * posed.inverse())
}
