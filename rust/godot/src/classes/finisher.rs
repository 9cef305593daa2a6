use std::sync::atomic::{AtomicBool, Ordering};

use godot::classes::IResource;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::action::Pairing;
use melee_core::limits::WINDOWS_PER_MOVE;

use super::inspector::inspect;
use super::reaction::CombatReaction;
use crate::glue::{amount, name_of, signed};

/// Whether any has been made. Until then, no step looks for one to prompt.
static ANY_EXISTS: AtomicBool = AtomicBool::new(false);

/// Makes a [CombatMove] a finisher, a riposte, a backstab or a throw: one that its victim plays a clip for too.
///
/// The move has the attacker's clip, its input and its conditions. It is on offer when the target is a fighter within
/// [member reach] that has [member victim_animation]. Nobody else can hurt either of the two meanwhile.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatFinisher {
    /// The victim's clip, as its own mixer names it. It starts along with the attacker's.
    #[export]
    pub victim_animation: StringName,
    /// For each blow, its time in clip seconds as X, and its damage as Y.
    #[export]
    #[init(val = std::iter::once(Vector2::new(0.5, 50.0)).collect())]
    pub blows: PackedVector2Array,
    /// The last blow kills, and the victim's clip is its death. Otherwise a victim that dies falls when that clip ends.
    #[export]
    pub lethal: bool,
    /// Shown over the target while a player could begin it.
    #[export]
    pub prompt: GString,

    /// How far apart the two may be when it begins.
    #[export_group(name = "Alignment")]
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "m"))]
    #[init(val = { ANY_EXISTS.store(true, Ordering::Relaxed); 2.0 })]
    pub reach: f32,
    /// How far apart the clips have them. The attacker slides there, and if a wall or a drop stops it, the victim does.
    #[export(range = (0.0, 5.0, 0.01, or_greater, suffix = "m"))]
    #[init(val = 1.0)]
    pub distance: f32,
    /// How far the victim is turned from facing its attacker. A backstab has 180.
    #[export(range = (-180.0, 180.0, 1.0, degrees))]
    pub victim_turn_degrees: f32,

    /// With one, the last blow lets the victim go, and this is what it then does.
    #[export_group(name = "Throw", prefix = "throw_")]
    #[export]
    pub throw_reaction: Option<Gd<CombatReaction>>,
    /// How hard that pushes it.
    #[export(range = (0.0, 40.0, 0.1, or_greater, suffix = "m/s"))]
    #[init(val = 16.0)]
    pub throw_speed: f32,

    /// A [CombatCamera] that follows either of the two cuts to a shot of both, unless a wall is in its way.
    #[export_group(name = "Camera", prefix = "camera_")]
    #[export]
    pub camera_enabled: bool,
    /// From the ground between them, with -Z toward the victim.
    #[export]
    #[init(val = Vector3::new(2.6, 1.2, 1.0))]
    pub camera_position: Vector3,
    /// The shot's field of view.
    #[export(range = (10.0, 120.0, 1.0, degrees))]
    #[init(val = 50.0)]
    pub camera_fov: f32,
    base: Base<Resource>,
}

impl CombatFinisher {
    pub fn any_exists() -> bool {
        ANY_EXISTS.load(Ordering::Relaxed)
    }

    pub fn tuning(&self) -> Pairing {
        let blows = self.blows.as_slice().iter().take(WINDOWS_PER_MOVE);
        let mut blows: Vec<_> = blows.map(|blow| (f64::from(amount(blow.x)), amount(blow.y))).collect();
        blows.sort_by(|a, b| a.0.total_cmp(&b.0));
        // With none, the end of the clip is the last.
        blows.extend(blows.is_empty().then_some((f64::MAX, 0.0)));
        Pairing {
            victim_clip: name_of(&self.victim_animation),
            reach: amount(self.reach),
            distance: amount(self.distance).min(100.0),
            victim_turn: signed(self.victim_turn_degrees).to_radians(),
            blows,
            takes_downed: false,
            is_lethal: self.lethal,
            throw: self.throw_reaction.as_ref().and_then(|it| Some((it.bind().tuning()?, amount(self.throw_speed)))),
        }
    }
}

#[godot_api]
impl IResource for CombatFinisher {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
    }
}
