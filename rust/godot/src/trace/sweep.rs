//! The trace stage: moves every window's clock, sweeps its weapons, and lists what happened.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3;
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::trace::{Passage, Strike, WindowEvent};

use super::contacts::{Eligibility, Search};
use super::handover::hand_over;
use super::jumps::Jumps;
use super::notify::Mode;
use super::posture::{Followed, Posture};
use super::resolve::{Event, Found, Happening, Source};
use super::scene::Scene;
use super::striker::{Form, Problem, Striker};
use super::tracker::{Control, Progress, Tracker, Trail};
use super::{AttackTraceNotify, MeleeWeapon, armoury};
use crate::support::{NodeRef, amount};
use crate::world::{Step, World};

pub fn begin_tick(world: &World) {
    armoury::refresh(world);
    for mut weapon in world.traces.fresh.take().iter().filter_map(NodeRef::get) {
        weapon.bind_mut().fresh = false;
    }
    let windows = world.traces.windows.borrow();
    for tracker in world.traces.awake.borrow().iter().filter_map(|id| windows.get(id)) {
        let tracker = &mut *tracker.borrow_mut();
        let Some(node) = (tracker.control == Control::Hand || tracker.entered).then(|| tracker.window.get()).flatten()
        else {
            continue;
        };
        let window = node.bind();
        if tracker.control == Control::Hand || window.auto_open {
            window.take_baseline(tracker);
        }
    }
}

/// The most drawn frames between two steps that a sweep passes through.
const MAX_FRAMES: usize = 64;

/// Notes how the last frame was drawn, unless a step has seen that. A fade or a tween shows only in the pose.
pub fn note_frame(world: &World) {
    if world.traces.stepped.take() || world.is_stepped_by_hand() {
        return;
    }
    let windows = world.traces.windows.borrow();
    for tracker in world.traces.awake.borrow().iter().filter_map(|id| windows.get(id)) {
        let Tracker { binding, trails, control, .. } = &mut *tracker.borrow_mut();
        if *control == Control::Closing || binding.observers.iter().any(|observer| observer.borrow().is_driven()) {
            continue;
        }
        let updates = binding.observers.iter().map(|observer| observer.borrow().updates()).fold(0.0, f32::max);
        for trail in trails.iter_mut().filter(|trail| trail.frames.len() < MAX_FRAMES) {
            if let Some((weapon, before)) = trail.weapon.running().zip(trail.before.as_ref()) {
                trail.frames.push((updates, trail.rigging.read(&weapon.bind(), before.scale)));
            }
        }
    }
}

/// Runs no script.
pub fn sweep(world: &World, step: Step) -> Vec<Event> {
    let traces = &world.traces;
    traces.stepped.set(true);
    armoury::refresh(world);
    let mut awake = traces.awake.take();
    world.observers.close_step(step.delta, &mut awake);
    let nodes: Vec<_> = awake.into_iter().filter_map(|id| traces.window(id)).collect();
    let (mut windows, mut armed) = (Vec::new(), Vec::new());
    for node in &nodes {
        let (window, id) = (node.bind(), node.instance_id_unchecked());
        if !node.can_process() {
            window.tracker.borrow_mut().forget_postures();
            traces.awake.borrow_mut().insert(id);
        } else if let Some(progress) = advance(world, &window, step.delta) {
            traces.awake.borrow_mut().insert(id);
            armed.push((window.tracker.clone(), progress));
            windows.push(window);
        }
    }
    traces.movers.borrow_mut().update(!armed.is_empty(), world.is_stepped_by_hand(), &traces.colliders.borrow().shapes);
    let prunes = world.steps().is_multiple_of(64);
    if prunes {
        traces.colliders.borrow_mut().shapes.prune();
    }
    hand_over(&armed);
    let mut timeline = Vec::new();
    if let Some(space) = (!armed.is_empty()).then(|| world.space()?.get_direct_space_state()).flatten() {
        let scene = RefCell::new(Scene::new(space, step.delta));
        for (window, (tracker, progress)) in windows.iter().zip(&armed) {
            let tracker = &mut *tracker.borrow_mut();
            let source = Rc::new(Source::of(window, tracker, progress));
            Sweeper { world, step, scene: &scene, window, source, progress, timeline: &mut timeline }.sweep(tracker);
        }
    }
    world.observers.open_step(prunes);
    timeline
}

fn advance(world: &World, window: &AttackTraceNotify, delta: f32) -> Option<Progress> {
    if window.tracker.borrow().binding.problem.is_some() {
        window.rebind(world);
    }
    let tracker = &mut *window.tracker.borrow_mut();
    let opens = tracker.entered && window.auto_open && tracker.announced.is_none();
    if opens {
        tracker.clock.begin();
        tracker.control = Control::Hand;
    }
    let progress = window.advance(tracker, delta);
    tracker.entered = false;
    let mut progress = progress?;
    progress.events.splice(0..0, opens.then_some(WindowEvent::Began(0.0)));
    Some(progress)
}

struct Sweeper<'a> {
    world: &'a World,
    step: Step,
    scene: &'a RefCell<Scene>,
    window: &'a AttackTraceNotify,
    source: Rc<Source>,
    progress: &'a Progress,
    timeline: &'a mut Vec<Event>,
}

/// One `Active` event.
#[derive(Clone, Copy)]
struct Stretch {
    from: f32,
    to: f32,
    strike: Strike,
    segment: usize,
}

impl<'a> Sweeper<'a> {
    fn stretches(&self) -> impl Iterator<Item = Stretch> + use<'a> {
        self.progress.events.iter().filter_map(|event| match *event {
            WindowEvent::Active { from, to, strike, segment } => Some(Stretch { from, to, strike, segment }),
            _ => None,
        })
    }

    fn sweep(&mut self, tracker: &mut Tracker) {
        let (window, first) = (self.window, self.stretches().next());
        tracker.match_trails();
        if let Some(first) = first {
            tracker.hits.keep(first.strike.opening, |target| {
                InstanceId::try_from_i64(target.cast_signed()).is_some_and(InstanceId::lookup_validity)
            });
            if !tracker.ever_armed {
                let problem = "it opened, but has no weapon. Make it a child of a MeleeWeapon, put one under the same wielder, or set weapon.";
                tracker.complaint.raise(&window.base(), problem);
            }
        }
        self.list_events(tracker);
        tracker.age += f64::from(self.step.delta);
        if first.is_none() && !window.span().is_ok_and(|span| span.is_near(&self.progress.segments, self.step.delta)) {
            return tracker.forget_postures();
        }
        let mut trails = std::mem::take(&mut tracker.trails);
        for trail in &mut trails {
            let node = trail.weapon.running();
            let Some(weapon) = node.as_ref().map(Gd::bind).filter(|weapon| weapon.is_live()) else {
                (trail.before, trail.frames) = (None, Vec::new());
                continue;
            };
            let problem = self.weapon(tracker, &weapon, trail).err();
            trail.frames.clear();
            drop(weapon);
            match (problem, trail.weapon) {
                (Some(Problem::Window(problem)), _) => tracker.complaint.raise(&window.base(), problem),
                (Some(Problem::Weapon(problem)), weapon) => {
                    _ = weapon.get().map(|node| node.clone().bind_mut().complaint.raise(node.upcast_ref(), problem))
                }
                (None, _) => {}
            }
        }
        tracker.trails = trails;
    }

    fn list_events(&mut self, tracker: &Tracker) {
        let events = &self.progress.events;
        let begun = events.iter().filter(|event| matches!(event, WindowEvent::Began(_))).count() as u32;
        let mut opening = tracker.clock.strike().opening.wrapping_sub(begun);
        for (index, event) in events.iter().enumerate() {
            let (time, happening) = match *event {
                WindowEvent::Began(time) => {
                    opening = opening.wrapping_add(1);
                    (time, Happening::Began)
                }
                WindowEvent::Active { .. } if matches!(events.get(index + 1), Some(WindowEvent::Active { .. })) => {
                    continue;
                }
                WindowEvent::Active { .. } if tracker.control == Control::Closing => continue,
                WindowEvent::Active { to, .. } => (to, Happening::Ticked),
                WindowEvent::Ended(time) => (time, Happening::Ended),
            };
            self.timeline.push(Event { time, source: self.source.clone(), opening, happening });
        }
    }

    /// Finds what is not to be swept. A projectile that has been put back flies anew.
    fn judge(
        &self,
        tracker: &mut Tracker,
        weapon: &MeleeWeapon,
        trail: &mut Trail,
        before: Option<&Posture>,
        now: &Posture,
    ) -> Jumps {
        let jumps = trail.flight.advance(self.world, weapon, before, now, self.step.delta);
        if before.is_none() || !jumps.joints.is_empty() {
            trail.origin = None;
        }
        let is_prop = || weapon.holder().id().is_none_or(|holder| self.world.lives.node(holder).is_none());
        if let Some(rested) = jumps.moved_alone.filter(|_| tracker.control != Control::Clip) {
            weapon.launch.set(None);
            if if weapon.is_carried() { self.window.auto_open && is_prop() } else { self.window.auto_open || rested } {
                tracker.hits.clear();
                trail.ignored.forget();
            }
        }
        jumps
    }

    fn weapon(&mut self, tracker: &mut Tracker, weapon: &MeleeWeapon, trail: &mut Trail) -> Result<(), Problem> {
        let (window, closing) = (self.window, tracker.control == Control::Closing);
        let now = trail.closing.take().unwrap_or_else(|| trail.rigging.read(weapon, amount(window.shape_scale)));
        let before = trail.before.take().filter(|before| before.resets == now.resets);
        let posed = self.progress.clip.as_ref().is_none_or(|(observer, _)| !observer.borrow().on_paper);
        let stepped = std::mem::replace(&mut trail.stepped, posed) && posed;
        let swept_already = closing && stepped && before.as_ref().is_some_and(|before| before.is_same(&now));
        let jumps = self.judge(tracker, weapon, trail, before.as_ref(), &now);
        let result = Form::of(window, weapon, &now).map(|form| {
            if self.stretches().next().is_some() && !swept_already {
                let observer = self.progress.clip.as_ref().map(|(observer, clip)| (observer.borrow(), clip));
                let layer = observer.as_ref().and_then(|(observer, clip)| Some((observer, observer.layer(clip)?)));
                let paths =
                    layer.and_then(|(observer, layer)| trail.paths.refresh(self.world, observer.mixer, layer, &now));
                let on_weapon = matches!(window.trace_mode(), Some(Mode::Blade | Mode::WeaponShape));
                if on_weapon && tracker.control == Control::Clip && paths.is_some_and(|paths| paths.overridden) {
                    return;
                }
                let segments = &self.progress.segments;
                let blended = layer.filter(|_| on_weapon).and_then(|(observer, layer)| {
                    let blend = observer.blend.as_ref().filter(|blend| blend.is_of(&layer.clip))?;
                    blend.paths(&self.world.traces.paths, &*observer.mixer.get()?, &layer.masks, &now.joints, segments)
                });
                let followed = layer.zip(paths).map(|((observer, layer), paths)| Followed {
                    paths: blended.as_ref().unwrap_or(&paths.paths),
                    updates: observer.updates().max(1.0),
                    segments,
                    was_shown: stepped,
                    shown: posed && layer.playhead.is_shown(),
                });
                let motion = now.motion(before.as_ref(), &trail.frames, &jumps, followed);
                let striker =
                    Striker::new(form, &motion, now.wielder, (before.as_ref().unwrap_or(&now).scale, now.scale));
                self.strike(tracker, weapon, &striker, trail, jumps.passage);
            }
        });
        trail.before = Some(now);
        result
    }

    fn strike(
        &mut self,
        tracker: &Tracker,
        weapon: &MeleeWeapon,
        striker: &Striker,
        trail: &mut Trail,
        passage: Passage,
    ) {
        let (window, origin) = (self.window, &mut trail.origin);
        let (by_hand, step_start) = (tracker.control != Control::Clip, tracker.age - f64::from(self.step.delta));
        let fixed = weapon.launch.get().filter(|_| window.is_launched(weapon));
        let launch = fixed.unwrap_or_else(|| weapon.launch_now(self.world));
        if window.is_launched(weapon) {
            weapon.launch.set(Some(launch));
        }
        let interval = Some(window.repeat_interval).filter(|interval| by_hand && *interval > 0.0);
        for Stretch { from, to, strike, segment } in self.stretches() {
            let strokes = striker.strokes(from, to, segment);
            let Some((convex, stroke)) = strokes.first() else { continue };
            let start = *origin.get_or_insert(stroke.at(from).frame.transform_point3(convex.root()));
            let body_at = |time, hilt: Vec3| {
                striker.wielder_at(time, segment).map_or(start, |feet| feet.with_y(feet.y.max(hilt.y)))
            };
            let search = Search {
                world: self.world,
                scene: self.scene,
                weapon,
                rigging: &trail.rigging,
                strokes: &strokes,
                eligibility: Eligibility { hits: &tracker.hits, strike, interval, step_start, delta: self.step.delta },
                body_at: &body_at,
                meets_obstacles: matches!(window.trace_mode(), Some(Mode::Blade | Mode::WeaponShape)),
                frozen: tracker.control == Control::Closing,
                passage,
            };
            let on_weapon = search.meets_obstacles.then_some(stroke);
            self.world.feel.trails.add_sweep(trail.weapon, || striker.trail(on_weapon, segment));
            let drawn =
                weapon.debug_draw.then(|| self.world.traces.debug.borrow_mut().add_sweep(&weapon.to_gd(), &strokes));
            for touch in search.run(trail.ignored.during(strike, interval.is_some(), weapon)) {
                let time = touch.contact.time;
                let clip_time =
                    self.progress.segments.get(segment).filter(|_| !by_hand).map(|segment| segment.clip_time(time));
                let age = step_start + f64::from(time * self.step.delta);
                let happening = Happening::Touched(Box::new(Found {
                    touch,
                    weapon: trail.weapon,
                    strike,
                    interval,
                    age,
                    clip_time,
                    launch,
                    drawn,
                }));
                self.timeline.push(Event { time, source: self.source.clone(), opening: strike.opening, happening });
            }
            let end = search.hilt_at(to);
            if striker.wielder_at(to, segment).is_none() && !search.is_blocked(start, end) {
                *origin = Some(end);
            }
        }
    }
}
