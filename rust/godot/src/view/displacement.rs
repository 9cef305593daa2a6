//! Notices when a camera's fighter is moved by something other than its own legs, as in a shift of the level.

use glam::{DVec3, Vec3};
use godot::prelude::*;
use melee_core::sim::Body;

use crate::glue::{Handle, NodeRef, ToGlam};
use crate::world::World;

#[derive(Clone, Copy, Default)]
pub struct Displacement {
    fighter: NodeRef<Node3D>,
    /// The node whose motion is measured: the fighter if it is the kit's, or else its parent.
    source: NodeRef<Node3D>,
    metres: DVec3,
    leaps: u32,
}

impl Displacement {
    pub fn of(world: Option<&World>, fighter: &Gd<Node3D>) -> Self {
        let of_body = |it: &Body| (it.setup.displaced, it.setup.leaps, it.motor.position);
        let (source, metres, leaps) = match world
            .and_then(|it| it.fight.read(|sim| sim.body(fighter.id()).map(of_body)))
        {
            Some((displaced, leaps, known)) => {
                (Some(fighter.clone()), displaced + (fighter.get_global_position().glam() - known).as_dvec3(), leaps)
            }
            None => {
                let parent = fighter.get_parent_node_3d();
                let place = parent.as_ref().map(|parent| parent.get_global_position().glam());
                (parent, place.unwrap_or_default().as_dvec3(), 0)
            }
        };
        Self { fighter: fighter.into(), source: source.into(), metres, leaps }
    }

    /// The metres that the fighter has been moved by since `earlier`.
    pub fn since(&self, earlier: &Self) -> Vec3 {
        let metres = (self.metres - earlier.metres).as_vec3();
        let comparable = (self.fighter, self.source) == (earlier.fighter, earlier.source) && metres.is_finite();
        if comparable { metres } else { Vec3::ZERO }
    }

    /// Whether it has been put somewhere far off in the level since `earlier`.
    pub fn has_leapt(&self, earlier: &Self) -> bool {
        self.fighter == earlier.fighter && self.leaps != earlier.leaps
    }
}
