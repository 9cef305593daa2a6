//! How much of a pose a fighter needs in a step. The camera decides only what is for show.

use godot::prelude::*;
use melee_core::combo::Phase;

use super::fighter::Fighter;
use crate::animation::{Cue, Driver, Posing};
use crate::support::{Recast, ToEngine, id_of};
use crate::world::World;

/// What stands between a clip and the place of a fighter's weapons.
#[derive(Clone, Copy, Default)]
pub struct Obscurity {
    /// A skeleton modifier.
    modified: bool,
    /// A weapon follows the model in a way that only posing it shows.
    indirect: bool,
}

pub fn posing(world: &World, fighter: &mut Fighter, driver: &Driver, cue: &Cue) -> Posing {
    let Some(legs) = fighter.legs.as_ref().map(|legs| legs.borrow()) else { return Posing::default() };
    let (level, position) = (legs.pace.level(), legs.motor.position);
    drop(legs);
    let (by_hand, near) = (world.is_stepped_by_hand(), driver.is_near_window());
    let hit_by_pose = fighter.posed_layers & world.traces.target_layers() != 0;
    if level == 0 && !by_hand || hit_by_pose || driver.is_tree() {
        // On a fast screen, hurtboxes are where they were last drawn, which spares modifiers a second run.
        let drawn = world.is_smoothing() && level == 0 && driver.skeletons.have_modifiers();
        return Posing { shown: true, flushed: near || hit_by_pose && !drawn, traced: true };
    }
    let strikes = near || matches!(fighter.actor.action().phase(), Phase::Attack | Phase::Recovery | Phase::Scripted);
    let Obscurity { modified, indirect } =
        if strikes { obscurity(world, fighter, driver, cue) } else { Obscurity::default() };
    // A player's fade cannot be restored, so a world that is stepped by hand works the pose out where it can.
    let traced = modified || indirect && (!by_hand || cue.is_tilted());
    let body = fighter.parts.body;
    let beat = world.steps().wrapping_add(body.id().map_or(0, id_of) >> 24);
    let in_view = || {
        let camera = body.get().and_then(|body| body.get_viewport()?.get_camera_3d());
        camera.is_some_and(|camera| {
            [0.0, 2.0].iter().any(|height| camera.is_position_in_frustum(position.engine() + Vector3::UP * *height))
        })
    };
    let shown =
        level == 0 || traced || indirect || driver.has_keys(cue) || beat.is_multiple_of(2 << level) && in_view();
    Posing { shown, flushed: traced || near && indirect, traced }
}

/// As it was when the clip began.
fn obscurity(world: &World, fighter: &mut Fighter, driver: &Driver, cue: &Cue) -> Obscurity {
    let find = || {
        let body = fighter.parts.owner.get()?;
        let weapons = world.traces.weapons_of(body.instance_id());
        let mut live = weapons.iter().filter_map(|weapon| weapon.get()).filter(|weapon| weapon.bind().is_live());
        let indirect = live.any(|weapon| weapon.recast().is_some_and(|weapon| !driver.places(&body, &weapon)));
        Some(Obscurity { modified: driver.skeletons.are_modified(), indirect })
    };
    let known = fighter.display.obscurity.filter(|known| known.0 == cue.take);
    fighter.display.obscurity.insert(known.unwrap_or_else(|| (cue.take, find().unwrap_or_default()))).1
}
