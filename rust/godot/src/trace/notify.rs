use godot::classes::Shape3D;
use godot::classes::notify::NodeNotification;
use godot::classes::object::ConnectFlags;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::trace::Span;

use super::MeleeWeapon;
use super::armoury::touch;
use super::tracker::{Control, SharedTracker};
use crate::authoring;
use crate::combo::CombatMove;
use crate::support::{NodeRef, Recast, ancestors, is_put_off, report};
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
    pub hit_count: i64,
    /// What hurts: the weapon's blade, the weapon's shape, a shape placed on the wielder, or a cone
    /// in front of the wielder.
    #[export(enum = (Blade, WeaponShape, Volume, Cone))]
    pub mode: i32,
    /// The one weapon that this window is for. Left empty, it is the weapon above this node, or
    /// else all that the wielder holds.
    #[export]
    #[var(set)]
    pub weapon: NodeRef<MeleeWeapon>,

    /// The name of the one move that this window is for. Left empty, it opens whenever its clip plays.
    #[export]
    #[var(rename = move)]
    pub move_name: StringName,

    /// Health that each hit takes, before the weapon's and the hurtbox's factors.
    #[export_group(name = "Hit")]
    #[export(range = (0.0, 100.0, 0.1, or_greater))]
    #[init(val = 10.0)]
    pub damage: f32,
    /// How hard each hit pushes: metres a second for a fighter, an impulse for a rigid body.
    #[export(range = (0.0, 20.0, 0.1, or_greater))]
    pub knockback: f32,
    /// Poise that each hit takes.
    #[export(range = (0.0, 100.0, 0.1, or_greater))]
    #[init(val = 10.0)]
    pub poise_damage: f32,
    /// Labels of your own that each hit carries.
    #[export]
    pub tags: PackedStringArray,

    /// A guard does not stop it, though a parry does.
    #[export]
    pub unblockable: bool,
    /// A parry only blocks it.
    #[export]
    pub unparryable: bool,
    /// It hurts through a dodge.
    #[export]
    pub undodgeable: bool,

    /// The convex shape of a volume, in world metres.
    #[export_group(name = "Volume")]
    #[export]
    pub shape: Option<Gd<Shape3D>>,
    /// Where the volume sits on the wielder, with -Z as the front. With no wielder above it, it
    /// sits on the weapon.
    #[export]
    pub shape_transform: Transform3D,
    /// Multiplies the volume's size. Tween it for a shockwave.
    #[export(range = (0.0, 10.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    pub shape_scale: f32,

    /// The cone's full angle, from edge to edge.
    #[export_group(name = "Cone", prefix = "cone_")]
    #[export(range = (0.0, 360.0, 1.0, degrees))]
    #[init(val = 90.0)]
    pub cone_angle_degrees: f32,
    /// How far the cone reaches from the wielder.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 2.0)]
    pub cone_distance: f32,
    /// The cone's full height.
    #[export(range = (0.0, 10.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 2.0)]
    pub cone_height: f32,
    /// How far the cone's middle is above the wielder's origin.
    #[export(range = (-2.0, 5.0, 0.01, or_greater, or_less, suffix = "m"))]
    #[init(val = 1.0)]
    pub cone_elevation: f32,

    /// Opens the window whenever it enters the tree, as for a projectile or a trap.
    #[export_group(name = "Without a Clip")]
    #[export]
    pub auto_open: bool,
    /// A window opened by hand hits a target again this long after its last hit on it. At 0 it hits
    /// each target once.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "s"))]
    pub repeat_interval: f64,

    pub(super) tracker: SharedTracker,
    membership: Membership,
    base: Base<Node>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Mode {
    Blade,
    WeaponShape,
    Volume,
    Cone,
}

#[godot_api]
impl AttackTraceNotify {
    /// A capsule between the weapon's two sockets.
    #[constant]
    const MODE_BLADE: i32 = Mode::Blade as i32;
    /// The weapon's [member MeleeWeapon.shape].
    #[constant]
    const MODE_WEAPON_SHAPE: i32 = Mode::WeaponShape as i32;
    /// This window's [member shape], placed on the wielder.
    #[constant]
    const MODE_VOLUME: i32 = Mode::Volume as i32;
    /// A slice of a cylinder around the wielder's facing.
    #[constant]
    const MODE_CONE: i32 = Mode::Cone as i32;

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
        if this.bind().tracker.borrow().control == Control::Closing {
            Self::end(&this);
        }
        let Some(world) = this.is_instance_valid().then(|| this.bind().membership.world()).flatten() else { return };
        if this.bind().open_by_hand(&world) {
            Self::announce_began(&this);
        }
    }

    /// Closes the window. The weapon's motion up to this call is still swept, so [signal ended]
    /// comes with the next combat step. From a hit's handler it comes at once.
    #[func(gd_self)]
    fn close(this: Gd<Self>) {
        if !is_put_off(&this, "close", &[]) && this.bind().close_by_hand() {
            Self::end(&this);
        }
    }

    #[func]
    fn set_animation(&mut self, value: StringName) {
        self.animation = value;
        touch(&self.membership, self.base().instance_id());
    }

    #[func]
    fn set_start_time(&mut self, value: f64) {
        self.start_time = value;
        touch(&self.membership, self.base().instance_id());
    }

    #[func]
    fn set_end_time(&mut self, value: f64) {
        self.end_time = value;
        touch(&self.membership, self.base().instance_id());
    }

    #[func]
    fn set_weapon(&mut self, value: Option<Gd<MeleeWeapon>>) {
        self.weapon = value.into();
        touch(&self.membership, self.base().instance_id());
    }

    /// Whether the window is open.
    #[func]
    fn is_open(&self) -> bool {
        let tracker = self.tracker.borrow();
        tracker.announced.is_some() && tracker.control != Control::Closing
    }
}

impl AttackTraceNotify {
    pub fn trace_mode(&self) -> Option<Mode> {
        [Mode::Blade, Mode::WeaponShape, Mode::Volume, Mode::Cone].into_iter().find(|mode| *mode as i32 == self.mode)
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
        self.animation == it.animation && self.serves(&it.get_move_name())
    }

    /// Whether the window opens in a move of this name.
    pub fn serves(&self, name: &StringName) -> bool {
        self.move_name.is_empty() || self.move_name == *name
    }

    /// Whether it has a weapon that can hurt, or has none to go by.
    pub fn is_armed(&self) -> bool {
        self.tracker.borrow().binding.is_armed()
    }

    /// It runs scripts, so the caller holds no borrow.
    pub(super) fn announce_began(this: &Gd<Self>) {
        let (handle, weapons) = (NodeRef::from(this), this.bind().tracker.borrow().binding.weapons.clone());
        handle.emit("began", &[]);
        for weapon in weapons {
            if let Some(window) = handle.get().filter(|_| weapon.get().is_some_and(|weapon| weapon.bind().is_live())) {
                crate::feel::notice_swing(weapon);
                weapon.emit("window_began", &[window.to_variant()]);
            }
        }
    }

    /// Leaves its world. This hangs on `tree_exiting`, since a notification would hold a borrow while `ended` runs scripts.
    pub fn leave(mut this: Gd<Self>) {
        let world = this.bind_mut().membership.leave();
        if let Some(world) = world {
            world.traces.windows.borrow_mut().remove(&this.instance_id());
            this.bind().bind_to(&world, Default::default());
        }
        Self::end(&this);
    }

    /// Ends the window now, if it is open. It runs scripts, so the caller holds no borrow.
    pub(super) fn end(this: &Gd<Self>) {
        let due = this.bind().tracker.borrow_mut().shut();
        if due {
            NodeRef::from(this).emit("ended", &[]);
        }
    }
}

#[godot_api]
impl INode for AttackTraceNotify {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        authoring::warnings(self.to_gd())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        authoring::inspect(&self.base(), property);
    }

    fn on_notification(&mut self, what: NodeNotification) {
        if what != NodeNotification::ENTER_TREE {
            return;
        }
        let mut this = self.to_gd();
        if let Some(world) = self.membership.join(this.upcast_ref()) {
            world.traces.windows.borrow_mut().insert(this.instance_id(), self.tracker.clone());
            self.tracker.borrow_mut().enter((&this).into());
            // Watching the mixers at once catches a clip that is played before the next tick.
            self.rebind(&world);
            let handle = NodeRef::from(&this);
            let leave = Callable::from_fn("leave_combat", move |_| _ = handle.get().map(Self::leave));
            this.connect_flags("tree_exiting", &leave, ConnectFlags::ONE_SHOT);
        }
    }
}
