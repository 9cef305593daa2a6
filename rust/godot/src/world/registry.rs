//! Makes the worlds on first use, and keeps track of which nodes are in which.

use std::cell::RefCell;
use std::rc::{Rc, Weak};

use godot::classes::{Engine, Viewport};
use godot::prelude::*;
use melee_core::id::Id;

use super::{Ticking, World};
use crate::glue::{Handle, NodeRef, exists, lineage, look_up, require_main_thread};

thread_local! {
    static WORLDS: RefCell<Vec<Rc<World>>> = RefCell::default();
    /// The viewports through which nodes have joined a world, each with that world.
    static VIEWPORTS: RefCell<Vec<(NodeRef<Viewport>, Id)>> = RefCell::default();
}

/// The world of a node that is in the tree of a running game.
pub fn world_of(node: &Node) -> Option<Rc<World>> {
    if Engine::singleton().is_editor_hint() || !require_main_thread() {
        return None;
    }
    let space = space_of(node)?;
    find_world(space).or_else(|| {
        let shows_it = |it: &Gd<Viewport>| it.find_world_3d().is_some_and(|world| world.id() == space);
        let viewport = lineage(&node.get_viewport()?).filter_map(|it| it.recast()).filter(shows_it).last()?;
        let (tree, world) = (node.get_tree_or_null()?, Rc::new(World::new(space, viewport.id())));
        WORLDS.with_borrow_mut(|worlds| worlds.push(world.clone()));
        world.begin(tree);
        Some(world)
    })
}

pub fn space_of(node: &Node) -> Option<Id> {
    Some(node.get_viewport()?.find_world_3d()?.id())
}

pub fn find_world(space: Id) -> Option<Rc<World>> {
    WORLDS.with_borrow(|worlds| worlds.iter().find(|world| world.space == space).cloned())
}

/// A node's place in its world, from entering the tree to leaving it.
#[derive(Default)]
pub struct Membership(Weak<World>);

impl Membership {
    pub fn join<T: Inherits<Node>>(&mut self, node: &Gd<T>) -> Option<Rc<World>> {
        let world = world_of(node.upcast_ref())?;
        self.0 = Rc::downgrade(&world);
        world.keys.enrol(node.id());
        let entry = (node.upcast_ref::<Node>().get_viewport().into(), world.space);
        VIEWPORTS.with_borrow_mut(|all| (!all.contains(&entry)).then(|| all.push(entry)));
        Some(world)
    }

    pub fn world(&self) -> Option<Rc<World>> {
        (!self.0.ptr_eq(&Weak::new()) && require_main_thread()).then(|| self.0.upgrade())?
    }

    pub fn is_client(&self) -> bool {
        godot::init::is_main_thread() && self.world().is_some_and(|world| world.is_client())
    }

    pub fn is_in(&self, world: &World) -> bool {
        std::ptr::eq(self.0.as_ptr(), world)
    }

    pub fn leave(&mut self) -> Option<Rc<World>> {
        std::mem::take(&mut self.0).upgrade()
    }
}

/// The viewports that have been given another `World3D` since their nodes joined one.
pub fn take_moved_viewports() -> Vec<NodeRef<Viewport>> {
    let now = |viewport: NodeRef<Viewport>| Some(viewport.in_tree()?.find_world_3d()?.id());
    VIEWPORTS.with_borrow_mut(|all| {
        all.extract_if(.., |(viewport, space)| now(*viewport) != Some(*space)).map(|it| it.0).collect()
    })
}

/// By index, because a script may make a world meanwhile.
pub fn each_world(mut visit: impl FnMut(&World)) {
    (0..).map_while(|index| WORLDS.with_borrow(|worlds| worlds.get(index).cloned())).for_each(|world| visit(&world));
}

/// Ends the worlds whose `World3D` is gone.
pub fn end_lost_worlds() {
    end_worlds(|world| !exists(world.space));
}

pub fn shut_down() {
    end_worlds(|_| true);
}

fn end_worlds(ends: fn(&World) -> bool) {
    let ended: Vec<_> = WORLDS.with_borrow_mut(|worlds| worlds.extract_if(.., |world| ends(world)).collect());
    ended.into_iter().filter_map(|world| look_up::<Object>(world.object.get()?)).for_each(Gd::free);
}
