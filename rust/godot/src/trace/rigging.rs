//! Remembers which nodes carry a weapon, so that its next posture takes little more than their transforms.

use godot::classes::{BoneAttachment3D, RemoteTransform3D};
use godot::obj::WithBaseField;
use godot::prelude::*;

use super::MeleeWeapon;
use super::armoury::touch;
use super::hold::Hold;
use super::posture::Posture;
use crate::animation::placed_by;
use crate::support::{Kept, NodeRef, Recast, ToGlam, holds, lineage};

#[derive(Default)]
pub struct Rigging(Option<Known>);

struct Known {
    /// The weapon's wielder and sockets. A change of its parents shows in its `resets`.
    setup: [NodeRef<Node3D>; 3],
    hold: Hold,
    posture: Posture,
    /// One for each joint, and whether its global transform is the one to read.
    nodes: Vec<(Kept<Node3D>, bool)>,
    attachments: Vec<(Kept<BoneAttachment3D>, i32)>,
    /// The weapon and its ancestors.
    carriers: Vec<InstanceId>,
}

impl Rigging {
    pub fn read(&mut self, weapon: &MeleeWeapon, scale: f32) -> Posture {
        let setup = [weapon.holder(), weapon.blade_base, weapon.blade_tip];
        let known = self
            .0
            .as_ref()
            .filter(|known| known.setup == setup && known.hold == weapon.hold && known.posture.resets == weapon.resets);
        known.and_then(|known| known.read(weapon, scale)).unwrap_or_else(|| {
            let posture = Posture::read(weapon, scale);
            self.0 = Known::of(setup, weapon, &posture);
            if weapon.hold == Hold::Attached && !posture.wielder.is_some_and(|it| posture.is_under(posture.weapon, it))
            {
                touch(&weapon.membership, weapon.base().instance_id());
            }
            posture
        })
    }

    /// A weapon that hangs on no bone is looked at afresh for each swing, since a remote transform may have taken it up.
    pub fn rest(&mut self) {
        self.0.take_if(|known| known.attachments.is_empty() && known.posture.wielder.is_some());
    }

    /// Whether a node is the weapon that was last read, or its wielder, or is above either.
    pub fn is_carrier(&self, node: &Gd<Node>, weapon: &MeleeWeapon) -> bool {
        match self.0.as_ref().filter(|known| known.posture.wielder.is_some()) {
            Some(known) => known.carriers.contains(&node.instance_id_unchecked()),
            None => holds(node, &weapon.base()) || weapon.holder().get().is_some_and(|wielder| holds(node, &wielder)),
        }
    }
}

impl Known {
    /// `None` while a socket is outside the tree.
    fn of(setup: [NodeRef<Node3D>; 3], weapon: &MeleeWeapon, posture: &Posture) -> Option<Self> {
        if setup[1..].iter().any(|socket| socket.id().is_some() && socket.in_tree().is_none()) {
            return None;
        }
        let (mut nodes, mut attachments) = (Vec::new(), Vec::new());
        for joint in &posture.joints {
            let node = joint.place.node.get()?;
            let attachment = node.recast::<BoneAttachment3D>();
            attachments.extend(attachment.map(|it| (it.get_bone_idx(), it)).map(|(bone, it)| (it.into(), bone)));
            let global = !joint.is_local || joint.place.parent != node.get_parent_node_3d().into();
            nodes.push((node.into(), global));
        }
        let mut carriers: Vec<_> = lineage(&weapon.base()).map(|node| node.instance_id()).collect();
        let apart = weapon.holder().get().filter(|holder| !carriers.contains(&holder.instance_id()));
        carriers.extend(apart.iter().flat_map(lineage).map(|node| node.instance_id()));
        Some(Self { setup, hold: weapon.hold, posture: posture.clone(), nodes, attachments, carriers })
    }

    /// `None` if the nodes no longer hang together as they did.
    fn read(&self, weapon: &MeleeWeapon, scale: f32) -> Option<Posture> {
        if !self.attachments.iter().all(|(node, bone)| node.get().is_some_and(|node| node.get_bone_idx() == *bone)) {
            return None;
        }
        let mut posture = self.posture.clone();
        for (joint, (node, global)) in self.nodes.iter().enumerate() {
            let place = posture.joints[joint].place;
            if place.remote {
                placed_by(&place.parent.in_tree()?.recast::<RemoteTransform3D>()?)
                    .filter(|it| place.node == it.into())?;
                posture.place(joint, posture.joints[joint].transform, false);
                continue;
            }
            let transform = if *global { node.in_tree()?.get_global_transform() } else { node.get()?.get_transform() };
            posture.place(joint, transform.glam(), *global);
        }
        // What a remote transform places gets there only after the step.
        let lags = posture.joints.iter().any(|joint| joint.place.remote);
        let (base, tip) = posture.blade.unwrap_or((posture.weapon, posture.weapon));
        for end in std::iter::once(tip).chain((base != posture.weapon).then_some(base)).filter(|_| !lags) {
            let seen = self.nodes[end].0.in_tree()?.get_global_position().glam();
            if !seen.abs_diff_eq(posture.position(end), 1e-4 + 1e-6 * seen.abs().max_element()) {
                return None;
            }
        }
        posture.scale = scale;
        posture.measure(weapon);
        Some(posture)
    }
}
