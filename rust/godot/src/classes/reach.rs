//! Where a move's hit windows go, worked out from its clip. It poses nothing, and works in the editor too.

use glam::Vec3;
use godot::classes::{Animation, AnimationMixer};
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::ai::Reach;
use melee_core::geometry::{Convex, Stroke};
use melee_core::id::Id;
use melee_core::trace::{Entry, Form, Segment, Striker};

use super::body::CombatCharacterBody;
use super::combat_move::CombatMove;
use super::hit_window::AttackTraceNotify;
use super::inventory::is_held;
use super::weapon::MeleeWeapon;
use crate::animation::{ClipPaths, PathCache, Rig, animation_of, root_motion};
use crate::glue::report;
use crate::glue::{Handle, amount, descendants, exists};
use crate::physics::convex;

thread_local! {
    /// For the editor, which has no world.
    static PATHS: PathCache = PathCache::default();
}

/// What a weapon has measured, for each window.
#[derive(Default)]
pub struct Reaches(Vec<Measured>);

struct Measured {
    window: Id,
    recipe: ReachRecipe,
    /// Holding the paths also has them ready for the first swing.
    paths: ClipPaths,
    reach: Option<Reach>,
}

/// What a measurement depends on.
struct ReachRecipe {
    objects: Vec<Id>,
    numbers: Vec<f32>,
}

/// One window of one weapon, ready to be played on paper.
struct Rehearsal {
    rig: Rig,
    form: Form,
    mixer: Gd<AnimationMixer>,
    animation: Gd<Animation>,
}

impl Rehearsal {
    fn of(weapon: &MeleeWeapon, window: &AttackTraceNotify) -> Option<Self> {
        let mixer = weapon.base().is_inside_tree().then(|| weapon.mixer()).flatten()?;
        let animation = animation_of(&mixer, &window.animation)?;
        let (mut rig, tuning) =
            (Rig::read(weapon.sockets()).filter(|rig| rig.pose.wielder.is_some())?, window.tuning());
        rig.pose.scale = tuning.shape_scale;
        let shape = |of_weapon| convex(if of_weapon { &weapon.shape } else { &window.shape }.as_ref()?.get_rid());
        let form = tuning.form(&weapon.tuning(), weapon.front(), &rig.pose, shape).ok()?;
        Some(Self { rig, form, animation, mixer })
    }

    fn paths(&self, weapon: &MeleeWeapon) -> ClipPaths {
        let sample = |cache: &PathCache| cache.paths(&self.mixer, &self.animation, &[], self.rig.joints());
        weapon.membership.world().map_or_else(|| PATHS.with(sample), |world| sample(world.part()))
    }

    fn strokes(self, paths: &ClipPaths, from: f64, to: f64) -> Vec<(Convex, Stroke)> {
        let within = |time: f64| time.max(0.0).min(self.animation.get_length().into());
        let segment = Segment { entry: Entry::Started, from: within(from), to: within(to), begins: 0.0, ends: 1.0 };
        let scale = self.rig.pose.scale;
        Striker::new(self.form, &self.rig.pose.rehearse(&paths.joints.paths, segment), None, (scale, scale))
            .strokes(0.0, 1.0, 0)
    }

    fn recipe(&self, window: &AttackTraceNotify, front: Vec3) -> ReachRecipe {
        let joints = &self.rig.pose.joints;
        let objects = joints.iter().map(|joint| joint.nodes.0).chain([self.animation.id()]).collect();
        let mut numbers = vec![window.start_time as f32, window.end_time as f32, self.rig.pose.scale, front.x, front.z];
        numbers.extend(joints.iter().map(|joint| joint.metres_per_unit));
        numbers.extend(self.rig.pose.grip().flat_map(|transform| transform.to_cols_array()));
        match &self.form {
            Form::Blade { radius, .. } => numbers.push(*radius),
            Form::Carried { parts, .. } => {
                let bounds = parts.iter().map(|(convex, placement)| placement.bounds(convex.bounds()));
                numbers.extend(bounds.flat_map(|bounds| [bounds.min, bounds.max]).flat_map(|corner| corner.to_array()));
            }
        }
        ReachRecipe { objects, numbers }
    }
}

impl ReachRecipe {
    fn is_like(&self, other: &Self) -> bool {
        self.objects == other.objects
            && self.numbers.len() == other.numbers.len()
            && self.numbers.iter().zip(&other.numbers).all(|(a, b)| (a - b).abs() <= 1e-4 * a.abs().max(1.0))
    }
}

/// How far a move reaches with this weapon in hand. `None` if it has no hit window that works.
pub fn reach(weapon: &Gd<MeleeWeapon>, it: &CombatMove) -> Option<Reach> {
    let wielder = weapon.bind().find_wielder()?;
    reach_among(weapon, it, &descendants(wielder.upcast_ref()))
}

/// As [`reach`], given all the windows under the wielder.
pub fn reach_among(weapon: &Gd<MeleeWeapon>, it: &CombatMove, windows: &[Gd<AttackTraceNotify>]) -> Option<Reach> {
    let own = windows.iter().filter(|window| window.bind().is_part_of(it));
    let measured = own.filter_map(|window| {
        let aim = if it.aim_offset_degrees.is_finite() { it.aim_offset_degrees.to_radians() } else { 0.0 };
        let still = measure(&swung_by(window, weapon)?, window, aim)?;
        let advance = advance(weapon, it, window.bind().end_time);
        Some(Reach { far: still.far + advance, advance, ..still })
    });
    measured.reduce(Reach::with)
}

/// The weapon that a window swings while `held` is in hand: that one, or one on another limb.
fn swung_by(window: &Gd<AttackTraceNotify>, held: &Gd<MeleeWeapon>) -> Option<Gd<MeleeWeapon>> {
    Some(window.bind().own_weapon().unwrap_or_else(|| held.clone())).filter(|weapon| is_held(weapon, Some(held)))
}

/// `aim` is the radians to the left of its target that the wielder faces.
fn measure(weapon: &Gd<MeleeWeapon>, node: &Gd<AttackTraceNotify>, aim: f32) -> Option<Reach> {
    let (window, id) = (node.bind(), node.id());
    let span = window.span().ok()?;
    let weapon = weapon.bind();
    let rehearsal = Rehearsal::of(&weapon, &window)?;
    let front = weapon.front().along(Vec3::Z);
    let recipe = rehearsal.recipe(&window, front.rotate_y(-aim));
    let known = &mut weapon.reaches.borrow_mut().0;
    if let Some(it) = known.iter().find(|it| it.window == id && it.paths.is_current() && it.recipe.is_like(&recipe)) {
        return it.reach.clone();
    }
    let paths = rehearsal.paths(&weapon);
    let strokes = rehearsal.strokes(&paths, span.start, span.end);
    let reach = Reach::of(&strokes, front, aim);
    known.retain(|it| it.window != id && exists(it.window));
    known.push(Measured { window: id, recipe, paths, reach: reach.clone() });
    reach
}

/// The most metres that the move has carried the wielder forward by a clip time.
fn advance(weapon: &Gd<MeleeWeapon>, it: &CombatMove, time: f64) -> f32 {
    let body = weapon.bind().find_wielder().and_then(|wielder| wielder.recast::<CombatCharacterBody>());
    // Only a body travels and lunges.
    let Some(body) = body else { return 0.0 };
    let carried = || {
        let mixer = body.bind().use_root_motion.then(|| weapon.bind().mixer())??;
        let moved = root_motion(&mixer, &it.animation.to_string(), 0.0, time)?;
        // Unless the mixer takes the root's track out of the pose, the paths have it already.
        Some(if mixer.get_root_motion_track().is_empty() { 0.0 } else { moved.dot(body.bind().facing()) })
    };
    carried().unwrap_or(amount(if it.lunge_distance > 0.0 { it.lunge_distance } else { it.travel_distance }))
}

#[godot_api(secondary)]
impl MeleeWeapon {
    /// How far ahead of the wielder's origin a move's hit windows reach, in metres, with its travel or lunge. It is
    /// worked out from the clip, and is 0 for a move with no hit window and for a weapon that nobody holds.
    #[func(gd_self)]
    fn get_reach(this: Gd<Self>, combat_move: Option<Gd<CombatMove>>) -> f32 {
        let Some(it) = combat_move else {
            report(this.upcast_ref(), "get_reach() was given null. Pass a CombatMove, such as one of the moveset's.");
            return 0.0;
        };
        reach(&this, &it.bind()).map_or(0.0, |reach| amount(reach.far))
    }
}
