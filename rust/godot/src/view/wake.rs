//! What one weapon leaves behind.

use glam::Vec3;
use godot::classes::BoneAttachment3D;
use godot::prelude::*;
use melee_core::geometry::Pose;
use melee_core::id::Id;
use melee_core::sim::Nodes;
use melee_core::trace::TrailStroke;
use melee_core::view::{Edge, Ribbon, Rung};

use super::displacement::Displacement;
use crate::animation::Sockets;
use crate::classes::WeaponRigs;
use crate::glue::{Handle, NodeRef, ToGlam, ancestors, drawn_transform};
use crate::world::World;

/// Metres by which a wielder is moved at once, as in a shift of the level, for its trail to be left out.
const LEAP: f32 = 1.0;

#[derive(Default)]
pub struct Wake {
    ribbon: Ribbon,
    ends: Option<[Vec3; 2]>,
    /// How far the drawn wielder was behind the real one at the tick before last, and at the last.
    lag: [Option<Vec3>; 2],
    /// The wielder's, when the ribbon was last drawn.
    displacement: Displacement,
}

/// A weapon's nodes, and who holds it.
fn nodes_of(world: &World, weapon: Id) -> (Sockets, NodeRef<Node3D>) {
    world.part::<WeaponRigs>().with(weapon, |rig| Some((rig.sockets, rig.holder))).unwrap_or_default()
}

impl Wake {
    pub fn advance(&mut self, delta: f32, life: f32) {
        self.ribbon.advance(delta, life);
        self.lag = [self.lag[1], None];
    }

    pub fn add(&mut self, world: &World, weapon: Id, sweep: &TrailStroke) {
        let Some(stroke) = &sweep.stroke else { return self.ribbon.hold_open() };
        // Physics interpolation draws a body one tick late, and the trail has to stay with it.
        let late = nodes_of(world, weapon).1.is(|body| body.is_physics_interpolated_and_enabled());
        let lag = if late { sweep.travel } else { Vec3::ZERO };
        (self.ends, self.lag[1]) = (sweep.ends, Some(lag));
        let keys = stroke.keys().iter().map(|(time, placement)| {
            let shift = self.lag[0].unwrap_or(lag).lerp(lag, *time);
            let [base, tip] = [Vec3::ZERO, Vec3::Y].map(|end| placement.frame.transform_point3(end) - shift);
            (*time, Edge { base, tip })
        });
        self.ribbon.trace(&keys.collect::<Vec<_>>());
    }

    /// For a frame that is `ahead` seconds after the tick. `None` once it is over, or its wielder has leapt.
    pub fn strips(&mut self, world: &World, weapon: Id, ahead: f32, life: f32) -> Option<Vec<Vec<Rung>>> {
        let (sockets, holder) = (!self.ribbon.is_idle()).then(|| nodes_of(world, weapon))?;
        if let Some(now) = holder.in_tree().map(|wielder| Displacement::of(Some(world), &wielder)) {
            (now.since(&std::mem::replace(&mut self.displacement, now)).length() <= LEAP).then_some(())?;
        }
        let drawn = self.ribbon.follows_blade().then(|| self.drawn(world, sockets)).flatten();
        Some(self.ribbon.strips(ahead, drawn, life))
    }

    /// Where the weapon is on the screen.
    fn drawn(&self, world: &World, Sockets { weapon, base, tip, .. }: Sockets) -> Option<Edge> {
        let frame = |node: NodeRef<Node3D>| world.frame(node.id()?);
        let ends = match self.ends {
            Some(ends) => frame(weapon).map(|it| ends.map(|end| Pose::from(it).rigid().transform_point3(end)))?,
            None => [frame(base).or_else(|| frame(weapon))?, frame(tip)?].map(|it| it.translation.into()),
        };
        // The engine's interpolated transforms date from before this frame's pose, so only the rig's is used.
        let node = weapon.in_tree()?;
        let rig = ancestors(&node).find_map(|above| above.recast::<BoneAttachment3D>()?.get_parent_node_3d());
        let anchor = rig.unwrap_or(node);
        let to_screen = drawn_transform(anchor.clone()).glam() * anchor.get_global_transform().glam().inverse();
        let [base, tip] = ends.map(|end| to_screen.transform_point3(end));
        Some(Edge { base, tip })
    }
}
