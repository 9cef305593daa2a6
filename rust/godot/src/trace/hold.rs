//! Whether a weapon is carried by its wielder, or only belongs to it, as an arrow does.

use godot::classes::{Engine, RigidBody3D};
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::Id;
use serde::{Deserialize, Serialize};

use super::MeleeWeapon;
use super::armoury::touch;
use crate::animation::Carriers;
use crate::movement::CombatCharacterBody;
use crate::support::Recast;
use crate::world::World;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Hold {
    /// The wielder's own motion moves it.
    Attached,
    /// A script moves it, and has put it in the wielder's hand.
    Named,
    #[default]
    Loose,
    /// It is loose, and is a weapon for the hand, whose windows lie on the wielder's clips.
    Thrown,
}

/// What a weapon that nobody carries keeps of the moment at which it left its owner.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Launch {
    /// The move that its owner was in, and its factor on damage.
    pub attack: Option<(Id, f32)>,
    pub team: i32,
}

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
        matches!(self.hold, Hold::Attached | Hold::Named) || in_editor()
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
            touch(&self.membership, self.base().instance_id());
        }
        loose
    }

    /// A script says that it is in its wielder's hand, wherever it is in the tree.
    pub fn take_in_hand(&mut self) {
        if !matches!(self.hold, Hold::Attached | Hold::Named) || !self.base().is_inside_tree() {
            self.named = true;
            touch(&self.membership, self.base().instance_id());
        }
    }

    pub(super) fn find_hold(&mut self, wielder: Option<&Gd<Node3D>>) -> Hold {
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

    /// What its owner is doing now.
    pub(super) fn launch_now(&self, world: &World) -> Launch {
        let fighter = world.fighters.get(self.holder.id().or(Some(self.base().instance_id())));
        let attack = fighter.and_then(|fighter| {
            let fighter = fighter.try_borrow().ok()?;
            Some((fighter.actor.action().attack()?.tuning.source, fighter.actor.action().damage_scale()))
        });
        Launch { attack, team: self.holder.id().and_then(|id| world.lives.state(id)).map_or(0, |vitals| vitals.team) }
    }

    /// It has left its owner, unless it is hidden or off, as one that waits in a pool is.
    pub(super) fn note_launch(&self) {
        let awake = || self.enabled && self.base().is_visible_in_tree() && self.base().can_process();
        if let Some(world) =
            self.membership.world().filter(|_| self.launch.get().is_none() && !self.is_carried() && awake())
        {
            self.launch.set(Some(self.launch_now(&world)));
        }
    }
}
