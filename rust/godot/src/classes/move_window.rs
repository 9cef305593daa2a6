use crate::glue::choices;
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
    #[var(get)]
    pub kind: CombatWindowKind,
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

choices! {
    CombatWindow.Kind for kind {
        /// The inputs in [member cancel_into] end the move.
        KIND_CANCEL = WindowKind::Cancel as i32,
        /// Hits hurt, but do not interrupt.
        KIND_ARMOR = WindowKind::Armor as i32,
        /// Hits pass through, unless they are undodgeable.
        KIND_INVULNERABLE = WindowKind::Invulnerable as i32,
        /// Hits from the front are parried. On a guard move, its end is the parry time.
        KIND_PARRY = WindowKind::Parry as i32,
    }
}

#[godot_api]
impl CombatWindow {}

impl CombatWindow {
    pub fn tuning(&self) -> Option<MoveWindow> {
        let kinds = [WindowKind::Cancel, WindowKind::Armor, WindowKind::Invulnerable, WindowKind::Parry];
        let kind = kinds.into_iter().find(|kind| *kind as i32 == self.kind.0)?;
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
