use std::cell::Cell;
use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::classes::{AnimationMixer, Shape3D};
use godot::prelude::*;
use godot::register::info::{PropertyInfo, PropertyUsageFlags};
use melee_core::movement::Front;

use super::AttackTraceNotify;
use super::armoury::touch;
use super::binding;
use super::hold::{Hold, Launch};
use crate::authoring;
use crate::combo::{CombatMove, CombatMoveset};
use crate::defence::CombatHit;
use crate::movement::CombatCharacterBody;
use crate::support::{Complaint, NodeRef, Recast};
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
    pub damage_scale: f32,

    /// The moves that [method attack] plays, and that a [CombatCharacterBody] uses with this weapon in hand.
    #[export]
    pub moveset: Option<Gd<CombatMoveset>>,
    /// Multiplies the speed of every attack.
    #[export(range = (0.05, 4.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    pub speed_scale: f32,

    /// Where the blade starts. Left empty, it starts at this node.
    #[export_group(name = "Blade")]
    #[export]
    pub blade_base: NodeRef<Node3D>,
    /// Where the blade ends.
    #[export]
    pub blade_tip: NodeRef<Node3D>,
    /// Half the blade's thickness, in world metres whatever the rig's scale.
    #[export(range = (0.0, 0.5, 0.001, or_greater, suffix = "m"))]
    #[init(val = 0.03)]
    pub blade_radius: f32,
    /// A convex shape, such as a hammer's head, for windows in Weapon Shape mode. Its size is in
    /// world metres whatever the rig's scale.
    #[export]
    pub shape: Option<Gd<Shape3D>>,
    /// Where that shape sits on this node.
    #[export]
    pub shape_transform: Transform3D,

    /// The physics layers of what the weapon hits.
    #[export_group(name = "Targets")]
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    #[var(set)]
    pub target_mask: u32,
    /// The physics layers of the scenery that shields targets.
    #[export(flags_3d_physics)]
    #[init(val = 1)]
    pub obstacle_mask: u32,
    /// Meeting an obstacle steeper than 45° ends the window.
    #[export]
    pub bounce_off_walls: bool,
    /// Whether the weapon hurts the wielder's own team.
    #[export]
    pub friendly_fire: bool,
    /// The method, with a [CombatHit] as its one argument, that is called on a target without vitals.
    #[export]
    #[init(val = MeleeWeapon::DEFAULT_HIT_METHOD.into())]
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
    pub wielder_front: i32,
    /// A sudden move that is this much faster than the wielder's or the projectile's own motion is a teleport, and
    /// nothing is hit along it.
    #[export(range = (1.0, 100.0, 1.0, or_greater, suffix = "m/s"))]
    #[init(val = 30.0)]
    pub teleport_speed: f32,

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
    pub debug_draw: bool,

    /// With a controller of your own, set this while a direction is held. The wielder then walks off
    /// without the recovery.
    #[var]
    pub wants_to_move: bool,

    /// Its wielder has another weapon in hand.
    stowed: bool,
    /// Whether it is neither off nor stowed, for its windows.
    #[init(val = Rc::new(Cell::new(true)))]
    pub(super) live: Rc<Cell<bool>>,
    /// Who was last found to hold it.
    pub(super) holder: NodeRef<Node3D>,
    pub(super) hold: Hold,
    /// A script has put it in its wielder's hand.
    pub(super) named: bool,
    pub(super) was_attached: bool,
    pub(super) launch: Cell<Option<Launch>>,
    /// Counts the times that it was hidden, shown, paused or switched off.
    pub(super) rests: u32,
    /// Counts the jumps that are not swings.
    pub(super) resets: u32,
    /// It entered the tree after this tick began, and may not be in place yet.
    pub(super) fresh: bool,
    pub(super) reaches: std::cell::RefCell<super::reach::Reaches>,
    pub complaint: Complaint,
    pub membership: Membership,
    base: Base<Node3D>,
}

#[godot_api]
impl MeleeWeapon {
    /// The wielder faces as its body says, or else -Z.
    #[constant]
    const FRONT_AUTO: i32 = Front::AUTO;
    /// The wielder faces -Z, as Godot's own nodes do.
    #[constant]
    const FRONT_MINUS_Z: i32 = Front::MinusZ as i32;
    /// The wielder faces +Z, as most imported models do.
    #[constant]
    const FRONT_PLUS_Z: i32 = Front::PlusZ as i32;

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
    fn reset_trace(mut this: Gd<Self>) {
        this.bind_mut().resets += 1;
        let world = this.bind().membership.world();
        if let Some(world) = world {
            binding::mark_jump(&world, &this);
        }
    }

    #[func]
    fn set_enabled(&mut self, value: bool) {
        if std::mem::replace(&mut self.enabled, value) != value {
            self.rest();
        }
        self.stow(self.stowed);
    }

    #[func]
    fn set_wielder(&mut self, value: Option<Gd<Node3D>>) {
        self.wielder = value.into();
        touch(&self.membership, self.base().instance_id());
        if let Some(world) = self.membership.world() {
            world.traces.armoury.borrow_mut().take_up(self);
        }
    }

    #[func]
    fn set_target_mask(&mut self, value: u32) {
        self.target_mask = value;
        self.membership.world().inspect(|world| world.traces.note_targets(value));
    }

    #[func]
    fn set_animation_mixer(&mut self, value: Option<Gd<AnimationMixer>>) {
        self.animation_mixer = value.into();
        touch(&self.membership, self.base().instance_id());
    }

    /// The [member wielder], or the one that is used while that is empty. It may be null.
    #[func]
    pub fn find_wielder(&self) -> Option<Gd<Node3D>> {
        self.wielder.get().or_else(|| binding::find_wielder(&self.to_gd().upcast(), &self.hit_method))
    }
}

impl MeleeWeapon {
    pub const DEFAULT_HIT_METHOD: &str = "take_hit";

    /// It may be going into a pool, or coming out of one.
    fn rest(&mut self) {
        self.rests = self.rests.wrapping_add(1);
        self.note_launch();
    }

    /// Whether it can hurt anyone.
    pub fn is_live(&self) -> bool {
        self.live.get()
    }

    pub fn live_moveset(&self) -> Option<Gd<CombatMoveset>> {
        self.moveset.clone().filter(|_| self.is_live())
    }

    pub fn is_stowed(&self) -> bool {
        self.stowed
    }

    /// Returns whether that is a change.
    pub fn stow(&mut self, stowed: bool) -> bool {
        self.live.set(self.enabled && !stowed);
        std::mem::replace(&mut self.stowed, stowed) != stowed
    }

    /// The front that it names, or else that of the body that wields it.
    pub fn front_on(&self, body: Option<Gd<CombatCharacterBody>>) -> Option<Front> {
        Front::of(self.wielder_front).or_else(|| Some(body?.bind().resolved_front()))
    }

    pub(super) fn front(&self) -> Front {
        self.front_on(self.body().filter(|_| self.is_carried())).unwrap_or_default()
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
        authoring::warnings(self.to_gd())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        authoring::inspect(&self.base(), property);
        // A copy's own fighter decides whether it is stowed.
        if self.stowed && property.property_name == "visible" {
            property.usage = PropertyUsageFlags::from_ord(property.usage.ord() & !PropertyUsageFlags::STORAGE.ord());
        }
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(this.upcast_ref()) {
                    self.resets += 1;
                    self.fresh = true;
                    if self.roll_on_spawn {
                        self.roll(-1);
                    }
                    world.traces.weapons.add(&this);
                    world.traces.note_targets(self.target_mask);
                    world.traces.fresh.borrow_mut().push((&this).into());
                    world.traces.armoury.borrow_mut().take_up(self);
                }
            }
            Node3DNotification::EXIT_TREE => {
                if let Some(world) = self.membership.leave() {
                    let id = self.base().instance_id();
                    let fighter = world.fighters.get(self.holder().id().or(Some(id)));
                    fighter.inspect(|fighter| fighter.borrow_mut().lose(id));
                    world.traces.weapons.remove(id);
                    world.traces.armoury.borrow_mut().put_down(self);
                    self.named = false;
                }
            }
            Node3DNotification::VISIBILITY_CHANGED | Node3DNotification::PAUSED | Node3DNotification::UNPAUSED => {
                self.rest()
            }
            Node3DNotification::RESET_PHYSICS_INTERPOLATION => self.resets += 1,
            _ => {}
        }
    }
}
