//! Moves the kit's nodes over when their viewport is given another `World3D`, of which most nodes hear nothing.

use std::cell::RefCell;

use godot::classes::notify::NodeNotification;
use godot::classes::{ICamera3D, ICharacterBody3D, IMarker3D, Viewport};
use godot::prelude::*;

use super::registry::{find, space_of};
use crate::support::{NodeRef, Recast, descendants};
use crate::trace::{AttackTraceNotify, MeleeWeapon};
use crate::{ai, defence, feel, movement, targeting};

thread_local! {
    /// The viewports through which nodes have joined a world, each with that world.
    static VIEWPORTS: RefCell<Vec<(NodeRef<Viewport>, InstanceId)>> = RefCell::default();
}

pub fn watch(viewport: NodeRef<Viewport>, space: InstanceId) {
    VIEWPORTS.with_borrow_mut(|all| (!all.contains(&(viewport, space))).then(|| all.push((viewport, space))));
}

/// It may run scripts.
pub fn follow_viewports() {
    let now = |viewport: NodeRef<Viewport>| Some(viewport.in_tree()?.find_world_3d()?.instance_id());
    let changed: Vec<_> = VIEWPORTS
        .with_borrow_mut(|all| all.extract_if(.., |(viewport, space)| now(*viewport) != Some(*space)).collect());
    for viewport in changed.iter().filter_map(|(viewport, _)| viewport.in_tree()) {
        let mut nodes = descendants::<Node>(&viewport);
        nodes.retain(|node| node.get_viewport().as_ref() == Some(&viewport));
        let nodes: Vec<_> = nodes.iter().map(NodeRef::from).collect();
        for node in nodes.iter().rev().filter_map(NodeRef::in_tree) {
            match node.recast() {
                Some(window) => AttackTraceNotify::leave(window),
                None => tell(node, NodeNotification::EXIT_TREE),
            }
        }
        for node in nodes.iter().filter_map(NodeRef::in_tree) {
            tell(node.clone(), NodeNotification::ENTER_TREE);
            space_of(&node).and_then(find).map(|world| world.notice(&node));
        }
    }
}

/// Only the kit's side of the node hears it.
fn tell(node: Gd<Node>, what: NodeNotification) {
    macro_rules! tell {
        ($($class:ty: $interface:ident),*) => {$(
            if let Some(mut node) = node.recast::<$class>() {
                $interface::on_notification(&mut *node.bind_mut(), i32::from(what).into());
            }
        )*};
    }
    tell!(
        AttackTraceNotify: INode, MeleeWeapon: INode3D, movement::CombatCharacterBody: ICharacterBody3D,
        defence::CombatVitals: INode, defence::CombatGuard: INode,
        ai::CombatBrain: INode, ai::CombatEncounter: INode, ai::CombatSpawner: INode3D,
        feel::CombatFeedback: INode, feel::CombatTrail: INode3D,
        targeting::CombatPlayerInput: INode, targeting::LockOnComponent: INode3D,
        targeting::CombatCamera: ICamera3D, targeting::CombatLockPoint: IMarker3D
    );
}
