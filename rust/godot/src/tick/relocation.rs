//! Moves the kit's nodes over when their viewport is given another `World3D`, of which most nodes hear nothing.

use godot::classes::notify::NodeNotification;
use godot::classes::{ICamera3D, ICharacterBody3D, IMarker3D};
use godot::prelude::*;

use super::arrivals::notice;
use super::recorder::CombatRecorder;
use crate::classes::{
    AttackTraceNotify, CombatBrain, CombatCharacterBody, CombatEncounter, CombatGuard, CombatLockPoint, CombatSpawner,
    CombatVitals, LockOnComponent, MeleeWeapon,
};
use crate::glue::{Handle, NodeRef, descendants};
use crate::input::CombatPlayerInput;
use crate::view::{CombatCamera, CombatFeedback, CombatTrail};
use crate::world::{find_world, space_of, take_moved_viewports};

/// It may run scripts.
pub fn follow_viewports() {
    for viewport in take_moved_viewports().iter().filter_map(NodeRef::in_tree) {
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
            space_of(&node).and_then(find_world).inspect(|world| notice(world, &node));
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
        AttackTraceNotify: INode, MeleeWeapon: INode3D, CombatCharacterBody: ICharacterBody3D,
        CombatVitals: INode, CombatGuard: INode,
        CombatBrain: INode, CombatEncounter: INode, CombatSpawner: INode3D,
        CombatFeedback: INode, CombatTrail: INode3D,
        CombatPlayerInput: INode, LockOnComponent: INode3D,
        CombatCamera: ICamera3D, CombatLockPoint: IMarker3D, CombatRecorder: INode
    );
}
