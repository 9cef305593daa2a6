use std::cell::RefCell;

use crate::glue::choices;
use crate::glue::report;
use crate::glue::setters;
use godot::classes::Shape3D;
use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::defence::Blow;
use melee_core::sim::{Cone, Seat, TraceMode, WindowState, WindowTuning};
use melee_core::trace::Span;

use super::binding::Binding;
use super::combat_move::CombatMove;
use super::inspector::inspect;
use super::reaction::CombatReaction;
use super::status::CombatStatus;
use super::warnings::warnings;
use super::weapon::MeleeWeapon;
use super::weapon_index::touch;
use crate::glue::{Handle, NodeRef, ToGlam, amount, ancestors, emit, in_tree, is_put_off, may_pause, name_of, runs};
use crate::world::Membership;

/// One hit window: when a weapon hurts, with what shape, and how much.
///
/// Make it a child of its weapon, or put it anywhere under the wielder to serve whichever weapons
/// are held. It follows a clip, or with no clip is opened and closed from a script.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct AttackTraceNotify {
    /// The clip that the window lies on, as the mixer names it. Leave it empty to use [method open].
    #[export]
    #[var(set)]
    pub animation: StringName,
    /// When the window opens, in clip seconds before any speed.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    pub start_time: f64,
    /// When the window closes, in clip seconds before any speed.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    #[init(val = 0.2)]
    #[var(set)]
    pub end_time: f64,
    /// Cuts the window into this many equal strikes, each of which can hit a target once.
    #[export(range = (1.0, 64.0))]
    #[init(val = 1)]
    #[var(set)]
    pub hit_count: i64,
    /// What hurts: the weapon's blade, the weapon's shape, a shape placed on the wielder, or a cone
    /// in front of the wielder.
    #[export(enum = (Blade, WeaponShape, Volume, Cone))]
    #[var(get, set)]
    pub mode: AttackTraceNotifyMode,
    /// The one weapon that this window is for. Left empty, it is the weapon above this node, or
    /// else all that the wielder holds.
    #[export]
    #[var(set)]
    pub weapon: NodeRef<MeleeWeapon>,

    /// The name of the one move that this window is for. Left empty, it opens whenever its clip plays.
    #[export]
    #[var(set = set_move, rename = move)]
    pub move_name: StringName,

    /// Health that each hit takes, before the weapon's and the hurtbox's factors.
    #[export_group(name = "Hit")]
    #[export(range = (0.0, 100.0, 0.1, or_greater))]
    #[init(val = 10.0)]
    #[var(set)]
    pub damage: f32,
    /// How hard each hit pushes: metres a second for a fighter, an impulse for a rigid body.
    #[export(range = (0.0, 20.0, 0.1, or_greater))]
    #[var(set)]
    pub knockback: f32,
    /// What each hit makes a fighter do. Left empty, its damage decides between a flinch and a knockback.
    #[export]
    pub reaction: Option<Gd<CombatReaction>>,
    /// Poise that each hit takes, and posture that it fills.
    #[export(range = (0.0, 100.0, 0.1, or_greater))]
    #[init(val = 10.0)]
    #[var(set)]
    pub poise_damage: f32,
    /// Labels of your own that each hit carries.
    #[export]
    pub tags: PackedStringArray,

    /// A guard does not stop it, though a parry does.
    #[export]
    #[var(set)]
    pub unblockable: bool,
    /// A parry only blocks it.
    #[export]
    #[var(set)]
    pub unparryable: bool,
    /// It hurts through a dodge.
    #[export]
    #[var(set)]
    pub undodgeable: bool,

    /// Splits the damage among types, by weight, as in `{"slash": 3, "fire": 1}`. Left empty, they are the weapon's.
    #[export_subgroup(name = "Types and Statuses")]
    #[export]
    pub damage_types: VarDictionary,
    /// What each hit that hurts builds up, besides the weapon's own.
    #[export]
    pub statuses: Array<Option<Gd<CombatStatus>>>,

    /// The convex shape of a volume, in world metres.
    #[export_group(name = "Volume")]
    #[export]
    pub shape: Option<Gd<Shape3D>>,
    /// Where the volume sits on the wielder, with -Z as the front. With no wielder above it, it
    /// sits on the weapon.
    #[export]
    #[var(set)]
    pub shape_transform: Transform3D,
    /// Multiplies the volume's size. Tween it for a shockwave.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    #[var(set)]
    pub shape_scale: f32,

    /// The cone's full angle, from edge to edge.
    #[export_group(name = "Cone", prefix = "cone_")]
    #[export(range = (0.0, 360.0, 1.0, degrees))]
    #[init(val = 90.0)]
    #[var(set)]
    pub cone_angle_degrees: f32,
    /// How far the cone reaches from the wielder.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 2.0)]
    #[var(set)]
    pub cone_distance: f32,
    /// The cone's full height.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 2.0)]
    #[var(set)]
    pub cone_height: f32,
    /// How far the cone's middle is above the wielder's origin.
    #[export(range = (-2.0, 5.0, 0.01, or_greater, or_less, suffix = "m"))]
    #[init(val = 1.0)]
    #[var(set)]
    pub cone_elevation: f32,

    /// Opens the window whenever it enters the tree, as for a projectile or a trap.
    #[export_group(name = "Without a Clip")]
    #[export]
    #[var(set)]
    pub auto_open: bool,
    /// A window opened by hand hits a target again this long after its last hit on it. At 0 it hits
    /// each target once.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
    #[var(set)]
    pub repeat_interval: f64,

    pub(super) binding: RefCell<Binding>,
    pub(super) seat: Seat<WindowState>,
    pub(super) membership: Membership,
    base: Base<Node>,
}

choices! {
    AttackTraceNotify.Mode for mode {
        /// A capsule between the weapon's two sockets.
        MODE_BLADE = TraceMode::Blade as i32,
        /// The weapon's [member MeleeWeapon.shape].
        MODE_WEAPON_SHAPE = TraceMode::WeaponShape as i32,
        /// This window's [member shape], placed on the wielder.
        MODE_VOLUME = TraceMode::Volume as i32,
        /// A slice of a cylinder around the wielder's facing.
        MODE_CONE = TraceMode::Cone as i32,
    }
}

#[godot_api]
impl AttackTraceNotify {
    /// The window opened.
    #[signal]
    fn began();
    /// The window was swept for one tick.
    #[signal]
    fn ticked();
    /// The window closed, for whatever reason. It comes once after each [signal began].
    #[signal]
    fn ended();

    /// Opens the window until [method close]. It does nothing while the window is open.
    #[func(gd_self)]
    fn open(this: Gd<Self>) {
        if is_put_off(&this, "open", &[]) {
            return;
        }
        if !this.is_inside_tree() {
            return report(
                this.upcast_ref(),
                "open() was called outside the scene tree. Add the node first, or turn on auto_open.",
            );
        }
        let Some(world) = this.bind().membership.world() else { return };
        let id = this.id();
        world.arena().open_window(id, || {
            let Some(this) = in_tree::<Self>(id) else { return };
            let loose = this.bind().own_weapon().filter(|weapon| weapon.bind().is_cut_loose());
            loose.into_iter().for_each(|mut weapon| weapon.bind_mut().take_up(&world));
            this.bind().relink(&world);
        });
    }

    /// Closes the window. The weapon's motion up to this call is still swept, so [signal ended]
    /// comes with the next combat step. From a hit's handler it comes at once.
    #[func(gd_self)]
    fn close(this: Gd<Self>) {
        let world = (!is_put_off(&this, "close", &[])).then(|| this.bind().membership.world()).flatten();
        world.inspect(|world| world.arena().close_window(this.id()));
    }

    /// Whether the window is open.
    #[func]
    fn is_open(&self) -> bool {
        self.seat.read(WindowState::is_open)
    }

    #[func]
    fn set_move(&mut self, value: StringName) {
        self.move_name = value;
        self.push();
    }
}

setters! {
    AttackTraceNotify,
    push_and_relink:
        animation: StringName, start_time: f64, end_time: f64, hit_count: i64, weapon: Option<Gd<MeleeWeapon>>;
    push:
        mode: AttackTraceNotifyMode, damage: f32, knockback: f32, poise_damage: f32, unblockable: bool,
        unparryable: bool, undodgeable: bool, shape_transform: Transform3D, shape_scale: f32, cone_angle_degrees: f32,
        cone_distance: f32, cone_height: f32, cone_elevation: f32, auto_open: bool, repeat_interval: f64;
}

impl AttackTraceNotify {
    pub fn tuning(&self) -> WindowTuning {
        let Self { unblockable, unparryable, undodgeable, auto_open, repeat_interval, .. } = *self;
        let (damage, poise_damage) = (amount(self.damage), amount(self.poise_damage));
        WindowTuning {
            clip: name_of(&self.animation),
            times: (self.start_time, self.end_time),
            span: self.span().ok(),
            move_name: name_of(&self.move_name),
            mode: self.trace_mode(),
            blow: Blow { damage, poise_damage, unblockable, unparryable, undodgeable, ..Blow::default() },
            knockback: amount(self.knockback),
            shape_frame: self.shape_transform.glam(),
            shape_scale: amount(self.shape_scale),
            cone: Cone {
                angle: amount(self.cone_angle_degrees).to_radians(),
                distance: amount(self.cone_distance),
                height: amount(self.cone_height),
                elevation: self.cone_elevation,
            },
            auto_open,
            repeat_interval,
        }
    }

    fn push(&self) {
        if self.seat.is_taken() {
            self.seat
                .edit(|WindowState { setup, .. }| (setup.tuning, setup.running) = (self.tuning(), runs(&self.base())));
        }
    }

    fn push_and_relink(&self) {
        self.push();
        touch(&self.membership, self.base().id());
    }

    pub fn trace_mode(&self) -> Option<TraceMode> {
        [TraceMode::Blade, TraceMode::WeaponShape, TraceMode::Volume, TraceMode::Cone]
            .into_iter()
            .find(|mode| *mode as i32 == self.mode.0)
    }

    pub fn span(&self) -> Result<Span, String> {
        let (start, end) = (self.start_time, self.end_time);
        if !(start..f64::INFINITY).contains(&end) || !start.is_finite() {
            return Err(format!(
                "end_time ({end}) is before start_time ({start}). Set end_time to the later of the two."
            ));
        }
        let strikes = u32::try_from(self.hit_count).ok().filter(|count| (1..=Span::MAX_STRIKES).contains(count));
        let strikes = strikes
            .ok_or_else(|| format!("hit_count is {}. Set it between 1 and {}.", self.hit_count, Span::MAX_STRIKES))?;
        Ok(Span { start, end, strikes })
    }

    /// The weapon that it names, or with none named the one above it.
    pub fn own_weapon(&self) -> Option<Gd<MeleeWeapon>> {
        match self.weapon.id() {
            Some(_) => self.weapon.get(),
            None => ancestors(&self.base()).find_map(|node| node.recast()),
        }
    }

    /// Whether the window lies on a move's clip, and opens in that move.
    pub fn is_part_of(&self, it: &CombatMove) -> bool {
        self.animation == it.animation && (self.move_name.is_empty() || self.move_name == it.get_move_name())
    }

    /// Leaves its world. This hangs on `tree_exiting`, since a notification would hold a borrow while `ended` runs scripts.
    pub fn leave(mut this: Gd<Self>) {
        let has_ended = {
            let window = &mut *this.bind_mut();
            window.membership.leave().inspect(|world| window.bind_to(world, Vec::new(), None));
            window.seat.leave();
            window.seat.edit(WindowState::shut)
        };
        if has_ended {
            emit(this.id(), "ended", &[]);
        }
    }
}

#[godot_api]
impl INode for AttackTraceNotify {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
    }

    fn on_notification(&mut self, what: NodeNotification) {
        if may_pause(what) {
            return self.push();
        } else if what != NodeNotification::ENTER_TREE {
            return;
        }
        let mut this = self.to_gd();
        if let Some(world) = self.membership.join(&this) {
            self.seat.join(&world.fight, this.id());
            self.push();
            // Watching the mixers at once catches a clip that is played before the next tick.
            self.relink(&world);
            let handle = NodeRef::from(&this);
            let leave = Callable::from_fn("leave_combat", move |_| _ = handle.get().map(Self::leave));
            this.connect_flags("tree_exiting", &leave, ConnectFlags::ONE_SHOT);
        }
    }
}
