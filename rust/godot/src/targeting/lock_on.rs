use glam::Vec3;
use godot::classes::Camera3D;
use godot::classes::camera_3d::ProjectionType;
use godot::classes::notify::Node3DNotification;
use godot::prelude::*;
use melee_core::targeting::{Lock, SoftAim, Tracking, Viewpoint};

use super::CombatLockPoint;
use super::indicator::Indicator;
use super::lock::{self, Announced, Order};
use super::search::{Quarry, Search, owner_of};
use crate::authoring;
use crate::support::{NodeRef, ToEngine, ToGlam, amount};
use crate::trace::MeleeWeapon;
use crate::world::{Membership, World};

/// Chooses an enemy for a fighter, holds it, marks it and turns the camera toward it.
///
/// Put it under the fighter. Enemies are the living nodes with [CombatVitals] on another team, and the
/// bodies on [member target_mask] that have a [CombatLockPoint] or a hit method.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct LockOnComponent {
    /// Who is locked on to, or null. Set it to lock on to any node, a teammate too, or to one
    /// [CombatLockPoint]. The signals and the indicator then follow in the next tick.
    #[var(get, set)]
    target: PhantomVar<Option<Gd<Node3D>>>,
    /// The target's point that is locked on to, or null if it has none.
    #[var(get, no_set)]
    lock_point: PhantomVar<Option<Gd<CombatLockPoint>>>,
    /// Who locks on. Left empty, it is the nearest ancestor that takes hits or is a physics body, or
    /// else the parent.
    #[export]
    #[var(set)]
    fighter: NodeRef<Node3D>,

    /// Enemies farther than this from the fighter cannot be locked on to, or held.
    #[export_group(name = "Targets")]
    #[export(range = (1.0, 100.0, 0.5, or_greater, suffix = "m"))]
    #[init(val = 20.0)]
    pub max_distance: f32,
    /// The physics layers of enemies without [CombatVitals]. Those with vitals are found on any layer.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    pub target_mask: u32,
    /// The method, with a [CombatHit] as its one argument, that marks an enemy without vitals.
    #[export]
    #[init(val = MeleeWeapon::DEFAULT_HIT_METHOD.into())]
    pub hit_method: StringName,
    /// With no lock, hitting an enemy or being hit by one locks on to it.
    #[export]
    #[init(val = true)]
    pub lock_on_hit: bool,
    /// When the target is lost, the nearest other enemy is taken.
    #[export]
    #[init(val = true)]
    pub retarget: bool,
    /// At 0, [method lock_next] goes by distance. At 1 it goes outward from the centre of the screen.
    #[export(range = (0.0, 1.0, 0.05))]
    pub center_bias: f32,

    /// Enemies behind scenery cannot be locked on to, and are lost after [member sight_grace_time].
    #[export_group(name = "Line of Sight")]
    #[export]
    pub require_line_of_sight: bool,
    /// The physics layers of the scenery that hides enemies.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    pub obstacle_mask: u32,
    /// How long the target may stay hidden before it is lost.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 1.0)]
    pub sight_grace_time: f32,
    /// How far above the fighter's origin it looks from.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = 1.5)]
    pub eye_height: f32,

    /// With no lock, attacks turn toward an enemy this near. 0 turns soft aim off.
    #[export_group(name = "Soft Aim", prefix = "soft_aim_")]
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 4.0)]
    soft_aim_distance: f32,
    /// How far to either side of the attack that enemy may be.
    #[export(range = (0.0, 180.0, 1.0, radians_as_degrees))]
    #[init(val = 60f32.to_radians())]
    soft_aim_angle: f32,

    /// The camera whose screen has the left, right and centre. Left empty, it is the [CombatCamera]
    /// that follows the fighter, or else the current one.
    #[export_group(name = "Camera")]
    #[export]
    pub camera: NodeRef<Camera3D>,
    /// The pivot of a camera of your own, whose -Z is turned toward the target. A [CombatCamera] needs none.
    #[export]
    pub camera_pivot: NodeRef<Node3D>,
    /// How quickly the camera eases toward the target. 0 leaves the camera to the player.
    #[export(range = (0.0, 20.0, 0.1, or_greater, suffix = "/s"))]
    #[init(val = 5.0)]
    turn_rate: f32,
    /// The fastest that the lock turns the camera, in a second.
    #[export(range = (30.0, 1440.0, 1.0, or_greater, radians_as_degrees, suffix = "°/s"))]
    #[init(val = 540f32.to_radians())]
    max_turn_speed: f32,
    /// The camera's pitch follows the target too. While off, it stays the player's.
    #[export]
    track_pitch: bool,
    /// Added to the tracked pitch. Below 0, the camera looks down over the fighter.
    #[export(range = (-60.0, 60.0, 1.0, radians_as_degrees))]
    #[init(val = -12f32.to_radians())]
    pitch_offset: f32,

    /// Marks the target. Turn it off on a fighter that no player controls.
    #[export_group(name = "Indicator", prefix = "indicator_")]
    #[export]
    #[init(val = true)]
    pub indicator_visible: bool,
    /// The colour of the built-in indicator.
    #[export]
    #[init(val = Color::from_rgb(0.55, 1.0, 1.0))]
    pub indicator_color: Color,
    /// The size of the built-in indicator, as a share of the screen's height.
    #[export(range = (0.01, 0.3, 0.005))]
    #[init(val = 0.065)]
    pub indicator_size: f32,
    /// The render layers of the built-in indicator. In split screen, give each player their own.
    #[export(flags_3d_render)]
    #[init(val = 1)]
    pub indicator_layers: u32,

    /// The fighter that is in use.
    pub(super) owner: NodeRef<Node3D>,
    pub(super) state: Lock,
    pub(super) held: Option<Quarry>,
    /// What waits for the next step.
    pub(super) orders: Vec<Order>,
    pub(super) announced: Announced,
    pub(super) indicator: Indicator,
    pub(super) membership: Membership,
    base: Base<Node3D>,
}

#[godot_api]
impl LockOnComponent {
    /// The lock began, moved to another target, or ended. `previous` is also null if it was freed.
    #[signal]
    fn target_changed(previous: Option<Gd<Node3D>>, current: Option<Gd<Node3D>>);
    /// The lock moved to another [CombatLockPoint], or to none.
    #[signal]
    fn lock_point_changed(previous: Option<Gd<CombatLockPoint>>, current: Option<Gd<CombatLockPoint>>);

    /// Locks on to the nearest enemy. Called again, it goes to the next, and round.
    #[func(gd_self)]
    pub fn lock_next(this: Gd<Self>) {
        lock::order(this, Order::Next);
    }

    /// Moves the lock to the next enemy or lock point to the left on the screen, if there is one.
    #[func(gd_self)]
    pub fn lock_left(this: Gd<Self>) {
        lock::order(this, Order::Beside(-1.0));
    }

    /// Moves the lock to the next enemy or lock point to the right on the screen, if there is one.
    #[func(gd_self)]
    pub fn lock_right(this: Gd<Self>) {
        lock::order(this, Order::Beside(1.0));
    }

    /// Ends the lock.
    #[func(gd_self)]
    pub fn unlock(this: Gd<Self>) {
        lock::release(this);
    }

    /// The [member fighter], or the one that locks on while that is empty.
    #[func]
    fn find_fighter(&self) -> Option<Gd<Node3D>> {
        let above = || owner_of(None, &self.base().get_parent()?, &self.hit_method);
        self.fighter.get().or_else(above).or_else(|| Some(self.to_gd().upcast()))
    }

    /// Whether there is a target.
    #[func]
    pub fn is_locked(&self) -> bool {
        self.get_target().is_some()
    }

    /// Where the lock aims, in world space. With no lock, it is the zero vector.
    #[func]
    fn get_aim_position(&self) -> Vector3 {
        self.held.and_then(|held| held.aim()).unwrap_or_default().engine()
    }

    /// The enemy that soft aim picks for an attack in a world direction, or null.
    #[func]
    fn find_soft_target(&self, direction: Vector3) -> Option<Gd<Node3D>> {
        self.soft_target(&*self.membership.world()?, direction.glam())
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        self.held?.target.get()
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node3D>>) {
        // The next step announces it. A handler that freed this node under a setter would crash the engine.
        self.choose(target);
    }

    #[func]
    fn get_lock_point(&self) -> Option<Gd<CombatLockPoint>> {
        self.held?.point.get()
    }

    #[func]
    fn set_fighter(&mut self, fighter: Option<Gd<Node3D>>) {
        self.fighter = fighter.into();
        if let Some(world) = self.membership.world() {
            self.serve(&world, self.find_fighter().into());
        }
    }
}

impl LockOnComponent {
    /// How the lock turns a camera, or `None` if it does not.
    pub(super) fn tracking(&self) -> Option<Tracking> {
        (self.is_locked() && self.turn_rate > 0.0).then(|| Tracking {
            rate: amount(self.turn_rate),
            max_speed: amount(self.max_turn_speed),
            pitch_offset: self.track_pitch.then_some(super::signed(self.pitch_offset)),
        })
    }

    pub(super) fn viewpoint(&self, world: &World) -> Option<Viewpoint> {
        let own = || Some(world.targeting.camera_of(self.owner.id()?)?.upcast());
        let camera = self.camera.in_tree().or_else(own).or_else(|| self.base().get_viewport()?.get_camera_3d());
        let orthogonal = camera.as_ref().is_some_and(|camera| camera.get_projection() == ProjectionType::ORTHOGONAL);
        let frame = camera.map(Gd::upcast).or_else(|| self.owner.in_tree())?.get_global_transform();
        Some(Viewpoint {
            eye: frame.origin.glam(),
            forward: -frame.basis.col_c().glam().normalize_or(Vec3::Z),
            right: frame.basis.col_a().glam().normalize_or(Vec3::X),
            orthogonal,
        })
    }

    pub(super) fn soft_target(&self, world: &World, direction: Vec3) -> Option<Gd<Node3D>> {
        let aim = SoftAim { distance: amount(self.soft_aim_distance), angle: amount(self.soft_aim_angle) };
        let search = Search::new(world, self).filter(|_| aim.distance > 0.0)?;
        let found = search.within(aim.distance);
        let ranked = aim.rank(&found.candidates, search.origin, direction);
        ranked
            .iter()
            .filter_map(|candidate| found.quarry(candidate.mark))
            .find(|quarry| search.sees(quarry))?
            .target
            .get()
    }

    fn serve(&mut self, world: &World, owner: NodeRef<Node3D>) {
        let this = NodeRef::from(&self.to_gd());
        let mut locks = world.targeting.lock_of.borrow_mut();
        if let Some(former) = self.owner.id().filter(|former| locks.get(former) == Some(&this)) {
            locks.remove(&former);
        }
        locks.extend(owner.id().map(|owner| (owner, this)));
        self.owner = owner;
    }
}

#[godot_api]
impl INode3D for LockOnComponent {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        authoring::warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(this.upcast_ref()) {
                    world.targeting.locks.add(&this);
                    self.serve(&world, self.find_fighter().into());
                }
            }
            Node3DNotification::EXIT_TREE => {
                if let Some(world) = self.membership.leave() {
                    let this = self.to_gd();
                    world.targeting.locks.remove(this.instance_id());
                    self.serve(&world, NodeRef::default());
                    self.orders.clear();
                    self.hold(None);
                    self.indicator.withdraw();
                }
            }
            _ => {}
        }
    }
}
