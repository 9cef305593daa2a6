//! Makes the worlds on first use, and steps them from the scene tree's signals.

use std::cell::{Cell, RefCell};
use std::rc::{Rc, Weak};

use godot::classes::tween::{TweenPauseMode, TweenProcessMode};
use godot::classes::{Engine, SceneTree};
use godot::prelude::*;

use super::arrivals::Arrival;
use super::{World, relocation};
use crate::animation::Observers;
use crate::support::{NodeRef, descendants, require_main_thread};

thread_local! {
    static WORLDS: RefCell<Vec<Rc<World>>> = RefCell::default();
    static TREE: Cell<NodeRef<SceneTree>> = Cell::default();
}

/// The world of a node that is in the tree of a running game.
pub fn world_of(node: &Node) -> Option<Rc<World>> {
    if Engine::singleton().is_editor_hint() || !require_main_thread() {
        return None;
    }
    let space = space_of(node)?;
    find(space).or_else(|| {
        let tree = node.get_tree_or_null()?;
        let world = Rc::new(World::new(space));
        WORLDS.with_borrow_mut(|worlds| worlds.push(world.clone()));
        follow(tree.clone());
        for node in descendants::<Node>(tree.get_root()?.upcast_ref()) {
            if Arrival::of(&node).is_some() && space_of(&node) == Some(space) {
                world.notice(&node);
            }
        }
        Some(world)
    })
}

pub(super) fn tree() -> Option<Gd<SceneTree>> {
    TREE.get().get()
}

pub(super) fn space_of(node: &Node) -> Option<InstanceId> {
    Some(node.get_viewport()?.find_world_3d()?.instance_id())
}

pub(super) fn find(space: InstanceId) -> Option<Rc<World>> {
    WORLDS.with_borrow(|worlds| worlds.iter().find(|world| world.space == space).cloned())
}

/// A node's place in its world, from entering the tree to leaving it.
#[derive(Default)]
pub struct Membership(Weak<World>);

impl Membership {
    pub fn join(&mut self, node: &Node) -> Option<Rc<World>> {
        let world = world_of(node)?;
        self.0 = Rc::downgrade(&world);
        relocation::watch(node.get_viewport().into(), world.space);
        Some(world)
    }

    pub fn world(&self) -> Option<Rc<World>> {
        (!self.0.ptr_eq(&Weak::new()) && require_main_thread()).then(|| self.0.upgrade())?
    }

    pub fn leave(&mut self) -> Option<Rc<World>> {
        std::mem::take(&mut self.0).upgrade()
    }
}

fn follow(mut tree: Gd<SceneTree>) {
    if TREE.replace((&tree).into()) == (&tree).into() {
        return;
    }
    let step = Callable::from_fn("step_combat", |_| step_all());
    let on_tick = Callable::from_fn("begin_combat_tick", move |_| {
        Observers::catch_up();
        relocation::follow_viewports();
        each_world(|world| {
            if !world.is_stepped_by_hand() {
                world.begin_tick()
            }
        });
        step.call_deferred(&[]);
    });
    tree.connect("physics_frame", &on_tick);
    tree.connect("process_frame", &Callable::from_fn("draw_combat", |_| draw_all()));
    let on_node = Callable::from_fn("notice_node", |args| {
        let node = args.first().and_then(|node| node.try_to::<Gd<Node>>().ok());
        if let Some(node) = node
            && Arrival::of(&node).is_some()
            && let Some(world) = space_of(&node).and_then(find)
        {
            world.notice(&node);
        }
    });
    tree.connect("node_added", &on_node);
    // A lambda that is connected to a world has to go before the script languages do.
    if let Some(mut root) = tree.get_root() {
        root.connect("tree_exited", &Callable::from_fn("end_combat", |_| shut_down()));
    }
}

fn step_all() {
    relocation::follow_viewports();
    let Some(mut tree) = TREE.get().get() else { return };
    let delta = tree.get_root().map_or(0.0, |root| root.get_physics_process_delta_time());
    each_world(|world| {
        if !world.is_stepped_by_hand() {
            world.start_step(delta as f32, tree.is_paused())
        }
    });
    let traces = WORLDS.with_borrow(|worlds| worlds.iter().any(|world| world.traces.is_any_awake()));
    if delta > 0.0 && traces && tree.get_processed_tweens().iter_shared().any(|tween| tween.is_running()) {
        finish_after_tweens(&mut tree);
    } else {
        finish_all();
    }
}

/// Tweens run after a tick's deferred calls, in the order in which they were made, and may move a blade or a target.
fn finish_after_tweens(tree: &mut SceneTree) {
    let finish = Callable::from_fn("finish_combat_step", |_| finish_all());
    let Some(mut last) = tree.create_tween() else { return finish_all() };
    last.set_process_mode(TweenProcessMode::PHYSICS);
    last.set_pause_mode(TweenPauseMode::PROCESS);
    last.tween_callback(&finish);
}

fn finish_all() {
    each_world(World::finish_step);
    let gone: Vec<_> =
        WORLDS.with_borrow_mut(|worlds| worlds.extract_if(.., |world| !world.space.lookup_validity()).collect());
    gone.into_iter().for_each(dispose);
}

fn draw_all() {
    Observers::catch_up();
    let delta = TREE.get().get().and_then(|tree| tree.get_root()).map_or(0.0, |root| root.get_process_delta_time());
    each_world(|world| world.draw(delta));
}

/// By index, because a script may make a world meanwhile.
pub fn each_world(visit: impl Fn(&World)) {
    (0..).map_while(|index| WORLDS.with_borrow(|worlds| worlds.get(index).cloned())).for_each(|world| visit(&world));
}

fn dispose(world: Rc<World>) {
    if let Some(object) = world.object.get().get() {
        object.free();
    }
}

pub fn shut_down() {
    WORLDS.take().into_iter().for_each(dispose);
}
