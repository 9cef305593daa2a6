//! The windows' share of a snapshot.

use glam::Vec3;
use melee_core::trace::{HitList, WindowClock};
use serde::{Deserialize, Serialize};

use super::hold::Launch;
use super::jumps::Flight;
use super::posture::Posture;
use super::tracker::Control;
use super::{AttackTraceNotify, MeleeWeapon};
use crate::support::NodeRef;
use crate::world::World;

#[derive(Serialize, Deserialize)]
struct SavedTrail {
    weapon: NodeRef<MeleeWeapon>,
    before: Option<Posture>,
    stepped: bool,
    closing: Option<Posture>,
    origin: Option<Vec3>,
    flight: Flight,
}

#[derive(Serialize, Deserialize)]
struct SavedWindow {
    window: NodeRef<AttackTraceNotify>,
    control: Control,
    clock: WindowClock,
    announced: Option<u32>,
    hits: HitList,
    age: f64,
    reached: f64,
    entered: bool,
    awake: bool,
    trails: Vec<SavedTrail>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedTraces {
    windows: Vec<SavedWindow>,
    /// Each weapon's count of jumps, whether it is new, and its launch.
    weapons: Vec<(NodeRef<MeleeWeapon>, u32, bool, Option<Launch>)>,
    following: bool,
}

pub fn save(world: &World) -> SavedTraces {
    let traces = &world.traces;
    let mut saved =
        SavedTraces { windows: Vec::new(), weapons: Vec::new(), following: traces.movers.borrow().is_following() };
    traces.weapons.each(|weapon| {
        saved.weapons.push(((&weapon).into(), weapon.bind().resets, weapon.bind().fresh, weapon.bind().launch.get()))
    });
    traces.windows.borrow().iter().for_each(|(id, tracker)| {
        let tracker = tracker.borrow();
        let trails = tracker.trails.iter().filter(|trail| trail.before.is_some() || trail.closing.is_some());
        saved.windows.push(SavedWindow {
            window: tracker.window,
            control: tracker.control,
            clock: tracker.clock,
            announced: tracker.announced,
            hits: tracker.hits.clone(),
            age: tracker.age,
            reached: tracker.reached,
            entered: tracker.entered,
            awake: traces.awake.borrow().contains(id),
            trails: trails
                .map(|it| SavedTrail {
                    weapon: it.weapon,
                    before: it.before.clone(),
                    stepped: it.stepped,
                    closing: it.closing.clone(),
                    origin: it.origin,
                    flight: it.flight,
                })
                .collect(),
        });
    });
    saved
}

pub fn restore(world: &World, saved: SavedTraces) {
    let traces = &world.traces;
    traces.movers.borrow_mut().rewind(saved.following);
    for (handle, resets, fresh, launch) in saved.weapons {
        if let Some(mut weapon) = handle.get() {
            let mut weapon = weapon.bind_mut();
            (weapon.resets, weapon.fresh) = (resets, fresh);
            weapon.launch.set(launch);
            traces.fresh.borrow_mut().extend(fresh.then_some(handle));
        }
    }
    for saved in saved.windows {
        let Some(tracker) = saved.window.id().and_then(|id| traces.windows.borrow().get(&id).cloned()) else {
            continue;
        };
        traces.awake.borrow_mut().extend(saved.window.id().filter(|_| saved.awake));
        let tracker = &mut *tracker.borrow_mut();
        (tracker.control, tracker.clock, tracker.announced) = (saved.control, saved.clock, saved.announced);
        (tracker.hits, tracker.age, tracker.reached, tracker.entered) =
            (saved.hits, saved.age, saved.reached, saved.entered);
        tracker.match_trails();
        tracker.forget_postures();
        tracker.trails.iter_mut().for_each(|trail| trail.flight = Flight::default());
        for saved in saved.trails {
            if let Some(trail) = tracker.trails.iter_mut().find(|trail| trail.weapon == saved.weapon) {
                (trail.before, trail.stepped, trail.closing, trail.origin) =
                    (saved.before, saved.stepped, saved.closing, saved.origin);
                trail.flight = saved.flight;
            }
        }
    }
}
