use crate::glue::choices;
use godot::classes::notify::Node3DNotification;
use godot::classes::{AnimationMixer, Shape3D};
use godot::init::is_main_thread;
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use melee_core::movement::Front;
use melee_core::sim::{Hold, Seat, Simulation, Weapon, WeaponTuning};

use super::binding::{find_wielder, mark_jump};
use super::body::CombatCharacterBody;
use super::combat_move::CombatMove;
use super::hit::CombatHit;
use super::hit_window::AttackTraceNotify;
use super::inspector::inspect;
use super::moveset::CombatMoveset;
use super::status::CombatStatus;
use super::warnings::warnings;
use super::weapon_index::touch;
use super::weapon_rigs::WeaponRigs;
use crate::animation::Sockets;
use crate::glue::setters;
use crate::glue::{Handle, NodeRef, ToGlam, amount, may_pause, runs};
use crate::world::Membership;

/// A blade, a fist or anything else that strikes.
///
/// Put it where the weapon is, usually under a `BoneAttachment3D`. It hits what it crosses while one
/// of its [AttackTraceNotify] windows is open.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct MeleeWeapon {
    /// While off, the weapon touches nothing.
    #[export]
    #[init(val = true)]
    #[var(set)]
    pub enabled: bool,
    /// Multiplies the damage of every hit.
    #[export(range = (0.0, 4.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    #[var(set)]
    pub damage_scale: f32,

    /// The moves that [method attack] plays, and that a [CombatCharacterBody] uses with this weapon in hand.
    #[export]
    #[var(set)]
    pub moveset: Option<Gd<CombatMoveset>>,
    /// Multiplies the speed of every attack.
    #[export(range = (0.05, 4.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    #[var(set)]
    pub speed_scale: f32,

    /// Where the blade starts. Left empty, it starts at this node.
    #[export_group(name = "Blade")]
    #[export]
    #[var(set)]
    pub blade_base: NodeRef<Node3D>,
    /// Where the blade ends.
    #[export]
    #[var(set)]
    pub blade_tip: NodeRef<Node3D>,
    /// Half the blade's thickness, in world metres whatever the rig's scale.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "m"))]
    #[init(val = 0.03)]
    #[var(set)]
    pub blade_radius: f32,
    /// A convex shape, such as a hammer's head, for windows in Weapon Shape mode. Its size is in
    /// world metres whatever the rig's scale.
    #[export]
    pub shape: Option<Gd<Shape3D>>,
    /// Where that shape sits on this node.
    #[export]
    #[var(set)]
    pub shape_transform: Transform3D,

    /// Splits the damage among types, by weight, as in `{"slash": 3, "fire": 1}`. A window's own take its place.
    #[export_group(name = "Damage")]
    #[export]
    pub damage_types: VarDictionary,
    /// What each hit that hurts builds up, besides the window's own.
    #[export]
    pub statuses: Array<Option<Gd<CombatStatus>>>,
    /// The share of its hits that are critical.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    pub critical_chance: f32,
    /// Multiplies the damage of those.
    #[export(range = (1.0, 5.0, 0.05, or_greater))]
    #[init(val = 2.0)]
    #[var(set)]
    pub critical_scale: f32,
    /// The same seed makes the same hits critical. At 0 it is taken from where the first hit lands.
    #[export]
    #[var(set)]
    pub critical_seed: i64,

    /// The physics layers of what the weapon hits.
    #[export_group(name = "Targets")]
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    #[var(set)]
    pub target_mask: u32,
    /// The physics layers of the scenery that shields targets.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    #[var(set)]
    pub obstacle_mask: u32,
    /// Meeting an obstacle steeper than 45° ends the window.
    #[export]
    #[var(set)]
    pub bounce_off_walls: bool,
    /// If two swinging weapons that both have this cross, they clash.
    #[export]
    #[var(set)]
    pub can_clash: bool,
    /// In a clash the heavier swings on, and the other recoils. With equal weights both do.
    #[export(range = (0.0, 10.0, 0.1, or_greater))]
    #[init(val = 1.0)]
    #[var(set)]
    pub clash_weight: f32,
    /// How much thicker it is for other blades than for targets, so that a near miss clashes too.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "m"))]
    #[var(set)]
    pub clash_margin: f32,
    /// Whether the weapon hurts the wielder's own team.
    #[export]
    #[var(set)]
    pub friendly_fire: bool,
    /// The method, with a [CombatHit] as its one argument, that is called on a target without vitals.
    #[export]
    #[init(val = MeleeWeapon::DEFAULT_HIT_METHOD.into())]
    #[var(set)]
    pub hit_method: StringName,

    /// Who holds the weapon or has launched it, and is never hit by it. Left empty, it is the nearest ancestor that is
    /// a physics body or takes hits.
    #[export_group(name = "Wielder")]
    #[export]
    #[var(set)]
    pub wielder: NodeRef<Node3D>,
    /// The player or tree that plays the attack clips. Left empty, all under the wielder are watched.
    #[export]
    #[var(set)]
    pub animation_mixer: NodeRef<AnimationMixer>,
    /// The way that the wielder faces, for cones and volumes. Auto follows a [CombatCharacterBody], and is
    /// otherwise -Z.
    #[export(enum = (Auto, MinusZ, PlusZ))]
    #[var(get, set)]
    pub wielder_front: MeleeWeaponFront,
    /// A sudden move that is this much faster than the wielder's or the projectile's own motion is a teleport, and
    /// nothing is hit along it.
    #[export(range = (1.0, 100.0, 1.0, or_greater, suffix = "m/s"))]
    #[init(val = 30.0)]
    #[var(set)]
    pub teleport_speed: f32,

    /// Where its meshes show while its fighter has put it away, such as a node on the hip. Left empty, nothing does.
    #[export_group(name = "Carrying")]
    #[export]
    #[var(set)]
    pub sheath: NodeRef<Node3D>,
    /// Its fighter does not take it in hand until it draws it. That needs a [member sheath] or a clip to draw it.
    #[export]
    pub starts_sheathed: bool,
    /// A node, such as a torch or a shield in the other hand, that shows only while this weapon is in hand.
    #[export]
    #[var(set)]
    pub off_hand: NodeRef<Node3D>,
    /// The clip in which its fighter draws it, walking or not. Left empty, that takes no time.
    #[export]
    #[var(set)]
    pub draw_animation: StringName,
    /// The clip in which its fighter puts it away.
    #[export]
    #[var(set)]
    pub sheathe_animation: StringName,
    /// The share of either clip at which the hand takes or leaves it.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 0.5)]
    #[var(set)]
    pub grip_time: f32,

    /// Where the weapon sits in a fighter's hand once it is picked up.
    #[export_group(name = "Loot")]
    #[export]
    pub grip_transform: Transform3D,
    /// Calls [method roll] when the weapon first enters a running game.
    #[export]
    pub roll_on_spawn: bool,
    /// The least and the most [member damage_scale] that a roll gives.
    #[export]
    #[init(val = Vector2::ONE)]
    pub damage_scale_range: Vector2,
    /// The least and the most [member speed_scale] that a roll gives.
    #[export]
    #[init(val = Vector2::ONE)]
    pub speed_scale_range: Vector2,

    /// Draws each sweep and impact in the running game, and says why a touched target was not hurt.
    #[export_group(name = "Debug")]
    #[export]
    #[var(set)]
    pub debug_draw: bool,

    /// With a controller of your own, set this while a direction is held. The wielder then walks off
    /// without the recovery.
    #[var(set)]
    pub wants_to_move: bool,

    /// Its wielder has another weapon in hand.
    stowed: bool,
    /// What shows in its sheath.
    pub(super) sheathed: NodeRef<Node3D>,
    /// Who was last found to hold it.
    pub(super) holder: NodeRef<Node3D>,
    pub(super) hold: Hold,
    /// A script has put it in its wielder's hand.
    pub(super) named: bool,
    pub(super) was_attached: bool,
    pub(super) reaches: std::cell::RefCell<super::reach::Reaches>,
    pub(super) seat: Seat<Weapon>,
    pub membership: Membership,
    base: Base<Node3D>,
}

choices! {
    MeleeWeapon.Front for wielder_front {
        /// The wielder faces as its body says, or else -Z.
        FRONT_AUTO = Front::AUTO,
        /// The wielder faces -Z, as Godot's own nodes do.
        FRONT_MINUS_Z = Front::MinusZ as i32,
        /// The wielder faces +Z, as most imported models do.
        FRONT_PLUS_Z = Front::PlusZ as i32,
    }
}

#[godot_api]
impl MeleeWeapon {
    /// It crossed another swinging weapon, which is the hit's `collider`. That one's wielder is its `target`.
    #[signal]
    fn clashed(hit: Gd<CombatHit>);
    /// The weapon met a target or its guard. The outcome says which.
    #[signal]
    fn hit_landed(hit: Gd<CombatHit>);
    /// The blade or the weapon's shape met scenery.
    #[signal]
    fn obstacle_hit(hit: Gd<CombatHit>);

    /// One of the weapon's windows opened.
    #[signal]
    fn window_began(window: Gd<AttackTraceNotify>);
    /// An attack of the [member moveset] began.
    #[signal]
    fn attack_started(combat_move: Gd<CombatMove>);
    /// The attack phase ended with nothing to follow it, and the recovery plays.
    #[signal]
    fn recovery_started(combat_move: Gd<CombatMove>);
    /// An attack ended, for whatever reason. It comes once after each [signal attack_started].
    #[signal]
    fn attack_finished();
    /// [method is_movement_locked] changed.
    #[signal]
    fn movement_lock_changed(locked: bool);

    /// Says that the weapon's move in this tick is a jump and no swing. Call it after seeking a mixer that you advance by
    /// hand, or after a teleport that is too short to be told from a step.
    #[func(gd_self)]
    fn reset_trace(this: Gd<Self>) {
        this.bind().reset();
        let world = this.bind().membership.world();
        world.inspect(|world| mark_jump(world, &this));
    }

    #[func]
    fn set_enabled(&mut self, value: bool) {
        if std::mem::replace(&mut self.enabled, value) != value {
            self.rest();
        }
    }

    #[func]
    fn set_wielder(&mut self, value: Option<Gd<Node3D>>) {
        self.wielder = value.into();
        touch(&self.membership, self.base().id());
        if let Some(world) = self.membership.world() {
            self.take_up(&world);
        }
    }

    #[func]
    fn set_animation_mixer(&mut self, value: Option<Gd<AnimationMixer>>) {
        self.animation_mixer = value.into();
        touch(&self.membership, self.base().id());
    }

    /// The [member wielder], or the one that is used while that is empty. It may be null.
    #[func]
    pub fn find_wielder(&self) -> Option<Gd<Node3D>> {
        self.wielder.get().or_else(|| find_wielder(&self.to_gd().upcast(), &self.hit_method))
    }
}

setters! {
    MeleeWeapon,
    push:
        can_clash: bool, clash_weight: f32, clash_margin: f32, critical_chance: f32, critical_scale: f32, critical_seed: i64,
        damage_scale: f32, moveset: Option<Gd<CombatMoveset>>, speed_scale: f32, blade_base: Option<Gd<Node3D>>,
        blade_tip: Option<Gd<Node3D>>, blade_radius: f32, shape_transform: Transform3D, target_mask: u32,
        obstacle_mask: u32, bounce_off_walls: bool, friendly_fire: bool, hit_method: StringName, wielder_front: MeleeWeaponFront,
        teleport_speed: f32, debug_draw: bool, wants_to_move: bool;
    rearm:
        sheath: Option<Gd<Node3D>>, off_hand: Option<Gd<Node3D>>, draw_animation: StringName,
        sheathe_animation: StringName, grip_time: f32;
}

impl MeleeWeapon {
    pub const DEFAULT_HIT_METHOD: &str = "take_hit";

    pub fn tuning(&self) -> WeaponTuning {
        WeaponTuning {
            damage_scale: amount(self.damage_scale),
            speed_scale: amount(self.speed_scale),
            critical_chance: amount(self.critical_chance),
            critical_scale: amount(self.critical_scale),
            critical_seed: self.critical_seed as u64,
            blade_radius: amount(self.blade_radius),
            shape_frame: self.shape_transform.glam(),
            target_mask: self.target_mask,
            obstacle_mask: self.obstacle_mask,
            bounces: self.bounce_off_walls,
            can_clash: self.can_clash,
            clash_weight: amount(self.clash_weight),
            clash_margin: amount(self.clash_margin).min(100.0),
            friendly_fire: self.friendly_fire,
            front: Front::of(self.wielder_front.0),
            teleport_speed: amount(self.teleport_speed),
            debug_draw: self.debug_draw,
            wants_to_move: self.wants_to_move,
        }
    }

    pub fn sockets(&self) -> Sockets {
        let wielder = if self.is_carried() { self.holder() } else { NodeRef::default() };
        Sockets { weapon: NodeRef::of(self.base().id()), wielder, base: self.blade_base, tip: self.blade_tip }
    }

    pub(super) fn push(&self) {
        let is_seated = self.seat.edit_fight(|sim, id| {
            sim.local.target_layers |= self.target_mask;
            let Some(Weapon { setup, .. }) = sim.weapons.get_mut(&id) else { return };
            (setup.tuning, setup.live, setup.running) = (self.tuning(), self.is_live(), runs(&self.base()));
            setup.handling = self.handling().map(Box::new);
        });
        if let Some(world) = is_seated.filter(|()| is_main_thread()).and_then(|()| self.membership.world()) {
            world.part::<WeaponRigs>().set_up(&world, self);
        }
    }

    fn rearm(&self) {
        self.push();
        touch(&self.membership, self.base().id());
    }

    fn reset(&self) {
        self.seat.edit(|weapon| weapon.resets = weapon.resets.wrapping_add(1));
    }

    /// It may be going into a pool, or coming out of one.
    fn rest(&mut self) {
        self.push();
        self.seat.edit_fight(Simulation::rest_weapon);
        self.note_launch();
    }

    /// Whether it can hurt anyone.
    pub fn is_live(&self) -> bool {
        self.enabled && !self.stowed
    }

    /// Returns whether that is a change.
    pub fn stow(&mut self, stowed: bool) -> bool {
        let changed = std::mem::replace(&mut self.stowed, stowed) != stowed;
        changed.then(|| self.push()).is_some()
    }

    /// The front that it names, or else that of the body that carries it.
    pub(super) fn front(&self) -> Front {
        self.front_on(self.body().filter(|_| self.is_carried())).unwrap_or_default()
    }

    pub(super) fn front_on(&self, body: Option<Gd<CombatCharacterBody>>) -> Option<Front> {
        Front::of(self.wielder_front.0).or_else(|| Some(body?.bind().resolved_front()))
    }

    /// The [`Self::holder`], if that is a body.
    pub fn body(&self) -> Option<Gd<CombatCharacterBody>> {
        self.holder().get()?.recast()
    }

    /// The wielder as of this tick. The editor has no ticks, so there it is looked for.
    pub fn holder(&self) -> NodeRef<Node3D> {
        let in_editor = || godot::classes::Engine::singleton().is_editor_hint().then(|| self.find_wielder().into());
        self.holder.id().map(|_| self.holder).or_else(in_editor).unwrap_or_default()
    }
}

#[godot_api]
impl INode3D for MeleeWeapon {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
        // A copy's own fighter decides whether it is stowed.
        if self.stowed && property.property_name == "visible" {
            property.usage = PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::STORAGE.ord());
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                let Some(world) = self.membership.join(&this) else { return };
                if self.roll_on_spawn {
                    self.roll(-1);
                }
                self.seat.join(&world.fight, this.id());
                self.take_up(&world);
            }
            Node3DNotification::EXIT_TREE => {
                if let Some(world) = self.membership.leave() {
                    self.seat.leave();
                    self.put_down(&world);
                    world.part::<WeaponRigs>().remove(self.base().id());
                    self.named = false;
                    self.empty_sheath();
                }
            }
            Node3DNotification::VISIBILITY_CHANGED => self.rest(),
            Node3DNotification::RESET_PHYSICS_INTERPOLATION => self.reset(),
            _ if may_pause(what) => self.rest(),
            _ => {}
        }
    }
}
