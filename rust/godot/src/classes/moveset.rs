use godot::prelude::*;
use melee_core::id::Id;
use melee_core::limits::{CONDITIONS_PER_MOVE, MOVES_PER_MOVESET, NAMES_PER_LIST, WINDOWS_PER_MOVE};

use super::combat_move::CombatMove;
use crate::world::World;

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
    /// A moveset with an [`excess`](Self::excess) has no moves.
    pub fn all(&self) -> impl Iterator<Item = Gd<CombatMove>> + use<> {
        self.checked().unwrap_or_default().into_iter()
    }

    /// Gives its moves keys by their paths or else by their places here, so that a snapshot can name them.
    pub(super) fn enrol(&self, world: &World, weapon: Id) {
        self.enrol_as(world, weapon, "move");
    }

    /// The same under a `label` of any node.
    pub(super) fn enrol_as(&self, world: &World, node: Id, label: &str) {
        for (index, it) in self.all().enumerate() {
            world.keys.assign_resource(&it, node, label, index as u64);
        }
    }

    /// The first limit that it is over, as a weapon's or a fighter's errors.
    pub fn excess(&self) -> Option<String> {
        self.checked().err()
    }

    /// Its moves, or its excess. The inspector leaves nulls in a list that is being edited.
    pub fn checked(&self) -> Result<Vec<Gd<CombatMove>>, String> {
        let within = |count: usize, most: usize, what: &str| match count <= most {
            true => Ok(()),
            false => Err(format!("The moveset is not used, because it has {count} {what}. Keep to {most}.")),
        };
        within(self.moves.len(), MOVES_PER_MOVESET, "moves")?;
        let moves: Vec<_> = self.moves.iter_shared().flatten().collect();
        for it in moves.iter().map(Gd::bind) {
            within(it.windows.len(), WINDOWS_PER_MOVE, "windows on one move")?;
            within(it.links.len(), NAMES_PER_LIST, "links from one move")?;
            within(it.conditions.len(), CONDITIONS_PER_MOVE, "conditions on one move")?;
        }
        Ok(moves)
    }
}
