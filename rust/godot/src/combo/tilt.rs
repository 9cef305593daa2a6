//! Aims a swing up or down at its target.

use glam::Vec3;
use godot::classes::CollisionObject3D;
use godot::prelude::*;
use melee_core::combo::{Action, Tilt};

use super::fighter::Fighter;
use crate::animation::Waist;
use crate::movement::CombatCharacterBody;
use crate::support::{NodeRef, Recast, ToGlam, amount, descendants};
use crate::targeting;
use crate::world::World;

/// How far the fighter and its target reach below and above their origins, for one attack.
#[derive(Clone, Copy)]
pub struct Heights {
    of: (u32, NodeRef<Node3D>),
    spans: Option<[[f32; 2]; 2]>,
}

/// The radians upward that an attack wants, until the step in which it strikes, whose frames are already drawn.
pub fn wanted(world: &World, fighter: &mut Fighter) -> Option<f32> {
    let Action::Attack { run, .. } = fighter.actor.action() else { return None };
    let node = fighter.parts.body.get().filter(|_| run.time <= run.tuning.strike || run.from == 0.0)?;
    let body = node.bind();
    let soft = || fighter.soft_target.0.in_tree().filter(|_| fighter.soft_target.1 == run.serial);
    let target = body.aim_target.in_tree().or_else(|| targeting::target_of(world, node.instance_id())).or_else(soft)?;
    let of = (run.serial, NodeRef::from(&target));
    let measure =
        || Heights { of, spans: node.recast().and_then(|node| Some([span(world, &node)?, span(world, &target)?])) };
    let heights = fighter.heights.filter(|known| known.of == of).unwrap_or_else(measure);
    let [own, other] = fighter.heights.insert(heights).spans?;
    let offset = (target.get_global_position() - node.get_global_position()).glam();
    let most = amount(body.max_tilt_degrees).min(90.0).to_radians();
    Some(Tilt::toward(own[1] - own[0], offset.with_y(0.0).length(), other.map(|it| it + offset.y - own[0]), most))
}

/// Where the fighter bends to swing the weapon in hand.
pub fn waist(world: &World, fighter: &Fighter) -> Option<Waist> {
    let (body, weapon) = (fighter.parts.owner.in_tree()?, fighter.parts.weapon.in_tree()?);
    let [low, high] = span(world, &body)?;
    let facing: Vec3 = body.recast::<CombatCharacterBody>()?.bind().facing();
    Waist::of(&body, &weapon.upcast(), facing, body.get_global_position().y + low, high - low)
}

/// Of its own shapes, or else of those under it.
fn span(world: &World, node: &Gd<Node3D>) -> Option<[f32; 2]> {
    let of = |collider: Gd<CollisionObject3D>| {
        let mut place = collider.get_global_transform();
        place.origin -= node.get_global_position();
        Some(world.traces.bounds_of(&collider)?.transformed(&place.glam()))
    };
    let under = || descendants(node).into_iter().filter_map(of).reduce(|a, b| a.union(b));
    node.recast().and_then(of).or_else(under).map(|bounds| [bounds.min.y, bounds.max.y])
}
