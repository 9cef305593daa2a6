use std::rc::Rc;

use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::defence::{Outcome, Pool, Vitals};

use super::life::Life;
use super::receiver::Way;
use super::{CombatHit, Receiver};
use crate::authoring;
use crate::support::{NodeRef, Unbound, accept_number, amount, report};
use crate::world::Membership;

/// Health, stamina, poise and a team for its parent, which it makes a target.
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct CombatVitals {
    /// Health at the start, and the most that healing gives.
    #[export(range = (1.0, 1000.0, 1.0, or_greater))]
    #[var(get, set)]
    max_health: PhantomVar<f32>,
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
    #[var(set)]
    pub hurtboxes_only: bool,

    /// Stamina at the start. Moves, dodges and blocks spend it.
    #[export_group(name = "Stamina")]
    #[export(range = (0.0, 500.0, 1.0, or_greater))]
    #[var(get, set)]
    max_stamina: PhantomVar<f32>,
    /// How fast stamina comes back.
    #[export(range = (0.0, 200.0, 1.0, or_greater, suffix = "/s"))]
    #[init(val = 30.0)]
    #[var(set)]
    pub stamina_regen_rate: f32,
    /// How long after it was last spent stamina starts to come back.
    #[export(range = (0.0, 5.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 1.0)]
    #[var(set)]
    pub stamina_regen_delay: f32,

    /// The poise damage that it takes to interrupt the fighter. At 0, every damaging hit does.
    #[export_group(name = "Poise")]
    #[export(range = (0.0, 500.0, 1.0, or_greater))]
    #[var(get, set)]
    max_poise: PhantomVar<f32>,
    /// How fast poise comes back.
    #[export(range = (0.0, 200.0, 1.0, or_greater, suffix = "/s"))]
    #[init(val = 20.0)]
    #[var(set)]
    pub poise_regen_rate: f32,
    /// How long after the last hit poise starts to come back.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    #[var(set)]
    pub poise_regen_delay: f32,

    /// Health now. Setting it to 0 kills, and above 0 revives.
    #[var(get, set)]
    health: PhantomVar<f32>,
    /// Stamina now.
    #[var(get, set)]
    stamina: PhantomVar<f32>,
    /// Poise now.
    #[var(get, set)]
    poise: PhantomVar<f32>,

    pub life: Rc<Life>,
    membership: Membership,
    base: Base<Node>,
}

#[godot_api]
impl CombatVitals {
    /// A hit got past every defence. Health has already changed.
    #[signal]
    fn hit_taken(hit: Gd<CombatHit>);
    /// Health or its maximum changed.
    #[signal]
    fn health_changed(health: f32, max_health: f32);
    /// Stamina or its maximum changed in this tick.
    #[signal]
    fn stamina_changed(stamina: f32, max_stamina: f32);
    /// Health reached 0.
    #[signal]
    fn died();
    /// Health rose from 0.
    #[signal]
    fn revived();

    /// Delivers a hit to these vitals, as [method CombatHit.deliver] does, and returns its outcome.
    #[func(gd_self)]
    fn take_hit(this: Gd<Self>, hit: Option<Gd<CombatHit>>) -> i32 {
        let Some(hit) = hit else {
            report(this.upcast_ref(), "take_hit() was given null. Pass a CombatHit, made with CombatHit.new().");
            return Outcome::Pending as i32;
        };
        let owner = this.get_parent().unwrap_or_else(|| this.clone().upcast());
        let world = this.bind().membership.world();
        let receiver = Receiver { node: (&owner).into(), way: Way::Vitals((&this).into()) };
        super::deliver(world.as_deref(), &hit, &receiver, None) as i32
    }

    /// Adds health, up to the maximum. The dead need [method revive].
    #[func(gd_self)]
    fn heal(this: Gd<Self>, amount: f32) {
        if accept_number(this.upcast_ref(), "the amount to heal", amount) {
            Self::change(this, |vitals| vitals.heal(amount));
        }
    }

    /// Restores full health, stamina and poise, to the dead too.
    #[func(gd_self)]
    fn revive(this: Gd<Self>) {
        Self::change(this, Vitals::revive);
    }

    /// Whether health is 0.
    #[func]
    pub fn is_dead(&self) -> bool {
        self.life.get().is_dead()
    }

    #[func]
    fn get_max_health(&self) -> f32 {
        self.life.get().health.max()
    }

    #[func(gd_self)]
    fn set_max_health(this: impl Unbound<Self>, value: f32) {
        let this = this.into_gd();
        if value <= 0.0 {
            return report(
                this.upcast_ref(),
                &format!("max_health cannot be {value}, so it was ignored. Use a number above 0."),
            );
        }
        Self::set(this, "max_health", value, |vitals| &mut vitals.health, Pool::set_max);
    }

    #[func]
    fn get_health(&self) -> f32 {
        self.life.get().health.value()
    }

    #[func(gd_self)]
    fn set_health(this: impl Unbound<Self>, value: f32) {
        Self::set(this.into_gd(), "health", value, |vitals| &mut vitals.health, Pool::set);
    }

    #[func]
    fn get_max_stamina(&self) -> f32 {
        self.life.get().stamina.max()
    }

    #[func(gd_self)]
    fn set_max_stamina(this: impl Unbound<Self>, value: f32) {
        Self::set(this.into_gd(), "max_stamina", value, |vitals| &mut vitals.stamina, Pool::set_max);
    }

    #[func]
    fn get_stamina(&self) -> f32 {
        self.life.get().stamina.value()
    }

    #[func(gd_self)]
    fn set_stamina(this: impl Unbound<Self>, value: f32) {
        Self::set(this.into_gd(), "stamina", value, |vitals| &mut vitals.stamina, Pool::set);
    }

    #[func]
    fn get_max_poise(&self) -> f32 {
        self.life.get().poise.max()
    }

    #[func(gd_self)]
    fn set_max_poise(this: impl Unbound<Self>, value: f32) {
        Self::set(this.into_gd(), "max_poise", value, |vitals| &mut vitals.poise, Pool::set_max);
    }

    #[func]
    fn get_poise(&self) -> f32 {
        self.life.get().poise.value()
    }

    #[func(gd_self)]
    fn set_poise(this: impl Unbound<Self>, value: f32) {
        Self::set(this.into_gd(), "poise", value, |vitals| &mut vitals.poise, Pool::set);
    }

    #[func]
    fn get_team(&self) -> i32 {
        self.life.get().team
    }

    #[func]
    fn set_team(&mut self, value: i32) {
        self.life.edit(|vitals| vitals.team = value);
    }

    #[func]
    fn get_invulnerable(&self) -> bool {
        self.life.get().invulnerable
    }

    #[func]
    fn set_invulnerable(&mut self, value: bool) {
        self.life.edit(|vitals| vitals.invulnerable = value);
    }

    #[func]
    fn set_hurtboxes_only(&mut self, value: bool) {
        self.hurtboxes_only = value;
        self.share_settings();
    }

    #[func]
    fn set_stamina_regen_rate(&mut self, value: f32) {
        self.stamina_regen_rate = value;
        self.share_settings();
    }

    #[func]
    fn set_stamina_regen_delay(&mut self, value: f32) {
        self.stamina_regen_delay = value;
        self.share_settings();
    }

    #[func]
    fn set_poise_regen_rate(&mut self, value: f32) {
        self.poise_regen_rate = value;
        self.share_settings();
    }

    #[func]
    fn set_poise_regen_delay(&mut self, value: f32) {
        self.poise_regen_delay = value;
        self.share_settings();
    }
}

impl CombatVitals {
    fn set(this: Gd<Self>, name: &str, value: f32, pool: fn(&mut Vitals) -> &mut Pool, set: fn(&mut Pool, f32)) {
        if accept_number(this.upcast_ref(), name, value) {
            Self::change(this, |vitals| set(pool(vitals), value.max(0.0)));
        }
    }

    fn share_settings(&self) {
        let refills =
            [(self.stamina_regen_rate, self.stamina_regen_delay), (self.poise_regen_rate, self.poise_regen_delay)];
        self.life.refills.set(refills.map(|(rate, delay)| (amount(rate), amount(delay))));
        self.life.hurtboxes_only.set(self.hurtboxes_only);
    }

    fn change(this: Gd<Self>, edit: impl FnOnce(&mut Vitals)) {
        let life = this.bind().life.clone();
        let before = life.get();
        life.edit(edit);
        let after = life.get();
        Self::announce((&this).into(), &before, &after, None);
    }

    /// Emits the signals for a change of health. Any handler may free this node.
    pub(super) fn announce(this: NodeRef<Self>, before: &Vitals, after: &Vitals, hit: Option<&Gd<CombatHit>>) {
        Self::announce_health(this, before, after);
        if let Some(hit) = hit {
            this.emit("hit_taken", &[hit.to_variant()]);
        }
        if after.is_dead() != before.is_dead()
            && this.get().is_some_and(|this| this.bind().is_dead() == after.is_dead())
        {
            this.emit(if after.is_dead() { "died" } else { "revived" }, &[]);
        }
    }

    pub fn announce_health(this: NodeRef<Self>, before: &Vitals, after: &Vitals) {
        let (before, after) = (before.health, after.health);
        if (before.value(), before.max()) != (after.value(), after.max()) {
            this.emit("health_changed", vslice![after.value(), after.max()]);
        }
    }
}

#[godot_api]
impl INode for CombatVitals {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        authoring::warnings(self.to_gd())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        authoring::inspect(&self.base(), property);
    }

    fn on_notification(&mut self, what: NodeNotification) {
        self.life.pulse.note(&self.base(), what);
        if !matches!(what, NodeNotification::ENTER_TREE | NodeNotification::EXIT_TREE) {
            return;
        }
        let this = self.to_gd();
        let Some(owner) = this.get_parent() else { return };
        if what == NodeNotification::ENTER_TREE {
            if let Some(world) = self.membership.join(this.upcast_ref()) {
                let stamina = self.life.get().stamina;
                self.life.told_stamina.set((stamina.value(), stamina.max()));
                self.share_settings();
                world.lives.add(owner.instance_id(), (&this).into(), self.life.clone());
                world.traces.notice_target(&owner);
            }
        } else if let Some(world) = self.membership.leave() {
            world.lives.remove(owner.instance_id(), (&this).into());
        }
    }
}
