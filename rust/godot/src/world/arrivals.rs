//! What a world makes of the engine's own nodes as they enter it.

use godot::classes::{
    AnimationMixer, BoneAttachment3D, CollisionObject3D, CollisionShape3D, CsgShape3D, PhysicalBone3D,
    RemoteTransform3D, Skeleton3D, SkeletonModifier3D,
};
use godot::prelude::*;

use super::World;
use crate::defence::CombatHurtbox;
use crate::support::{Recast, ancestors};

#[derive(Clone, Copy)]
pub(super) enum Arrival {
    Collider,
    Csg,
    Shape,
    Mixer,
    Skeleton,
    Remote,
}

impl Arrival {
    pub fn of(node: &Gd<Node>) -> Option<Self> {
        match_class! { node.clone(),
            _ @ CollisionObject3D => Some(Self::Collider),
            _ @ CsgShape3D => Some(Self::Csg),
            _ @ CollisionShape3D => Some(Self::Shape),
            _ @ AnimationMixer => Some(Self::Mixer),
            _ @ Skeleton3D => Some(Self::Skeleton),
            _ @ SkeletonModifier3D => Some(Self::Skeleton),
            _ @ RemoteTransform3D => Some(Self::Remote),
            _ => None,
        }
    }
}

impl World {
    pub(super) fn notice(&self, node: &Gd<Node>) -> Option<()> {
        let arrival = Arrival::of(node)?;
        let fighter = || ancestors(node).find_map(|node| self.fighters.get(Some(node.instance_id())));
        match arrival {
            Arrival::Collider => {
                self.traffic.borrow_mut().machinery.notice(node);
                let collider = node.recast()?;
                self.traces.notice_collider(&collider);
                let layers = posed_layers(&collider)?;
                fighter()?.borrow_mut().posed_layers |= layers;
            }
            Arrival::Csg => self.traffic.borrow_mut().machinery.notice(node),
            Arrival::Shape => self.traces.notice_shape(node.get_parent()?.instance_id()),
            Arrival::Mixer => {
                self.traces.notice_mixer(node);
                self.fighters.notice_mixer(node.instance_id());
                fighter()?.borrow_mut().notice_model();
            }
            Arrival::Skeleton => fighter()?.borrow_mut().notice_model(),
            Arrival::Remote => self.traces.notice_remote(&node.recast()?),
        }
        Some(())
    }
}

/// The layers on which a collider may be hit, if a pose moves it.
fn posed_layers(collider: &Gd<CollisionObject3D>) -> Option<u32> {
    // A ragdoll's bones are usually on a layer of their own, which no weapon hits.
    if collider.recast::<PhysicalBone3D>().is_some() {
        return Some(collider.get_collision_layer());
    }
    let mut above = ancestors(collider).take_while(|node| node.recast::<CollisionObject3D>().is_none());
    let on_bone = above.any(|node| node.recast::<BoneAttachment3D>().is_some());
    (on_bone || collider.recast::<CombatHurtbox>().is_some()).then_some(u32::MAX)
}
