//! The trace stage: moves every window's clock, sweeps its weapons, and lists what happened.

use glam::Vec3;
use godot::classes::PhysicsDirectSpaceState3D;
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::trace::{Strike, WindowEvent};

use super::contacts::{Eligibility, Search};
use super::handover::hand_over;
use super::notify::Mode;
use super::posture::{Followed, Posture};
use super::resolve::{Event, Found, Happening, Timeline};
use super::striker::{Form, Problem, Striker};
use super::tracker::{Control, Progress, Trail};
use super::{AttackTraceNotify, MeleeWeapon, binding};

use crate::support::{NodeRef, amount};
use crate::world::{Step, World};

pub fn begin_tick(world: &World) {
    binding::refresh(world);
    for mut weapon in world.traces.fresh.take().iter().filter_map(NodeRef::get) {
        weapon.bind_mut().fresh = false;
    }
    for mut window in world.traces.awake.borrow().iter().filter_map(|id| world.traces.windows.get(*id)) {
        let mut window = window.bind_mut();
        if window.tracker.control == Control::Hand || window.tracker.entered && window.auto_open {
            window.take_baseline();
        }
    }
}

/// Runs no script.
pub fn sweep(world: &World, step: Step) -> Timeline {
    let traces = &world.traces;
    binding::refresh(world);
    let mut awake = traces.awake.take();
    world.observers.close_step(&mut awake);
    let mut timeline = Timeline::default();
    let mut armed = Vec::new();
    awake.retain(|id| {
        let Some(mut node) = traces.windows.get(*id) else { return false };
        let running = node.can_process();
        let mut window = node.bind_mut();
        if !running {
            window.tracker.forget_postures();
            return true;
        }
        if window.tracker.binding.problem.is_some() {
            window.rebind(world);
        }
        let opens = window.tracker.entered && window.auto_open && window.tracker.announced.is_none();
        if opens {
            window.tracker.clock.begin();
            window.tracker.control = Control::Hand;
        }
        let progress = window.advance();
        window.tracker.entered = false;
        drop(window);
        let Some(mut progress) = progress else { return false };
        progress.events.splice(0..0, opens.then_some(WindowEvent::Began(0.0)));
        armed.push((node, progress));
        true
    });
    traces.awake.borrow_mut().append(&mut awake);
    traces.movers.borrow_mut().update(!armed.is_empty(), step.delta, world.is_stepped_by_hand());
    let prunes = world.steps().is_multiple_of(64);
    if prunes {
        traces.colliders.borrow_mut().shapes.prune();
    }
    hand_over(&mut armed);
    if let Some(space) = world.space().filter(|_| !armed.is_empty()).and_then(|space| space.get_direct_space_state()) {
        for (mut node, progress) in armed {
            Sweeper { world, step, space: space.clone(), progress: &progress, timeline: &mut timeline }
                .window(&mut node.bind_mut());
        }
    }
    world.observers.open_step(prunes);
    timeline
}

struct Sweeper<'a> {
    world: &'a World,
    step: Step,
    space: Gd<PhysicsDirectSpaceState3D>,
    progress: &'a Progress,
    timeline: &'a mut Timeline,
}

/// One `Active` event.
#[derive(Clone, Copy)]
struct Stretch {
    from: f32,
    to: f32,
    strike: Strike,
    segment: usize,
}

impl Sweeper<'_> {
    fn stretches(&self) -> impl Iterator<Item = Stretch> {
        self.progress.events.iter().filter_map(|event| match *event {
            WindowEvent::Active { from, to, strike, segment } => Some(Stretch { from, to, strike, segment }),
            _ => None,
        })
    }

    fn window(&mut self, window: &mut AttackTraceNotify) {
        let node = window.to_gd();
        let first = self.stretches().next();
        window.tracker.match_trails();
        if let Some(first) = first {
            window.tracker.hits.keep(first.strike.opening, |target| {
                InstanceId::try_from_i64(target.cast_signed()).is_some_and(InstanceId::lookup_validity)
            });
            if !window.tracker.ever_armed {
                let problem = "it opened, but has no weapon. Make it a child of a MeleeWeapon, put one under the same wielder, or set weapon.";
                window.tracker.complaint.raise(node.upcast_ref(), problem);
            }
        }
        self.list_events(window, (&node).into());
        window.tracker.age += f64::from(self.step.delta);
        let near = || {
            window
                .span()
                .ok()
                .zip(self.progress.segments.last())
                .is_some_and(|(span, last)| span.is_near(last, self.step.delta))
        };
        if first.is_none() && !near() {
            return window.tracker.forget_postures();
        }
        let mut trails = std::mem::take(&mut window.tracker.trails);
        for trail in &mut trails {
            let Some(mut weapon) =
                trail.weapon.in_tree().filter(|weapon| weapon.bind().is_live() && weapon.can_process())
            else {
                trail.before = None;
                continue;
            };
            let problem = self.weapon(window, &weapon.bind(), trail).err();
            match problem {
                Some(Problem::Window(problem)) => window.tracker.complaint.raise(node.upcast_ref(), problem),
                Some(Problem::Weapon(problem)) => {
                    let node = weapon.clone();
                    weapon.bind_mut().complaint.raise(node.upcast_ref(), problem);
                }
                None => {}
            }
        }
        window.tracker.trails = trails;
    }

    fn list_events(&mut self, window: &AttackTraceNotify, node: NodeRef<AttackTraceNotify>) {
        let events = &self.progress.events;
        let begun = events.iter().filter(|event| matches!(event, WindowEvent::Began(_))).count() as u32;
        let mut opening = window.tracker.clock.strike().opening.wrapping_sub(begun);
        for (index, event) in events.iter().enumerate() {
            let (time, happening) = match *event {
                WindowEvent::Began(time) => {
                    opening = opening.wrapping_add(1);
                    (time, Happening::Began)
                }
                WindowEvent::Active { .. } if matches!(events.get(index + 1), Some(WindowEvent::Active { .. })) => {
                    continue;
                }
                WindowEvent::Active { .. } if window.tracker.control == Control::Closing => continue,
                WindowEvent::Active { to, .. } => (to, Happening::Ticked),
                WindowEvent::Ended(time) => (time, Happening::Ended),
            };
            self.timeline.events.push(Event { time, window: node, opening, happening });
        }
        if let (Some((observer, _)), Control::Clip, false) =
            (&self.progress.clip, window.tracker.control, events.is_empty())
        {
            self.timeline.playbacks.extend(node.id().map(|id| (id, (observer.clone(), observer.borrow().playback()))));
        }
    }

    fn weapon(&mut self, window: &AttackTraceNotify, weapon: &MeleeWeapon, trail: &mut Trail) -> Result<(), Problem> {
        let closing = window.tracker.control == Control::Closing;
        let now = trail.closing.take().unwrap_or_else(|| Posture::read(weapon, amount(window.shape_scale)));
        let before = trail.before.take().filter(|before| before.resets == now.resets);
        let posed = self.progress.clip.as_ref().is_none_or(|(observer, _)| !observer.borrow().on_paper);
        let stepped = std::mem::replace(&mut trail.stepped, posed) && posed;
        let swept_already = closing && stepped && before.as_ref().is_some_and(|before| before.is_same(&now));
        if before.is_none() {
            trail.origin = None;
        }
        let result = Form::of(window, weapon, &now).map(|form| {
            if self.stretches().next().is_some() && !swept_already {
                let observer = self.progress.clip.as_ref().map(|(observer, clip)| (observer.borrow(), clip));
                let layer =
                    observer.as_ref().and_then(|(observer, clip)| Some((observer.mixer.get()?, observer.layer(clip)?)));
                let followed = layer.and_then(|(mixer, layer)| {
                    let paths = trail.paths.refresh(self.world, &mixer, layer, &now)?;
                    Some(Followed {
                        paths,
                        segments: &self.progress.segments,
                        was_shown: stepped,
                        shown: posed && layer.playhead.is_shown(),
                    })
                });
                let on_weapon = matches!(window.trace_mode(), Some(Mode::Blade | Mode::WeaponShape));
                if on_weapon
                    && window.tracker.control == Control::Clip
                    && followed.as_ref().is_some_and(|clip| clip.paths.overridden)
                {
                    return;
                }
                let motion = now.motion(before.as_ref(), followed, self.step.delta);
                let striker =
                    Striker::new(form, &motion, now.wielder, (before.as_ref().unwrap_or(&now).scale, now.scale));
                self.strike(window, weapon, &striker, &mut trail.origin);
            }
        });
        trail.before = Some(now);
        result
    }

    fn strike(
        &mut self,
        window: &AttackTraceNotify,
        weapon: &MeleeWeapon,
        striker: &Striker,
        origin: &mut Option<Vec3>,
    ) {
        let tracker = &window.tracker;
        let (by_hand, step_start) = (tracker.control != Control::Clip, tracker.age - f64::from(self.step.delta));
        let action = self.world.fighters.get(weapon.holder().id().or(Some(weapon.base().instance_id())));
        let attack = action.and_then(|fighter| {
            let fighter = fighter.borrow();
            Some((fighter.actor.action().attack()?.tuning.source, fighter.actor.action().damage_scale()))
        });
        let interval = Some(window.repeat_interval).filter(|interval| by_hand && *interval > 0.0);
        for Stretch { from, to, strike, segment } in self.stretches().collect::<Vec<_>>() {
            let strokes = striker.strokes(from, to, segment);
            let Some((convex, stroke)) = strokes.first() else { continue };
            let start = *origin.get_or_insert(stroke.at(from).frame.transform_point3(convex.root()));
            let body_at = |time, hilt: Vec3| {
                striker.wielder_at(time, segment).map_or(start, |feet| feet.with_y(feet.y.max(hilt.y)))
            };
            let search = Search {
                world: self.world,
                space: self.space.clone(),
                weapon,
                strokes: &strokes,
                eligibility: Eligibility { hits: &tracker.hits, strike, interval, step_start, delta: self.step.delta },
                body_at: &body_at,
                meets_obstacles: matches!(window.trace_mode(), Some(Mode::Blade | Mode::WeaponShape)),
                frozen: tracker.control == Control::Closing,
            };
            let on_weapon = search.meets_obstacles.then_some(stroke);
            self.world.feel.trails.add_sweep(&weapon.to_gd(), || striker.trail(on_weapon, segment));
            let drawn =
                weapon.debug_draw.then(|| self.world.traces.debug.borrow_mut().add_sweep(&weapon.to_gd(), &strokes));
            for touch in search.run() {
                let time = touch.contact.time;
                let clip_time =
                    self.progress.segments.get(segment).filter(|_| !by_hand).map(|segment| segment.clip_time(time));
                let age = step_start + f64::from(time * self.step.delta);
                let happening = Happening::Touched(Box::new(Found {
                    touch,
                    weapon: (&weapon.to_gd()).into(),
                    strike,
                    interval,
                    age,
                    clip_time,
                    attack,
                    drawn,
                }));
                self.timeline.events.push(Event {
                    time,
                    window: (&window.to_gd()).into(),
                    opening: strike.opening,
                    happening,
                });
            }
            let end = search.hilt_at(to);
            if striker.wielder_at(to, segment).is_none() && !search.is_blocked(start, end) {
                *origin = Some(end);
            }
        }
    }
}
