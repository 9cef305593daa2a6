//! Whether a weapon is carried by its wielder, or only belongs to it, as an arrow does.

use std::cell::RefCell;

use godot::classes::{Engine, RigidBody3D};
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::sim::{Hold, Simulation};

use super::body::CombatCharacterBody;
use super::weapon::MeleeWeapon;
use super::weapon_index::{WeaponIndex, touch};
use crate::animation::Carriers;
use crate::glue::{Handle, exists, runs};
use crate::world::World;

/// Whether a node moves with a wielder. Physics moves a rigid body wherever it is in the tree.
pub fn is_attached(node: &Gd<Node3D>, wielder: &Gd<Node3D>) -> bool {
    let is_free = |node: &Gd<Node3D>| node.recast::<RigidBody3D>().is_some_and(|body| !body.is_freeze_enabled());
    let by = |carriers: Carriers| {
        carriers.chain(node).find(|node| node == wielder || is_free(node)).as_ref() == Some(wielder)
    };
    by(Carriers::default()) || by(Carriers::under(wielder))
}

impl MeleeWeapon {
    /// As of this tick. The editor has no ticks, so there it is worked out.
    pub fn is_carried(&self) -> bool {
        let in_editor = || {
            Engine::singleton().is_editor_hint() && self.holder().get().is_some_and(|it| self.would_be_carried_by(&it))
        };
        self.hold.is_carried() || in_editor()
    }

    /// As things stand now.
    pub fn would_be_carried_by(&self, wielder: &Gd<Node3D>) -> bool {
        self.named || is_attached(&self.base(), wielder)
    }

    /// Whether it has been made top level since it was last seen in hand, which gives no sign. It is then looked at again.
    pub fn is_cut_loose(&self) -> bool {
        let is_loose = |wielder| !self.would_be_carried_by(&wielder);
        let loose =
            self.hold == Hold::Attached && self.base().is_set_as_top_level() && self.holder.get().is_some_and(is_loose);
        if loose {
            touch(&self.membership, self.base().id());
        }
        loose
    }

    /// A script says that it is in its wielder's hand, wherever it is in the tree.
    pub fn take_in_hand(&mut self) {
        if !self.hold.is_carried() || !self.base().is_inside_tree() {
            self.named = true;
            touch(&self.membership, self.base().id());
        }
    }

    fn find_hold(&mut self, wielder: Option<&Gd<Node3D>>) -> Hold {
        let Some(wielder) = wielder else { return Hold::Loose };
        if is_attached(&self.base(), wielder) {
            (self.named, self.was_attached) = (false, true);
            Hold::Attached
        } else if self.named {
            Hold::Named
        } else if self.was_attached || self.moveset.is_some() && wielder.recast::<CombatCharacterBody>().is_some() {
            Hold::Thrown
        } else {
            Hold::Loose
        }
    }

    /// Looks for its wielder, and how that holds it.
    pub(super) fn take_up(&mut self, world: &World) {
        let (id, is_orphan) = (self.base().id(), self.holder.id().is_some_and(|it| !exists(it)));
        self.put_down(world);
        let wielder = self.find_wielder();
        (self.hold, self.holder) = (self.find_hold(wielder.as_ref()), wielder.into());
        if let Some(wielder) = self.holder.id().filter(|_| self.hold.is_carried()) {
            world.part::<RefCell<WeaponIndex>>().borrow_mut().add(wielder, id);
        }
        world.fight.edit(|sim| sim.set_hold(id, self.holder.id(), self.hold, is_orphan));
        self.push();
        self.note_launch();
    }

    pub(super) fn put_down(&mut self, world: &World) {
        let (holder, hold) = (std::mem::take(&mut self.holder).id(), std::mem::take(&mut self.hold));
        world
            .part::<RefCell<WeaponIndex>>()
            .borrow_mut()
            .remove(holder.filter(|_| hold.is_carried()), self.base().id());
    }

    /// It has left its owner, unless it is hidden or off, as one that waits in a pool is.
    pub(super) fn note_launch(&self) {
        if !self.hold.is_carried() && self.enabled && runs(&self.base()) && self.base().is_visible_in_tree() {
            self.seat.edit_fight(Simulation::note_launch);
        }
    }
}
