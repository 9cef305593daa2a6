use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use melee_core::defence::{Outcome, Vitals};

use super::receiver::Way;
use super::{CombatHit, Receiver};
use crate::support::{NodeRef, accept_number, report};
use crate::world::Membership;

/// Health and a team for its parent, which it makes a target.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct CombatVitals {
    /// Health at the start, and the most that healing gives.
    #[export(range = (1.0, 1000.0, 1.0, or_greater))]
    #[var(get, set)]
    max_health: PhantomVar<f32>,
    /// Health now. Setting it to 0 kills, and above 0 revives.
    #[var(get, set)]
    health: PhantomVar<f32>,
    /// Members of one team do not hurt each other. Team 0 is nobody's teammate.
    #[export(range = (0.0, 16.0, 1.0, or_greater))]
    #[var(get, set)]
    team: PhantomVar<i32>,
    /// While on, hits pass through.
    #[export]
    #[var(get, set)]
    invulnerable: PhantomVar<bool>,
    /// Only [CombatHurtbox] zones take hits. Turn it on when the body's capsule encloses them.
    #[export]
    pub hurtboxes_only: bool,

    pub state: Vitals,
    membership: Membership,
    base: Base<Node>,
}

#[godot_api]
impl CombatVitals {
    /// A hit landed. Health has already changed.
    #[signal]
    fn hit_taken(hit: Gd<CombatHit>);
    /// Health or its maximum changed.
    #[signal]
    fn health_changed(health: f32, max_health: f32);
    /// Health reached 0.
    #[signal]
    fn died();

    /// Delivers a hit to these vitals, as [method CombatHit.deliver] does, and returns its outcome.
    #[func(gd_self)]
    fn take_hit(this: Gd<Self>, hit: Option<Gd<CombatHit>>) -> i32 {
        let Some(hit) = hit else {
            report(this.upcast_ref(), "take_hit() was given null. Pass a CombatHit, made with CombatHit.new().");
            return Outcome::Pending as i32;
        };
        let owner = this.get_parent().unwrap_or_else(|| this.clone().upcast());
        let world = this.bind().membership.world();
        super::deliver(world.as_deref(), &hit, &Receiver { node: (&owner).into(), way: Way::Vitals((&this).into()) })
            as i32
    }

    /// Adds health, up to the maximum. The dead need [method revive].
    #[func(gd_self)]
    fn heal(this: Gd<Self>, amount: f32) {
        if accept_number(this.upcast_ref(), "the amount to heal", amount) {
            Self::change(this, None, |vitals| vitals.heal(amount));
        }
    }

    /// Restores full health, to the dead too.
    #[func(gd_self)]
    fn revive(this: Gd<Self>) {
        Self::change(this, None, |vitals| vitals.set_health(vitals.max_health()));
    }

    /// Whether health is 0.
    #[func]
    pub fn is_dead(&self) -> bool {
        self.state.is_dead()
    }

    #[func]
    fn get_max_health(&self) -> f32 {
        self.state.max_health()
    }

    #[func]
    fn set_max_health(&mut self, value: f32) {
        if value > 0.0 && value.is_finite() {
            self.set(|vitals| vitals.set_max_health(value));
        } else {
            report(&self.base(), &format!("max_health cannot be {value}, so it was ignored. Use a number above 0."));
        }
    }

    #[func]
    fn get_health(&self) -> f32 {
        self.state.health()
    }

    #[func]
    fn set_health(&mut self, value: f32) {
        if accept_number(&self.base(), "health", value) {
            self.set(|vitals| vitals.set_health(value));
        }
    }

    #[func]
    fn get_team(&self) -> i32 {
        self.state.team
    }

    #[func]
    fn set_team(&mut self, value: i32) {
        self.state.team = value;
    }

    #[func]
    fn get_invulnerable(&self) -> bool {
        self.state.invulnerable
    }

    #[func]
    fn set_invulnerable(&mut self, value: bool) {
        self.state.invulnerable = value;
    }
}

impl CombatVitals {
    pub(super) fn apply(this: Gd<Self>, hit: &Gd<CombatHit>) -> Outcome {
        Self::change(this, Some(hit), |vitals| {
            let mut hit = hit.clone();
            let mut hit = hit.bind_mut();
            hit.result = vitals.take(&hit.blow());
            hit.result
        })
    }

    fn set(&mut self, edit: impl FnOnce(&mut Vitals)) {
        let this = self.to_gd();
        let _released = self.base_mut();
        Self::change(this, None, edit);
    }

    /// Edits the state and then announces what changed. Any handler may free this node.
    fn change<R>(mut this: Gd<Self>, hit: Option<&Gd<CombatHit>>, edit: impl FnOnce(&mut Vitals) -> R) -> R {
        let before = this.bind().state;
        let result = edit(&mut this.bind_mut().state);
        let after = this.bind().state;
        let this = NodeRef::from(&this);
        if (before.health(), before.max_health()) != (after.health(), after.max_health()) {
            this.emit("health_changed", vslice![after.health(), after.max_health()]);
        }
        if let Some(hit) = hit {
            this.emit("hit_taken", &[hit.to_variant()]);
        }
        if after.is_dead() && !before.is_dead() && this.get().is_some_and(|this| this.bind().is_dead()) {
            this.emit("died", &[]);
        }
        result
    }
}

#[godot_api]
impl INode for CombatVitals {
    fn on_notification(&mut self, what: NodeNotification) {
        if !matches!(what, NodeNotification::ENTER_TREE | NodeNotification::EXIT_TREE) {
            return;
        }
        let this = self.to_gd();
        let Some(owner) = this.get_parent() else { return };
        if what == NodeNotification::ENTER_TREE {
            if let Some(world) = self.membership.join(this.upcast_ref()) {
                world.vitals.borrow_mut().insert(owner.instance_id(), (&this).into());
                world.traces.notice_target(&owner);
            }
        } else if let Some(world) = self.membership.leave() {
            let mut all = world.vitals.borrow_mut();
            if all.get(&owner.instance_id()) == Some(&(&this).into()) {
                all.remove(&owner.instance_id());
            }
        }
    }
}
