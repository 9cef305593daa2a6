//! Finds room for an enemy that is not in the tree yet.

use std::cell::RefCell;

use glam::Vec3;
use godot::classes::{CollisionShape3D, PhysicsBody3D, PhysicsShapeQueryParameters3D};
use godot::prelude::*;
use melee_core::ai::{Combatant, Dice, Physique, free_place};
use melee_core::movement::{Hull, flat};

use super::body::CombatCharacterBody;
use crate::glue::{Handle, ToEngine, ToGlam, amount, children, descendants, lineage};
use crate::physics::{LevelTerrain, MotionTests, bounds_of, is_convex, open_space, to_bounds};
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
    let (Some(body), Some(space)) = (body, open_space(world)) else { return Ok(centre + dice.scatter(radius)) };
    let below_root = lineage(&body).filter_map(|node| node.recast::<Node3D>()).take_while(|node| node != root);
    let inner = below_root.fold(Transform3D::IDENTITY, |inner, node| node.get_transform() * inner);
    let frame = Transform3D::new(basis, Vector3::ZERO) * inner;
    let hull = Hull::round(bounds_of(&body).map(to_bounds), frame.glam().matrix3);
    if !(hull.radius > 0.0 && hull.radius.is_finite() && frame.is_finite()) {
        return Ok(centre + dice.scatter(radius));
    }
    let lift = Vec3::NEG_Y * (frame * hull.base.engine()).y;
    let (step, slope) = body.recast::<CombatCharacterBody>().map_or((0.3, 1.0), |body| {
        (amount(body.bind().step_offset).min(100.0), amount(body.get_floor_max_angle()).min(1.4).tan())
    });
    let physique = Physique { radius: hull.radius, height: hull.height, step, slope };

    // The physics server knows only where fighters stood at its last step.
    let is_near = |it: &Combatant| flat(it.position - centre).length() < radius + it.radius + 25.0 * hull.radius;
    let near: Vec<Combatant> = world.fight.read(|sim| sim.bodies(world).filter(is_near).collect());
    let mut query = PhysicsShapeQueryParameters3D::new_gd();
    query.set_collision_mask(body.get_collision_mask() | body.get_collision_layer());
    query.set_exclude(world.part::<RefCell<MotionTests>>().borrow_mut().fighters());
    let holders = children::<CollisionShape3D>(body.upcast_ref()).into_iter().filter(|it| !it.is_disabled());
    let shapes: Vec<_> = holders
        .filter_map(|it| Some((it.get_shape().filter(|it| is_convex(it))?, frame * it.get_transform())))
        .collect();
    let is_free = |feet: Vec3| {
        let meets = |other: &Combatant| {
            let offset = other.position - feet;
            flat(offset).length() < other.radius + hull.radius && (-other.height..hull.height).contains(&offset.y)
        };
        !near.iter().any(meets)
            && shapes.iter().all(|(shape, transform)| {
                let mut query = query.clone();
                query.set_shape(shape);
                query.set_transform(transform.translated((feet + lift).engine()));
                space.clone().intersect_shape_ex(&query).max_results(1).done().is_empty()
            })
    };
    let terrain = LevelTerrain::open(world, body.clone(), 0.0, world.fight.read(|sim| sim.keep_outs(world)))
        .ok_or(Taken::ByFighters)?;
    let feet = free_place(centre, radius, physique, lift.y, &terrain, dice, is_free);
    feet.map(|feet| feet + lift).ok_or(if near.is_empty() { Taken::ByLevel } else { Taken::ByFighters })
}
