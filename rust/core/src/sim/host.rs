//! What the simulation asks of the engine that it runs in. Tests answer with plain shapes.
//!
//! Only the methods of [`Scripts`] may run a game's code, and only they are called with no borrow held. The others
//! must leave the [`Fight`](super::Fight) alone.

use std::rc::Rc;
use std::sync::Arc;

use glam::{Affine3A, Vec3};
use smallvec::SmallVec;

use super::{
    BodyMove, BodyPlace, BodyReading, Claim, ClipKeys, Collider, ColliderSize, Event, Hit, HitObject, JointPaths,
    NearQuery, Newcomer, Obscurity, Probe, Showing, Stature,
};
use crate::action::{ClipCue, Move, Takes};
use crate::ai::{Corner, KeepOut, Spawn, Tactic, Terrain, Wave};
use crate::defence::Outcome;
use crate::geometry::{Bounds, Convex, Shape, Stroke};
use crate::id::{Id, Keys, Name};
use crate::lock::Viewpoint;
use crate::movement::{Front, OnLeave, Scenery};
use crate::trace::{Barrier, Joint, RigPose, Segment, TrailStroke};

/// The span of the hit windows of a clip and a move's name.
pub type HitSpan<'a> = &'a dyn Fn(&str, &str) -> Option<(f64, f64)>;

pub trait Host: Nodes + Level + Models + Colliders + Tactician + Sights + Peers + Scripts {}

impl<T: Nodes + Level + Models + Colliders + Tactician + Sights + Peers + Scripts> Host for T {}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Presence {
    /// Freed, out of the scene, or in another fight's part of it.
    Gone,
    Paused,
    Running,
}

/// The scene's tree.
pub trait Nodes {
    /// The number of the engine's physics tick, in which there may be any number of steps.
    fn tick(&self) -> u64;
    /// In seconds.
    fn tick_length(&self) -> f32;
    fn keys(&self) -> Rc<dyn Keys>;
    /// The keys of the fight's part of the tree, and of the scene that is loaded.
    fn whereabouts(&self) -> [u64; 2];
    fn exists(&self, id: Id) -> bool;
    fn is_in_scene(&self, id: Id) -> bool;
    fn presence(&self, id: Id) -> Presence;
    fn parent(&self, id: Id) -> Option<Id>;
    /// Whether `inner` is `outer` or lies under it.
    fn holds(&self, outer: Id, inner: Id) -> bool;
    /// In the world. `None` out of the scene.
    fn frame(&self, id: Id) -> Option<Affine3A>;
    /// The velocity that a body says it has.
    fn velocity(&self, id: Id) -> Vec3;
    /// The way that a fighter with no body looks when it is not turned.
    fn front(&self, fighter: Id) -> Front;
    /// Those that players control.
    fn players(&self) -> Vec<Id>;
    /// Tells the game's maker of a mistake in a node's set-up, once.
    fn complain(&self, node: Id, problem: &str);

    fn position(&self, id: Id) -> Option<Vec3> {
        Some(self.frame(id)?.translation.into())
    }
}

/// Bodies, and the scenery that they move through.
pub trait Level {
    /// `None` if its transform cannot be moved.
    fn read_body(&self, body: Id) -> Option<BodyReading>;
    fn on_leave(&self, body: Id) -> OnLeave;
    /// The box round a body's shapes, in its own space.
    fn shapes_of(&self, body: Id) -> Option<Bounds>;
    /// A body that `is_new` is not yet known to the engine's areas.
    fn gravity(&self, body: Id, is_new: bool) -> Vec3;
    /// Has the engine work a body's gravity out again, although it stands still.
    fn refresh_gravity(&self, probe: &Probe, frame: Affine3A);
    /// A body is likely to stay where it is for some steps.
    fn let_sleep(&self, body: Id);
    fn scenery(&self, probe: &Probe) -> Box<dyn Scenery + '_>;
    /// Where scenery is on the move.
    fn moving_scenery(&self) -> Vec<Bounds>;
    fn body_place(&self, body: Id) -> Option<BodyPlace>;
}

/// Clips, and the rigs that they move.
pub trait Models {
    /// The length of a fighter's clip. One that it lacks is reported if it is `needed`.
    fn clip_length(&self, fighter: Id, clip: &Name, needed: bool) -> Option<f64>;
    fn clip_keys(&self, fighter: Id, clip: &Name) -> ClipKeys;
    /// The moves of a weapon in a fighter's hand.
    fn moves(&self, fighter: Id, weapon: Id, hits: HitSpan) -> Vec<Move>;
    /// A weapon's moves as its moveset has them, whoever holds it.
    /// With a `length`, every clip counts as that long, whoever holds the weapon.
    fn weapon_moves(&self, weapon: Id, length: Option<f64>) -> Vec<Move>;
    /// The level world metres that a clip's root goes between two times. `None` for a clip that stays in place.
    fn root_motion(&self, fighter: Id, clip: &Name, from: f64, to: f64) -> Option<Vec3>;
    fn obscurity(&self, fighter: Id, clip: &Name) -> Obscurity;
    /// Whether a screen shows anything within some metres of a point. `None` with no camera.
    fn is_seen(&self, point: Vec3, metres: f32) -> Option<bool>;
    /// How far a node's shapes reach below and above its origin.
    fn heights(&self, node: Id) -> Option<[f32; 2]>;
    /// Whether a mixer plays on with a clip. Unless it `matters`, one that was switched off may be noticed a step late.
    fn still_plays(&self, mixer: Id, clip: &Name, matters: bool) -> bool;
    /// Whether a weapon has left its wielder's hand in a way that gives no sign.
    fn is_cut_loose(&self, weapon: Id) -> bool;
    /// Only its joints and the `speed` that its wielder claims are filled in. Unless it is `thorough`, a joint that has
    /// never moved may be a tenth of a millimetre out. `room` is an empty list that its joints may go in.
    fn read_pose(&self, weapon: Id, thorough: bool, room: Vec<Joint>) -> Option<RigPose>;
    /// The paths that a clip gives the joints of the pose that was read last. It `plays_on` if it did so all this step.
    fn paths(&self, weapon: Id, mixer: Id, clip: &Name, plays_on: bool) -> Option<JointPaths>;
    /// The same through a fade or a tilt, for the clip times of some segments. `driver` is a fighter and its mixer.
    fn blended_paths(&self, weapon: Id, driver: (Id, Id), takes: &Takes, segments: &[Segment]) -> Option<JointPaths>;
    /// The convex shape that a weapon or a window has been given.
    fn shape_of(&self, node: Id) -> Option<Shape>;
}

/// What blades meet.
pub trait Colliders {
    /// Everything that may have come within reach in this step.
    fn colliders_near(&self, query: &NearQuery) -> Vec<Collider>;
    /// At least those of its shapes that meet `region`. Both are in its own space.
    fn shapes(&self, collider: &Collider, region: &dyn Fn() -> Bounds) -> SmallVec<[Shape; 2]>;
    fn collider_frame(&self, collider: &Collider) -> Affine3A;
    /// As [`Nodes::frame`], for the `nth` of the colliders that are asked about in step after step.
    fn followed_frame(&self, nth: usize, collider: Id) -> Option<Affine3A>;
    /// `None` for one with no shape.
    fn collider_size(&self, collider: Id) -> Option<ColliderSize>;
    /// Round all of a collider in the world. `None` unless that is quick to find.
    fn bounds_of_scenery(&self, node: Id, handle: u64) -> Option<Bounds>;
    /// The physics body that a collider is, or lies under.
    fn body_above(&self, collider: Id) -> Option<Id>;
    /// Its size, and whether it walks. `None` for a part of a ragdoll.
    fn barrier(&self, collider: &Collider) -> Option<Barrier>;
    /// Whether a collider is the weapon's or its wielder's, or belongs to what carries them.
    fn is_own(&self, weapon: Id, collider: &Collider) -> bool;
    /// The normal of the first body on `mask` between two points that `stops` a weapon.
    fn ray(&self, weapon: Id, ends: [Vec3; 2], mask: u32, stops: &dyn Fn(&Collider) -> bool) -> Option<Vec3>;
    fn has_trails(&self) -> bool;
    fn add_trail(&self, weapon: Id, stroke: TrailStroke);
    /// Draws strokes in the debug view, and returns a number for the drawing.
    fn draw_sweep(&self, weapon: Id, strokes: &[(Convex, Stroke)]) -> u64;
    /// Adds an outcome to such a drawing, or the reason why there was none.
    fn draw_contact(&self, drawing: u64, target: Id, point: Vec3, outcome: Result<Outcome, &'static str>);
}

/// What brains and encounters go by.
pub trait Tactician {
    /// The attacks of a fighter with a weapon.
    fn tactics(&self, fighter: Id, weapon: Id, stature: Stature) -> Arc<[Tactic]>;
    /// Measures the reach of one of a weapon's moves ahead of need. Returns whether there was such a one left to measure.
    fn study(&self, fighter: Id, weapon: Id, nth: usize) -> bool;
    /// Of a target that the kit does not move.
    fn stature(&self, target: Id) -> Stature;
    /// The way over the navigation mesh, with both its ends. Empty with no mesh.
    fn path(&self, from: Vec3, to: Vec3, layers: u32) -> Vec<Corner>;
    /// The nearest point of the navigation mesh.
    fn footing(&self, point: Vec3) -> Option<Vec3>;
    fn keep_outs(&self) -> Vec<KeepOut>;
    /// The level as a body meets it. `sole` is the height of its feet above its origin.
    fn terrain(&self, body: Id, sole: f32, keep_outs: Vec<KeepOut>) -> Option<Box<dyn Terrain + '_>>;
    /// The one above a node, or else the one that shares its closest ancestor.
    fn nearest_encounter(&self, node: Id) -> Option<Id>;
    fn waves(&self, encounter: Id) -> Vec<Wave>;
    fn name_of(&self, node: Id) -> Name;
}

/// What locks go by.
pub trait Sights {
    /// The enemies without vitals that may be within range. The bodies of `known` need not be looked at, and those of
    /// `loose` may be there without the engine knowing.
    fn strays(&self, lock: Id, centre: Vec3, range: f32, known: &[Id], loose: &[Id]) -> Vec<(Id, Claim)>;
    /// The target that a node is part of, and why that counts as one.
    fn claim(&self, lock: Id, node: Id) -> Option<(Id, Claim)>;
    /// A target's enabled lock points, the first to be taken first. `None` if it has none at all.
    fn lock_points(&self, lock: Id, target: Id) -> Option<Vec<Id>>;
    fn is_point_enabled(&self, point: Id) -> bool;
    fn takes_hits(&self, lock: Id, target: Id) -> bool;
    /// The node at the middle of a target.
    fn middle(&self, target: Id) -> Option<Id>;
    /// Whether a node is about to be freed.
    fn is_doomed(&self, node: Id) -> bool;
    fn layer(&self, collider: Id) -> u32;
    /// Whether scenery on `mask`, other than the fighter's and the target's own, lies between two points.
    fn is_hidden(&self, fighter: Id, target: Id, ends: [Vec3; 2], mask: u32) -> bool;
    fn viewpoint(&self, lock: Id, fighter: Id) -> Option<Viewpoint>;
}

/// What a fight shares with its copies on other peers.
pub trait Peers {
    /// They mean the same on every peer that has the same level, whatever that had before. With `search`, a node that
    /// the kit has not met is looked for, which takes long.
    fn shared_keys(&self, search: bool) -> Rc<dyn Keys>;
    /// Whether a node was saved with the level, so that every peer has it from the start.
    fn is_placed(&self, node: Id) -> bool;
}

/// Whatever may run a game's code, which may call or free anything.
pub trait Scripts {
    /// Gives fighters their players' intents.
    fn hear_players(&self, delta: f32);
    /// Brings the fighters' weapons and models up to date with the scene.
    fn refit_fighters(&self);
    /// Brings the windows' links, and the playheads of the game's own mixers, up to date.
    fn refit_windows(&self, delta: f32);
    /// Whether the game has any condition that its own code answers. This one runs no script.
    fn has_own_conditions(&self) -> bool;
    /// The numbers of those among a weapon's moves that hold for a fighter.
    fn own_conditions_met(&self, fighter: Id, weapon: Id, target: Option<Id>) -> Vec<u64>;
    fn announce(&self, event: Event);
    fn make_hit(&self, hit: &Hit) -> Box<dyn HitObject + '_>;
    /// Plays a step of `delta` seconds on a body's mixer.
    fn show(&self, showing: &Showing, delta: f32);
    /// Takes back the turn of a first-person fighter's arms, until it is next shown.
    fn straighten_arms(&self, fighter: Id);
    /// Plays an attack on a mixer that stays the game's own, or ends it.
    fn lend(&self, fighter: Id, cue: Option<&ClipCue>, delta: f32);
    fn move_body(&self, body: Id, to: &BodyMove);
    /// Makes a spawner's next enemy, of a wave's squad or not.
    fn spawn(&self, spawner: Id, squad: Option<(usize, usize)>);
    /// Makes one again that has been freed since a snapshot.
    fn respawn(&self, spawner: Id, spawn: &Spawn);
    /// Makes the one that the server's spawner has made, and returns its root.
    fn copy_spawn(&self, newcomer: &Newcomer) -> Option<Id>;
    /// Gives a weapon the parent that the server's has, in its grip or else at a place in the world.
    fn carry(&self, weapon: Id, parent: Id, place: Option<Affine3A>);
    /// Frees a spawned enemy. One that goes `at_once` does not wait for the end of the frame to leave the scene.
    fn despawn(&self, root: Id, at_once: bool);
    /// Puts the enemies of an encounter's or a spawner's loaded save in place.
    fn bring_back(&self, id: Id);
    /// Shows a body as a restore has left it.
    fn restore_body(&self, body: Id, place: &BodyPlace, cue: Option<ClipCue>, death: Option<bool>);
}
