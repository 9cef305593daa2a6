use godot::prelude::*;

use super::CombatMove;

/// A weapon's moves, and how they chain.
///
/// Moves with the same input chain in list order, and wrap round. A move's
/// [member CombatMove.links] add branches.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatMoveset {
    /// The moves. Of those that fit a press, the earliest opens the chain.
    #[export]
    pub moves: Array<Option<Gd<CombatMove>>>,
    base: Base<Resource>,
}

#[godot_api]
impl CombatMoveset {
    /// The move with this name, or null.
    #[func]
    fn find_move(&self, name: StringName) -> Option<Gd<CombatMove>> {
        self.all().find(|it| it.bind().get_move_name() == name)
    }
}

impl CombatMoveset {
    /// The inspector leaves nulls in a list that is being edited.
    pub fn all(&self) -> impl Iterator<Item = Gd<CombatMove>> {
        self.moves.iter_shared().flatten()
    }
}
