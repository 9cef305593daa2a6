use godot::classes::IResource;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::action::{MoveWindow, WindowKind};

use super::inspector::inspect;

/// A span of a move in which it can be cancelled, or has armour, invulnerability or a parry.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatWindow {
    /// What holds during the window.
    #[export(enum = (Cancel, Armor, Invulnerable, Parry))]
    pub kind: i32,
    /// When the window opens, in clip seconds before any speed.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    pub start_time: f64,
    /// When the window closes, in clip seconds before any speed.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    #[init(val = 0.2)]
    pub end_time: f64,
    /// What may cancel the move: inputs, the names of moves, "guard", "dodge", "jump" or "sprint". Left empty, they are guard and dodge.
    #[export]
    pub cancel_into: PackedStringArray,
    base: Base<Resource>,
}

#[godot_api]
impl CombatWindow {
    /// The inputs in [member cancel_into] end the move.
    #[constant]
    const KIND_CANCEL: i32 = WindowKind::Cancel as i32;
    /// Hits hurt, but do not interrupt.
    #[constant]
    const KIND_ARMOR: i32 = WindowKind::Armor as i32;
    /// Hits pass through, unless they are undodgeable.
    #[constant]
    const KIND_INVULNERABLE: i32 = WindowKind::Invulnerable as i32;
    /// Hits from the front are parried. On a guard move, its end is the parry time.
    #[constant]
    const KIND_PARRY: i32 = WindowKind::Parry as i32;
}

impl CombatWindow {
    pub fn tuning(&self) -> Option<MoveWindow> {
        let kinds = [WindowKind::Cancel, WindowKind::Armor, WindowKind::Invulnerable, WindowKind::Parry];
        let kind = kinds.into_iter().find(|kind| *kind as i32 == self.kind)?;
        let into = self.cancel_into.as_slice().iter().map(|input| input.to_string().into()).collect();
        (self.start_time <= self.end_time)
            .then(|| MoveWindow { into, ..MoveWindow::new(kind, self.start_time, self.end_time) })
    }
}

#[godot_api]
impl IResource for CombatWindow {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
    }
}
