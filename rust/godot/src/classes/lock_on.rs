use glam::Vec3;
use godot::classes::notify::Node3DNotification;
use godot::classes::{Camera3D, CollisionShape3D};
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::lock::SoftAim;
use melee_core::sim::Claim;
use melee_core::sim::{Intent, LockOrder, LockState, LockTarget, LockTuning, Seat};
use melee_core::view::Tracking;

use super::indicator::Indicator;
use super::lock_point::{CombatLockPoint, in_order, points_under};
use super::receiver::owner_of;
use super::warnings::warnings;
use super::weapon::MeleeWeapon;
use crate::glue::setters;
use crate::glue::{
    Clock, Handle, NodeRef, ToEngine, ToGlam, amount, descendants, in_tree, look_up, may_pause, runs, signed,
};
use crate::physics::is_physics_busy;
use crate::world::Membership;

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
    #[var(set)]
    pub max_distance: f32,
    /// The physics layers of enemies without [CombatVitals]. Those with vitals are found on any layer.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    #[var(set)]
    pub target_mask: u32,
    /// The method, with a [CombatHit] as its one argument, that marks an enemy without vitals.
    #[export]
    #[init(val = MeleeWeapon::DEFAULT_HIT_METHOD.into())]
    pub hit_method: StringName,
    /// With no lock, hitting an enemy or being hit by one locks on to it.
    #[export]
    #[init(val = true)]
    #[var(set)]
    pub lock_on_hit: bool,
    /// When the target is lost, the nearest other enemy is taken.
    #[export]
    #[init(val = true)]
    #[var(set)]
    pub retarget: bool,
    /// At 0, [method lock_next] goes by distance. At 1 it goes outward from the centre of the screen.
    #[export(range = (0.0, 1.0, 0.05))]
    #[var(set)]
    pub center_bias: f32,

    /// Enemies behind scenery cannot be locked on to, and are lost after [member sight_grace_time].
    #[export_group(name = "Line of Sight")]
    #[export]
    #[var(set)]
    pub require_line_of_sight: bool,
    /// The physics layers of the scenery that hides enemies.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    #[var(set)]
    pub obstacle_mask: u32,
    /// How long the target may stay hidden before it is lost.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 1.0)]
    #[var(set)]
    pub sight_grace_time: f32,
    /// How far above the fighter's origin it looks from.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = 1.5)]
    #[var(set)]
    pub eye_height: f32,

    /// With no lock, attacks turn toward an enemy this near. 0 turns soft aim off.
    #[export_group(name = "Soft Aim", prefix = "soft_aim_")]
    #[export(range = (0.0, 10.0, 0.1, or_greater, suffix = "m"))]
    #[init(val = 4.0)]
    #[var(set)]
    soft_aim_distance: f32,
    /// How far to either side of the attack that enemy may be.
    #[export(range = (0.0, 180.0, 1.0, radians_as_degrees))]
    #[init(val = 60f32.to_radians())]
    #[var(set)]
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

    pub seat: Seat<LockState>,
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
        Self::order(this, LockOrder::Next);
    }

    /// Moves the lock to the next enemy or lock point to the left on the screen, if there is one.
    #[func(gd_self)]
    pub fn lock_left(this: Gd<Self>) {
        Self::order(this, LockOrder::Beside(-1.0));
    }

    /// Moves the lock to the next enemy or lock point to the right on the screen, if there is one.
    #[func(gd_self)]
    pub fn lock_right(this: Gd<Self>) {
        Self::order(this, LockOrder::Beside(1.0));
    }

    /// Ends the lock.
    #[func(gd_self)]
    pub fn unlock(this: Gd<Self>) {
        this.bind().choose(None);
        let world = this.bind().membership.world();
        world.inspect(|world| world.arena().announce_lock(this.id()));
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
        self.aim(Clock::Tick).unwrap_or_default().engine()
    }

    /// The enemy that soft aim picks for an attack in a world direction, or null.
    #[func]
    fn find_soft_target(&self, direction: Vector3) -> Option<Gd<Node3D>> {
        let world = self.membership.world()?;
        look_up(self.seat.read_fight(|sim, id| sim.soft_target(id, direction.glam(), false, &*world))?)
    }

    #[func]
    fn get_target(&self) -> Option<Gd<Node3D>> {
        look_up(self.held()?.target)
    }

    #[func]
    fn set_target(&mut self, target: Option<Gd<Node3D>>) {
        // The next step announces it. A handler that freed this node under a setter would crash the engine.
        self.choose(target);
    }

    #[func]
    fn get_lock_point(&self) -> Option<Gd<CombatLockPoint>> {
        look_up(self.held()?.point?)
    }

    #[func]
    fn set_fighter(&mut self, fighter: Option<Gd<Node3D>>) {
        self.fighter = fighter.into();
        self.serve();
    }
}

setters! {
    LockOnComponent,
    push:
        max_distance: f32, target_mask: u32, lock_on_hit: bool, retarget: bool, center_bias: f32,
        require_line_of_sight: bool, obstacle_mask: u32, sight_grace_time: f32, eye_height: f32,
        soft_aim_distance: f32, soft_aim_angle: f32;
}

impl LockOnComponent {
    /// How the lock turns a camera, or `None` if it does not.
    pub fn tracking(&self) -> Option<Tracking> {
        (self.is_locked() && self.turn_rate > 0.0).then(|| Tracking {
            rate: amount(self.turn_rate),
            max_speed: amount(self.max_turn_speed),
            pitch_offset: self.track_pitch.then_some(signed(self.pitch_offset)),
        })
    }

    pub fn held(&self) -> Option<LockTarget> {
        self.seat.read(|lock| lock.held)
    }

    pub fn aim(&self, clock: Clock) -> Option<Vec3> {
        self.held()?.aim_by(|node| Some(clock.position(in_tree(node)?)))
    }

    /// Carries an order out now, or in the next step if physics is busy on its own thread.
    fn order(this: Gd<Self>, order: LockOrder) {
        let Some(world) = this.bind().membership.world() else { return };
        if is_physics_busy() {
            this.bind().seat.edit(|lock| lock.orders.push(order))
        } else {
            world.arena().order_lock(this.id(), order)
        }
    }

    /// Locks on to what a script chose: a target, one of its points, or nothing.
    fn choose(&self, node: Option<Gd<Node3D>>) {
        let chosen = node.and_then(|node| {
            let (target, points) = match node.recast::<CombatLockPoint>() {
                Some(point) => (owner_of(None, &point.get_parent()?, &self.hit_method)?, vec![point]),
                None => (node.clone(), points_under(&node, &self.hit_method)),
            };
            Some(LockTarget::all(target.id(), Claim::Script, in_order(points)).first()?.anchored(middle_of))
        });
        if self.seat.edit_fight(|sim, id| sim.order(id, Intent::Lock(chosen))).is_none() {
            self.seat.edit(|lock| lock.choose(chosen));
        }
    }

    fn serve(&self) {
        let fighter = self.seat.is_taken().then(|| self.find_fighter()).flatten().map(|fighter| fighter.id());
        self.seat.edit_fight(|sim, id| sim.serve(id, fighter));
    }

    fn push(&self) {
        let tuning = LockTuning {
            max_distance: amount(self.max_distance),
            target_mask: self.target_mask,
            locks_on_hit: self.lock_on_hit,
            retargets: self.retarget,
            centre_bias: amount(self.center_bias).min(1.0),
            needs_sight: self.require_line_of_sight,
            obstacle_mask: self.obstacle_mask,
            sight_grace: amount(self.sight_grace_time),
            eye_height: amount(self.eye_height),
            soft_aim: SoftAim { distance: amount(self.soft_aim_distance), angle: amount(self.soft_aim_angle) },
        };
        self.seat.edit(|LockState { setup, .. }| (setup.tuning, setup.running) = (tuning, runs(&self.base())));
    }
}

/// The first collision shape under a target.
pub fn middle_of(target: Id) -> Option<Id> {
    Some(descendants::<CollisionShape3D>(&*look_up::<Node>(target)?).first()?.id())
}

#[godot_api]
impl INode3D for LockOnComponent {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                self.push();
                self.membership.join(&this).inspect(|world| self.seat.join(&world.fight, this.id()));
                self.serve();
            }
            Node3DNotification::EXIT_TREE if self.membership.leave().is_some() => {
                self.seat.leave();
                self.indicator.withdraw();
            }
            _ if may_pause(what) => self.push(),
            _ => {}
        }
    }
}
