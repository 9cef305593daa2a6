//! Steps the worlds from the scene tree's signals.

use std::cell::{Cell, RefCell};

use godot::classes::Engine;
use godot::classes::tween::{TweenPauseMode, TweenProcessMode};
use godot::prelude::*;
use melee_core::sim::{Arena, Nodes, Simulation};

use super::arrivals::{Arrival, notice};
use super::posing::draw_fighters;
use super::relocation::follow_viewports;
use crate::animation::{forget_freed_mixers, hear_other_threads};
use crate::classes::{EagerBodies, LockOnComponent, Ragdolls, draw_indicator, show_props, turn_pivot};
use crate::glue::{Clock, NodeRef, descendants};
use crate::input::Players;
use crate::physics::{ShapeCache, ShapeQueries};
use crate::view::{Cameras, CombatCamera, Feel, draw_trails, play_effects, show_finishers, show_projectiles};
use crate::world::{Ticking, World, each_world, end_lost_worlds, find_world, shut_down, space_of};

thread_local! {
    static TREE: Cell<NodeRef<SceneTree>> = Cell::default();
}

pub(super) fn tree() -> Option<Gd<SceneTree>> {
    TREE.get().get()
}

impl Ticking for World {
    fn begin(&self, tree: Gd<SceneTree>) {
        follow(tree.clone());
        self.part::<RefCell<ShapeQueries>>();
        let nodes = tree.get_root().map(|root| descendants::<Node>(&root)).unwrap_or_default();
        nodes
            .iter()
            .filter(|node| Arrival::of(node).is_some() && space_of(node) == Some(self.space))
            .for_each(|node| notice(self, node));
    }
}

fn follow(mut tree: Gd<SceneTree>) {
    if TREE.replace((&tree).into()) == (&tree).into() {
        return;
    }
    let step = Callable::from_fn("step_combat", |_| step_all());
    let on_tick = Callable::from_fn("begin_combat_tick", move |_| {
        hear_other_threads();
        follow_viewports();
        each_automatic_world(|arena| arena.begin_tick());
        step.call_deferred(&[]);
    });
    tree.connect("physics_frame", &on_tick);
    tree.connect("process_frame", &Callable::from_fn("draw_combat", |_| draw_all()));
    let on_node = Callable::from_fn("notice_node", |args| {
        if let Some(node) = args.first().and_then(|node| node.try_to::<Gd<Node>>().ok())
            && Arrival::of(&node).is_some()
            && let Some(world) = space_of(&node).and_then(find_world)
        {
            notice(&world, &node);
        }
    });
    tree.connect("node_added", &on_node);
    // A lambda that is connected to a world has to go before the script languages do.
    if let Some(mut root) = tree.get_root() {
        root.connect("tree_exited", &Callable::from_fn("end_combat", |_| shut_down()));
    }
}

/// Those that no script steps.
fn each_automatic_world(mut visit: impl FnMut(Arena)) {
    each_world(|world| {
        if !world.fight.read(|sim| sim.local.by_hand) {
            visit(world.arena());
        }
    });
}

fn step_all() {
    follow_viewports();
    let Some(mut tree) = tree() else { return };
    let (delta, mut traces) = (tree.get_root().map_or(0.0, |root| root.get_physics_process_delta_time()), false);
    each_automatic_world(|arena| {
        arena.start_step(delta as f32, tree.is_paused());
        traces |= arena.fight.read(Simulation::is_any_window_awake);
    });
    let has_tweens = delta > 0.0 && traces && tree.get_processed_tweens().iter_shared().any(|tween| tween.is_running());
    // Tweens run after a tick's deferred calls, in the order in which they were made, and may move a blade or a target.
    let Some(mut last) = has_tweens.then(|| tree.create_tween()) else { return finish_all() };
    last.set_process_mode(TweenProcessMode::PHYSICS);
    last.set_pause_mode(TweenPauseMode::PROCESS);
    last.tween_callback(&Callable::from_fn("finish_combat_step", |_| finish_all()));
}

fn finish_all() {
    each_world(|world| world.arena().finish_step());
    end_lost_worlds();
}

fn draw_all() {
    hear_other_threads();
    let delta = tree().and_then(|tree| tree.get_root()).map_or(0.0, |root| root.get_process_delta_time());
    let mut has_trails = false;
    each_world(|world| {
        draw(world, delta);
        has_trails |= world.part::<Feel>().trails.is_any_drawing();
    });
    // Timers run after a frame's scripts, and after the skeletons' deferred updates.
    if let Some(mut tree) = tree().filter(|_| has_trails) {
        let redraw = |_: &[&Variant]| {
            let ahead = Engine::singleton().get_physics_interpolation_fraction() as f32;
            each_world(|world| draw_trails(world, world.tick_length() * ahead));
        };
        tree.create_timer(0.0).connect("timeout", &Callable::from_fn("draw_trails", redraw));
    }
}

/// Runs before the scene's own code for a drawn frame.
fn draw(world: &World, delta: f64) {
    let engine = Engine::singleton();
    let tick = engine.get_time_scale() / f64::from(engine.get_physics_ticks_per_second());
    let (smoothing, delta) = (delta < tick * 0.75 && !world.fight.read(|sim| sim.local.by_hand), delta as f32);
    world.arena().begin_frame(delta, smoothing);
    draw_fighters(world, smoothing.then(|| tick * engine.get_physics_interpolation_fraction()));
    world.frames.update(|frames| frames + 1);
    let players = world.part::<Players>();
    play_effects(world, delta, |fighter, jolt| {
        players.local(world).find(|it| it.1 == fighter).inspect(|it| it.0.bind().rumble(jolt.rumble, jolt.duration));
    });
    players.look(world, delta);
    for lock in running_locks(world) {
        turn_pivot(lock, delta, Clock::Frame);
        draw_indicator(lock, delta);
    }
    running_cameras(world).for_each(|camera| CombatCamera::draw(world, camera, delta));
}

/// Follows a step.
pub(super) fn after_step(world: &World, delta: f32) {
    let before = world.age.replace(world.age.get() + f64::from(delta));
    world.last_delta.set(delta);
    running_locks(world).for_each(|lock| turn_pivot(lock, delta, Clock::Tick));
    running_cameras(world).for_each(|camera| CombatCamera::step(world, camera, delta));
    show_props(world);
    show_projectiles(world);
    show_finishers(world, || {
        world.part::<Players>().local(world).filter(|it| it.0.bind().enabled).map(|it| it.1).collect()
    });
    world.part::<EagerBodies>().0.each(|body| drop(body.bind().slide_collisions()));
    if before.floor() != world.age.get().floor() {
        forget_freed_mixers(world);
        world.part::<Ragdolls>().settle();
        world.part::<RefCell<ShapeCache>>().borrow_mut().prune();
    }
}

/// Each is checked when its turn comes, since scripts run in between.
fn running_locks(world: &World) -> impl Iterator<Item = NodeRef<LockOnComponent>> {
    let locks: Vec<_> = world.fight.read(|sim| sim.locks.keys().copied().map(NodeRef::of).collect());
    locks.into_iter().filter(|lock| lock.running().is_some())
}

fn running_cameras(world: &World) -> impl Iterator<Item = NodeRef<CombatCamera>> {
    world.part::<Cameras>().all.handles().into_iter().filter(|camera| camera.running().is_some())
}
