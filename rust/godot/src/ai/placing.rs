//! Finds room for an enemy that is not in the tree yet.

use glam::Vec3;
use godot::classes::{CollisionShape3D, PhysicsBody3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use melee_core::ai::{Dice, Figure, Physique, free_place};
use melee_core::movement::flat;

use super::figures;
use super::senses::Outlook;
use crate::movement::{CombatCharacterBody, Hull};
use crate::support::{Recast, ToEngine, amount, children, descendants, lineage};
use crate::trace::is_convex;
use crate::world::World;

/// Why there is no room.
#[derive(PartialEq)]
pub enum Taken {
    ByFighters,
    ByLevel,
}

/// Where the origin of `root` goes, when it is turned by `basis`. One with no solid body goes anywhere in the radius.
pub fn find_room(
    world: &World,
    root: &Gd<Node3D>,
    basis: Basis,
    (centre, radius): (Vec3, f32),
    dice: &mut Dice,
) -> Result<Vec3, Taken> {
    let body = root.recast::<PhysicsBody3D>().or_else(|| descendants(root.upcast_ref()).into_iter().next());
    let outlook = Outlook::new(world);
    let (Some(body), Some(level)) = (body, outlook.level()) else { return Ok(centre + dice.scatter(radius)) };
    let below_root = lineage(&body).filter_map(|node| node.recast::<Node3D>()).take_while(|node| node != root);
    let inner = below_root.fold(Transform3D::IDENTITY, |inner, node| node.get_transform() * inner);
    let frame = Transform3D::new(basis, Vector3::ZERO) * inner;
    let hull = Hull::of(&body, frame.basis);
    if !(hull.radius > 0.0 && hull.radius.is_finite() && frame.is_finite()) {
        return Ok(centre + dice.scatter(radius));
    }
    let lift = Vec3::NEG_Y * (frame * hull.base).y;
    let (step, slope) = body
        .recast::<CombatCharacterBody>()
        .map_or((0.3, 1.0), |body| (amount(body.bind().step_offset).min(100.0), figures::steepest_slope(&body)));
    let physique = Physique { radius: hull.radius, height: hull.height, step, slope };

    // The physics server knows only where fighters stood at its last step.
    let mut near: Vec<Figure> = Vec::new();
    world.bodies.each(|other| {
        let id = other.instance_id();
        let figure = figures::figure(world, id, 0).filter(|_| !world.lives.is_dead(id));
        near.extend(figure.filter(|it| flat(it.position - centre).length() < radius + it.radius + 25.0 * hull.radius));
    });
    let mut query = PhysicsShapeQueryParameters3D::new_gd();
    query.set_collision_mask(body.get_collision_mask() | body.get_collision_layer());
    query.set_exclude(&level.fighters());
    let holders = children::<CollisionShape3D>(body.upcast_ref()).into_iter().filter(|it| !it.is_disabled());
    let shapes: Vec<_> = holders
        .filter_map(|it| Some((it.get_shape().filter(|it| is_convex(it))?, frame * it.get_transform())))
        .collect();
    let is_free = |feet: Vec3| {
        let meets = |other: &Figure| {
            let offset = other.position - feet;
            flat(offset).length() < other.radius + hull.radius && (-other.height..hull.height).contains(&offset.y)
        };
        !near.iter().any(meets)
            && shapes.iter().all(|(shape, transform)| {
                let mut query = query.clone();
                query.set_shape(shape);
                query.set_transform(transform.translated((feet + lift).engine()));
                level.space().intersect_shape_ex(&query).max_results(1).done().is_empty()
            })
    };
    let terrain = level.around(body.clone(), 0.0);
    let feet = free_place(centre, radius, physique, lift.y, &terrain, dice, is_free);
    feet.map(|feet| feet + lift).ok_or(if near.is_empty() { Taken::ByLevel } else { Taken::ByFighters })
}
