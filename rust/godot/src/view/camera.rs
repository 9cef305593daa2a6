use std::cell::Cell;
use std::f32::consts::FRAC_PI_2;

use crate::glue::choices;
use glam::{EulerRot, Quat, Vec3};
use godot::classes::Viewport;
use godot::classes::node::PhysicsInterpolationMode;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Camera3D, Engine, ICamera3D, SphereShape3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::id::Id;
use melee_core::sim::PeerRole;
use melee_core::view::{Angles, Boom, Framing, Shake, Shot, Tracking};

use super::Walls;
use super::displacement::Displacement;
use super::first_person::FirstPerson;
use crate::classes::{LockOnComponent, fighter_above, inspect, warnings};
use crate::glue::{
    Clock, ErrorOnce, Handle, NodeRef, Roster, ToEngine, accept_number, amount, keep_unsaved, look_up, signed, unscaled,
};
use crate::physics::is_threaded;
use crate::world::{Membership, World};

/// Metres by which the camera steps forward out of something thin, and how many times.
const SIDLE: (f32, u8) = (0.03, 40);

/// A camera that orbits a fighter, looks down on it or sees through its eyes, and keeps out of walls.
///
/// Put it under the fighter, or anywhere with [member fighter] set. It places itself in every frame
/// of the running game. [CombatPlayerInput] turns it, and so does a [LockOnComponent].
#[derive(GodotClass)]
#[class(tool, init, base = Camera3D)]
pub struct CombatCamera {
    /// Who is followed. Left empty, it is the nearest ancestor that takes hits or is a physics body,
    /// or else the fighter of the only [CombatPlayerInput], or else the parent.
    #[export]
    fighter: NodeRef<Node3D>,
    /// Orbit is turned by the player and the lock. Top Down keeps its angle. First Person is turned as Orbit is, and
    /// turns the fighter with it.
    #[export(enum = (Orbit, TopDown, FirstPerson))]
    #[var(get)]
    mode: CombatCameraMode,
    /// The way that the camera faces in the world. At 0 it looks along -Z.
    #[export(range = (-180.0, 180.0, 1.0, radians_as_degrees))]
    yaw: f32,
    /// How far above the fighter's origin the camera looks. In first person it is the height of the eyes.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = 1.6)]
    pub(super) height: f32,

    /// How far behind the fighter the camera is.
    #[export_group(name = "Orbit")]
    #[export(range = (0.5, 20.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 4.4)]
    distance: f32,
    /// How far to the right the camera is, so that the fighter does not hide what it faces.
    #[export(range = (-2.0, 2.0, 0.05, or_greater, or_less, suffix = "m"))]
    #[init(val = 0.7)]
    shoulder_offset: f32,
    /// The camera's tilt. Below 0 it looks down.
    #[export(range = (-89.0, 89.0, 1.0, radians_as_degrees))]
    #[init(val = -18f32.to_radians())]
    pitch: f32,
    /// The farthest that it can look down.
    #[export(range = (-89.0, 89.0, 1.0, radians_as_degrees))]
    #[init(val = -70f32.to_radians())]
    min_pitch: f32,
    /// The farthest that it can look up.
    #[export(range = (-89.0, 89.0, 1.0, radians_as_degrees))]
    #[init(val = 40f32.to_radians())]
    max_pitch: f32,

    /// How far from the fighter the camera is.
    #[export_group(name = "Top Down", prefix = "top_down_")]
    #[export(range = (2.0, 50.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 11.0)]
    top_down_distance: f32,
    /// The camera's tilt. At -90° it looks straight down.
    #[export(range = (-90.0, -10.0, 1.0, radians_as_degrees))]
    #[init(val = -58f32.to_radians())]
    top_down_pitch: f32,

    /// The field of view in first person, in place of `fov`.
    #[export_group(name = "First Person", prefix = "first_person_")]
    #[export(range = (30.0, 120.0, 1.0, degrees))]
    #[init(val = 80.0)]
    pub(super) first_person_fov: f32,
    /// The farthest that it can look up or down in first person.
    #[export(range = (0.0, 89.0, 1.0, radians_as_degrees))]
    #[init(val = 85f32.to_radians())]
    first_person_max_pitch: f32,

    /// How closely the camera follows across the ground. At 0 it follows rigidly.
    #[export_group(name = "Smoothing")]
    #[export(range = (0.0, 40.0, 0.5, or_greater, suffix = "/s"))]
    #[init(val = 16.0)]
    follow_rate: f32,
    /// How closely it follows up and down, which is what glides over stairs. At 0 it follows rigidly.
    #[export(range = (0.0, 40.0, 0.5, or_greater, suffix = "/s"))]
    #[init(val = 8.0)]
    climb_rate: f32,

    /// The physics layers of the scenery that the camera keeps out of. Fighters never block it.
    #[export_group(name = "Walls")]
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    pub(super) obstacle_mask: u32,
    /// How far the camera keeps from scenery. Keep it below the fighter's radius.
    #[export(range = (0.05, 1.0, 0.01, suffix = "m"))]
    #[init(val = 0.2)]
    wall_margin: f32,
    /// How quickly the camera goes back once a wall is out of the way. At 0 it jumps.
    #[export(range = (0.0, 20.0, 0.5, or_greater, suffix = "/s"))]
    #[init(val = 4.0)]
    return_rate: f32,

    /// How far the strongest shake turns the camera. 0 turns shaking off.
    #[export_group(name = "Shake", prefix = "shake_")]
    #[export(range = (0.0, 10.0, 0.1, radians_as_degrees))]
    #[init(val = 2.5f32.to_radians())]
    shake_angle: f32,
    /// How long a shake lasts, in real time.
    #[export(range = (0.05, 2.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 0.35)]
    shake_duration: f32,

    /// Godot's own 75° makes a fighter at this distance look small.
    #[init(val = base.to_init_gd().set_fov(58.0))]
    _lens: (),
    pub(super) first_person: FirstPerson,
    /// The last shot was in first person.
    rode: bool,
    boom: Boom,
    tremor: Shake,
    /// The last two shots, oldest first.
    shots: Option<[Shot; 2]>,
    /// The one that keeps it from walls, and a smaller one that keeps it out of what is thin.
    balls: Option<[Gd<SphereShape3D>; 2]>,
    /// The fighter's, as of the last shot.
    displacement: Displacement,
    /// Where it was drawn, as of that shot.
    placed: Option<Transform3D>,
    /// Its ancestor that is a fighter, or else the player that it first followed.
    carrier: NodeRef<Node3D>,
    errors: ErrorOnce,
    membership: Membership,
    base: Base<Camera3D>,
}

choices! {
    CombatCamera.Mode for mode {
        /// Behind the fighter, turned by the player and the lock.
        MODE_ORBIT = 0,
        /// Above the fighter, at a fixed angle.
        MODE_TOP_DOWN = 1,
        /// From the eyes of the fighter, which faces and strikes where the camera looks.
        MODE_FIRST_PERSON = 2,
    }
}

#[godot_api]
impl CombatCamera {
    /// Turns the camera as the player would, in radians; positive is left and up. What the lock is
    /// turning is left to the lock, and a top-down camera stays as it is.
    #[func]
    pub fn orbit(&mut self, yaw: f32, pitch: f32) {
        if !accept_number(&self.base(), "the angle to orbit by", yaw + pitch) || self.is_top_down() {
            return;
        }
        let lock = self.membership.world().and_then(|world| self.lock(&world));
        let tracking = lock.and_then(|lock| self.tracking(&lock.bind()));
        let mut view = self.view();
        if tracking.is_none() {
            view.yaw += yaw;
        }
        if tracking.is_none_or(|tracking| tracking.pitch_offset.is_none()) {
            view.pitch += pitch;
        }
        self.set_view(view);
    }

    /// Shakes the view, with a strength from 0 to 1. Shakes add up.
    #[func]
    pub fn shake(&mut self, strength: f32) {
        if accept_number(&self.base(), "the strength of a shake", strength) {
            self.tremor.add(strength);
        }
    }

    /// Cuts to the fighter in the next frame, without gliding. A jump of 5 m or more cuts by itself.
    #[func]
    fn snap(&mut self) {
        self.boom = Boom::default();
    }

    /// The [member fighter], or the one that is followed while that is empty. It may be null.
    #[func]
    pub fn find_fighter(&self) -> Option<Gd<Node3D>> {
        if self.fighter.id().is_some() {
            return self.fighter.get();
        }
        let player = || self.membership.world()?.part::<Cameras>().only_player.get().get();
        let parent = || self.base().get_parent().filter(|_| self.carrier.id().is_none())?.try_cast().ok();
        self.carrier.get().or_else(player).or_else(parent)
    }
}

impl CombatCamera {
    pub fn is_top_down(&self) -> bool {
        self.mode == Self::MODE_TOP_DOWN
    }

    pub fn is_first_person(&self) -> bool {
        self.mode == Self::MODE_FIRST_PERSON
    }

    /// With physics on its own thread, walls can only be found in ticks, and frames blend between them.
    fn shoots_in_ticks(&self) -> bool {
        is_threaded() && !self.is_first_person()
    }

    /// Where it looks, without shake.
    pub fn view(&self) -> Angles {
        let pitch = if self.is_top_down() { signed(self.top_down_pitch) } else { self.limit(self.pitch) };
        Angles { yaw: signed(self.yaw), pitch: pitch.clamp(-FRAC_PI_2, FRAC_PI_2) }.wrapped()
    }

    /// Follows a step.
    pub fn step(world: &World, this: NodeRef<Self>, delta: f32) {
        let Some(mut camera) = this.get() else { return };
        let mut camera = camera.bind_mut();
        camera.follow_gaze(world);
        if camera.shoots_in_ticks() {
            camera.shoot(world, delta, Clock::Tick);
        }
    }

    /// It may run scripts, so the caller holds no borrow.
    pub fn draw(world: &World, this: NodeRef<Self>, delta: f32) {
        let Some(mut camera) = this.get() else { return };
        let placed = camera.bind_mut().frame(world, delta);
        camera.bind_mut().placed = placed;
        camera.set_process_internal(true);
        let shot = camera.bind().shots.map(|[_, last]| last);
        Self::place(this, true);
        Self::dress(world, this, shot);
    }

    /// Goes to the frame's shot, and along with any shift of the level since that was worked out. It may run scripts.
    fn place(this: NodeRef<Self>, even_unshifted: bool) -> Option<()> {
        let mut camera = this.running()?;
        let (placed, shift) = {
            let camera = camera.bind();
            let fighter = camera.find_fighter().filter(|fighter| fighter.is_inside_tree());
            (
                camera.placed?,
                fighter.map_or(Vec3::ZERO, |it| {
                    Displacement::of(camera.membership.world().as_deref(), &it).since(&camera.displacement)
                }),
            )
        };
        let transform = placed.translated(shift.engine());
        (transform.is_finite() && (even_unshifted || shift != Vec3::ZERO))
            .then(|| camera.set_global_transform(transform))
    }

    fn frame(&mut self, world: &World, delta: f32) -> Option<Transform3D> {
        let mut progress = 1.0;
        self.follow_gaze(world);
        if self.shoots_in_ticks() {
            progress = Engine::singleton().get_physics_interpolation_fraction().clamp(0.0, 1.0) as f32;
        } else {
            self.shoot(world, delta, Clock::Frame);
        }
        let [from, to] = self.shots?;
        let shake = self.tremor.advance(amount(self.shake_duration), unscaled(delta)) * amount(self.shake_angle);
        let turn = from.view.rotation().slerp(to.view.rotation(), progress)
            * Quat::from_euler(EulerRot::YXZ, shake.y, shake.x, shake.z);
        let [x, y, z] = Vec3::AXES.map(|axis| (turn.normalize() * axis).engine());
        Some(Transform3D::from_cols(x, y, z, from.eye.lerp(to.eye, progress).engine()))
    }

    fn shoot(&mut self, world: &World, delta: f32, clock: Clock) {
        let fighter = self.find_fighter();
        // Once it has followed a player, it stays put when they are gone, and does not turn to its parent.
        if self.carrier.id().is_none() {
            self.carrier = world.part::<Cameras>().only_player.get();
        }
        if fighter.is_none() && self.shots.is_none() && self.fighter.id().is_none() {
            let this = self.to_gd();
            self.errors
                .raise(this.upcast_ref(), "it has nobody to follow. Set its fighter, or put it under the fighter.");
        }
        let place = fighter.filter(|it| it.is_inside_tree()).map(|it| (clock.position(it.clone()), it));
        let Some((origin, fighter)) = place.filter(|(origin, _)| origin.is_finite()) else {
            self.shots = self.shots.map(|[_, last]| [last; 2]);
            return;
        };
        let framing = self.framing();
        if let Some(lock) = self.lock(world).filter(|lock| lock.can_process() && !framing.top_down) {
            let lock = lock.bind();
            if let (Some(tracking), Some(aim)) = (self.tracking(&lock), lock.aim(clock)) {
                self.set_view(tracking.turn(self.view(), aim - origin - Vec3::Y * framing.height, delta));
            }
        }
        self.go_along(&fighter);
        let rides = self.is_first_person();
        if std::mem::replace(&mut self.rode, rides) != rides {
            self.snap();
        }
        let shot = if rides {
            let (view, stance) = (self.view(), self.stance(world, fighter.id()));
            self.boom.ride(&framing, origin, view, stance, delta)
        } else {
            self.shoot_from_afar(world, &framing, fighter, origin, delta)
        };
        self.shots = Some([self.shots.filter(|_| !shot.cut).map_or(shot, |[_, last]| last), shot]);
    }

    fn shoot_from_afar(
        &mut self,
        world: &World,
        framing: &Framing,
        fighter: Gd<Node3D>,
        origin: Vec3,
        delta: f32,
    ) -> Shot {
        let balls = self.balls();
        let ball = balls.as_ref().map(|[ball, _]| ball);
        let mut scenery = Walls::open(world, self.obstacle_mask, fighter);
        let clear = |from, to| scenery.as_mut().map_or(1.0, |scenery| scenery.roll(ball, from, to));
        let view = self.view();
        let mut shot = self.boom.shoot(framing, origin, view, delta, clear);
        if let Some((scenery, [_, small])) = scenery.as_mut().zip(balls.as_ref()) {
            let ahead = shot.view.rotation() * Vec3::NEG_Z * SIDLE.0;
            let mut places = (0..SIDLE.1).map(|steps| shot.eye + ahead * f32::from(steps));
            shot.eye = places.find(|eye| eye.is_finite() && scenery.has_room(small, *eye)).unwrap_or(shot.eye);
        }
        shot
    }

    fn go_along(&mut self, fighter: &Gd<Node3D>) {
        let now = Displacement::of(self.membership.world().as_deref(), fighter);
        let before = std::mem::replace(&mut self.displacement, now);
        let shift = now.since(&before);
        if now.has_leapt(&before) {
            self.snap();
        }
        self.boom.shift(shift);
        self.shots = self.shots.map(|shots| shots.map(|shot| Shot { eye: shot.eye + shift, ..shot }));
    }

    /// The shapes to cast, unless they are new: with physics on its own thread, a size takes a tick to apply.
    fn balls(&mut self) -> Option<[Gd<SphereShape3D>; 2]> {
        let radius = amount(self.wall_margin).clamp(0.01, 10.0);
        if self.balls.as_ref().is_none_or(|[ball, _]| ball.get_radius() != radius) {
            let [ball, small] = self.balls.get_or_insert_with(|| [SphereShape3D::new_gd(), SphereShape3D::new_gd()]);
            ball.set_radius(radius);
            small.set_radius(radius / 2.0);
            if is_threaded() {
                return None;
            }
        }
        self.balls.clone()
    }

    fn framing(&self) -> Framing {
        let top_down = self.is_top_down();
        Framing {
            height: signed(self.height),
            shoulder: if top_down { 0.0 } else { signed(self.shoulder_offset) },
            distance: amount(signed(if top_down { self.top_down_distance } else { self.distance })),
            follow_rate: amount(self.follow_rate),
            climb_rate: amount(self.climb_rate),
            return_rate: amount(self.return_rate),
            top_down,
        }
    }

    fn lock(&self, world: &World) -> Option<Gd<LockOnComponent>> {
        let fighter = self.find_fighter()?.id();
        look_up(world.fight.read(|sim| sim.lock_of(fighter))?)
    }

    /// In first person a blow lands in the middle of the view, so that is where the target belongs.
    fn tracking(&self, lock: &LockOnComponent) -> Option<Tracking> {
        let tracking = lock.tracking()?;
        Some(if self.is_first_person() { Tracking { pitch_offset: Some(0.0), ..tracking } } else { tracking })
    }

    fn limit(&self, pitch: f32) -> f32 {
        let most = amount(self.first_person_max_pitch);
        let (low, high) = if self.is_first_person() { (-most, most) } else { (self.min_pitch, self.max_pitch) };
        signed(pitch).max(low).min(high).clamp(-FRAC_PI_2, FRAC_PI_2)
    }

    pub(super) fn set_view(&mut self, view: Angles) {
        self.yaw = view.wrapped().yaw;
        self.pitch = self.limit(view.pitch);
    }
}

#[godot_api]
impl ICamera3D for CombatCamera {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_get(&self, property: StringName) -> Option<Variant> {
        self.first_person.lens.own(&self.base(), &property).map(|own| own.to_variant())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
        if self.placed.is_some() || self.membership.world().is_some() {
            keep_unsaved(property, &["top_level", "physics_interpolation_mode", "transform"]);
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(&this) {
                    world.part::<Cameras>().all.add(&this);
                    self.carrier = fighter_above(&this.upcast()).into();
                    (self.boom, self.tremor, self.shots, self.displacement, self.placed) = Default::default();
                }
            }
            Node3DNotification::POST_ENTER_TREE if self.membership.world().is_some() => {
                // It is placed in every frame, so neither its parent nor the engine may move it between.
                let mut base = self.base_mut();
                base.set_as_top_level(true);
                base.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            }
            Node3DNotification::INTERNAL_PROCESS => {
                // After every `_process`, any of which may shift the level.
                let this = NodeRef::from(&self.to_gd());
                crate::glue::defer(move || _ = Self::place(this, false));
            }
            Node3DNotification::EXIT_TREE => {
                if let Some(world) = self.membership.leave() {
                    world.part::<Cameras>().all.remove(self.base().id());
                    self.leave_first_person(&world);
                }
            }
            _ => {}
        }
    }
}

/// A world's cameras.
#[derive(Default)]
pub struct Cameras {
    pub all: Roster<CombatCamera>,
    /// The fighter of the world's one input, if it has exactly one. It is noted ahead of time, because an input that
    /// is asking for its camera cannot be asked back.
    pub only_player: Cell<NodeRef<Node3D>>,
}

impl Cameras {
    /// Another peer's player brings a camera, which may have made itself the current one. It gives way to that of a fighter
    /// that is played here.
    pub fn keep_to_own(&self, world: &World, own: impl FnOnce() -> Vec<Id>) -> Option<()> {
        world.fight.read(|sim| sim.local.online.role() != PeerRole::Offline).then_some(())?;
        let mut all = self.all.handles().into_iter().filter_map(|camera| camera.in_tree());
        let current = all.find(|it| it.is_current());
        let has_camera = || look_up::<Viewport>(world.viewport).is_none_or(|it| it.get_camera_3d().is_some());
        let is_foreign = |it: Gd<CombatCamera>| it.bind().find_fighter().is_some_and(|it| !world.is_local(it.id()));
        current.map_or_else(|| !has_camera(), is_foreign).then_some(())?;
        own().into_iter().find_map(|fighter| self.of(fighter)).map(|mut camera| camera.make_current())
    }

    /// Of several that follow one fighter, the current one.
    pub fn of(&self, fighter: Id) -> Option<Gd<CombatCamera>> {
        let follows = |camera: &Gd<CombatCamera>| camera.bind().find_fighter().is_some_and(|it| it.id() == fighter);
        self.all
            .handles()
            .into_iter()
            .filter_map(|camera| camera.get())
            .filter(follows)
            .min_by_key(|it| !it.is_current())
    }
}
