//! The state of one wielder's actions, shared by its body, weapons and guard.

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::AnimationMixer;
use godot::prelude::*;
use melee_core::combo::Actor;
use melee_core::defence::{Defender, Reaction};
use rustc_hash::FxHashMap;

use super::gear::Gear;
use super::mixer::MixerSearch;
use super::show::Display;
use super::tilt::Heights;
use crate::defence::CombatGuard;
use crate::movement::{CombatCharacterBody, SharedLegs};
use crate::support::{Complaint, NodeRef, Recast, ToGlam};
use crate::trace::MeleeWeapon;
use crate::world::{World, each_world};

pub type SharedFighter = Rc<RefCell<Fighter>>;

/// The nodes that make a fighter. Any but the owner may be missing.
#[derive(Clone, Copy, Default)]
pub struct Parts {
    pub owner: NodeRef<Node3D>,
    pub body: NodeRef<CombatCharacterBody>,
    /// The weapon whose moves it uses.
    pub weapon: NodeRef<MeleeWeapon>,
    pub guard: NodeRef<CombatGuard>,
    pub mixer: NodeRef<AnimationMixer>,
}

#[derive(Default)]
pub struct Fighter {
    pub parts: Parts,
    pub actor: Actor,
    /// Its body's.
    pub legs: Option<SharedLegs>,
    /// The physics layers of those of its colliders that move with its pose.
    pub posed_layers: u32,
    pub(super) mixer_search: MixerSearch,
    pub(super) heights: Option<Heights>,
    /// The weapons that it carried when they were last sorted into held and stowed.
    pub(super) carried: Vec<NodeRef<MeleeWeapon>>,
    /// The weapon that announced the current attack.
    pub(super) announcer: NodeRef<MeleeWeapon>,
    /// The soft-aim target, and the serial of the attack that chose it.
    pub(super) soft_target: (NodeRef<Node3D>, u32),
    /// Where a performance holds the fighter.
    pub(super) anchor: NodeRef<Node3D>,
    /// The weapon that has said that movement is locked, and not yet that it is free.
    pub(super) locker: NodeRef<MeleeWeapon>,
    /// The mixer of the model that was last searched for physical bones.
    pub(super) fitted: Option<NodeRef<AnimationMixer>>,
    /// Its body's `use_root_motion`, as of this step.
    pub(super) uses_root_motion: bool,
    /// Its owner has gone to another world, which has a fighter of its own for it.
    pub(super) departed: bool,
    pub(super) display: Display,
    pub complaint: RefCell<Complaint>,
}

impl Fighter {
    pub fn facing(&self) -> Vec3 {
        if let Some(body) = self.parts.body.get() {
            return body.bind().facing();
        }
        let of_guard = self.parts.guard.get().and_then(|guard| guard.bind().resolved_front());
        let front = of_guard.or_else(|| self.parts.weapon.get()?.bind().front_on(None)).unwrap_or_default();
        let z_axis = self.parts.owner.in_tree().map_or(Vec3::Z, |owner| owner.get_global_basis().col_c().glam());
        front.along(z_axis).with_y(0.0).normalize_or(Vec3::NEG_Z)
    }

    /// Whether it has a body that is in the tree and not paused.
    pub fn body_runs(&self) -> bool {
        self.legs.as_ref().is_some_and(|legs| legs.borrow().pulse.is_running())
    }

    pub(super) fn is_resting(&self) -> bool {
        self.legs.as_ref().is_some_and(|legs| legs.borrow().is_resting())
    }

    /// How it stands at a fraction of the last step.
    pub fn defender(&self, at: f32) -> Defender {
        let body = self.parts.body.get();
        let body = body.as_ref().map(Gd::bind);
        Defender {
            stance: self.actor.stance(at),
            guard: self.parts.guard.get().map(|guard| guard.bind().tuning()).unwrap_or_default(),
            facing: body.as_ref().map_or_else(|| self.facing(), |body| body.facing()),
            knockback_threshold: body.map_or(f32::INFINITY, |body| body.knockback_threshold),
        }
    }

    pub fn react(&mut self, world: &World, reaction: Reaction, at: f32) {
        self.actor.react(reaction, &Gear::new(world, self.parts, &self.complaint), at);
    }

    pub fn die(&mut self, world: &World, at: f32) {
        self.actor.die(&Gear::new(world, self.parts, &self.complaint), at);
    }

    /// A mixer, a skeleton or a modifier has entered the tree under it.
    pub fn notice_model(&mut self) {
        self.mixer_search.forget();
        self.display.outgrown = true;
    }

    /// Its body has left the tree. If it comes back in another world, that one moves it.
    pub fn leave(&mut self) {
        self.actor.reset();
        self.display.hand_back();
        self.mixer_search.forget();
        (self.legs, self.fitted) = (None, None);
    }

    /// A weapon has left the tree. With no body to hand it another, the fighter starts afresh.
    pub fn lose(&mut self, weapon: InstanceId) {
        if self.parts.body.id().is_none() && self.parts.weapon.id() == Some(weapon) {
            self.actor.forget_press();
            self.actor.cancel_attack();
        }
    }

    /// Whether the windows of a clip have stopped counting by a fraction of the step.
    pub fn has_left(&self, clip: &StringName, at: f32) -> bool {
        let swapped = self.parts.body.get().is_some_and(|body| body.bind().weapon != self.parts.weapon);
        swapped || self.actor.cut_at().is_some_and(|cut| at > cut) || self.display.has_abandoned(clip)
    }
}

/// A fighter for each wielder that has a body or a guard, or has attacked with a moveset.
#[derive(Default)]
pub struct Fighters {
    by_owner: RefCell<FxHashMap<InstanceId, SharedFighter>>,
    /// In the order of their owners' ids. It is made anew after one has come or gone.
    listed: RefCell<Option<Rc<[SharedFighter]>>>,
    /// The owners that were last found outside the tree.
    missing: RefCell<Vec<NodeRef<Node3D>>>,
}

impl Fighters {
    pub fn get(&self, owner: Option<InstanceId>) -> Option<SharedFighter> {
        self.by_owner.borrow().get(&owner?).cloned()
    }

    /// The owner's fighter, which is made if need be. A world that the owner has come from lets go of it.
    pub fn of(&self, owner: &Gd<Node3D>) -> SharedFighter {
        each_world(|world| {
            if let Some(fighter) = world.fighters.get(Some(owner.instance_id())) {
                fighter.borrow_mut().departed = !std::ptr::eq(&world.fighters, self);
            }
        });
        let make = || {
            self.listed.take();
            let parts = Parts { owner: owner.into(), body: owner.recast().into(), ..Parts::default() };
            Rc::new(RefCell::new(Fighter { parts, ..Fighter::default() }))
        };
        self.by_owner.borrow_mut().entry(owner.instance_id()).or_insert_with(make).clone()
    }

    /// A list that stays as it is, so that scripts may run while it is walked.
    pub fn all(&self) -> Rc<[SharedFighter]> {
        let list = || {
            let by_owner = self.by_owner.borrow();
            by_owner.iter().collect::<BTreeMap<_, _>>().into_values().cloned().collect()
        };
        self.listed.borrow_mut().get_or_insert_with(list).clone()
    }

    /// A mixer has entered the tree, perhaps away from the fighter that it was under.
    pub fn notice_mixer(&self, mixer: InstanceId) {
        let all = self.by_owner.borrow();
        let users = all.values().filter(|fighter| fighter.borrow().parts.mixer.id() == Some(mixer));
        users.for_each(|fighter| fighter.borrow_mut().mixer_search.forget());
    }

    pub(super) fn miss(&self, owner: NodeRef<Node3D>) {
        self.missing.borrow_mut().push(owner);
    }

    /// Forgets the fighters that were missed and have not come back.
    pub fn prune(&self) {
        let is_gone = |owner: &&NodeRef<Node3D>| {
            owner.in_tree().is_none() || self.get(owner.id()).is_some_and(|fighter| fighter.borrow().departed)
        };
        for owner in self.missing.take().iter().filter(is_gone).filter_map(NodeRef::id) {
            self.by_owner.borrow_mut().remove(&owner);
            self.listed.take();
        }
    }
}
