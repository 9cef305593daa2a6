use std::cell::RefCell;

use godot::classes::notify::NodeNotification;
use godot::classes::{CharacterBody3D, CollisionObject3D};
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::defence::{Pool, Vitals};
use melee_core::id::Name;
use melee_core::sim::{Receiver, Seat, VitalsState, Way};

use super::collider_kinds::ColliderKinds;
use super::health_source::Mirrors;
use super::hit::{CombatHit, CombatHitOutcome};
use super::inspector::inspect;
use super::receiver::VitalsIndex;
use super::script_hit::ScriptHit;
use super::warnings::warnings;
use super::weapon_index::WeaponIndex;
use crate::glue::report;
use crate::glue::setters;
use crate::glue::{Handle, NodeRef, Unbound, accept_number, amount, look_up, may_pause, runs};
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

    /// The share that is stopped of each type of damage and of each status's build-up, as in `{"fire": 0.5}`. At 1 it is
    /// immune, and below 0 weak.
    #[export]
    pub resistances: VarDictionary,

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

    /// How much posture can fill before it breaks, which leaves the fighter helpless. Hits and blocks fill it by their
    /// poise damage, and so does being parried. At 0 there is none.
    #[export_group(name = "Posture")]
    #[export(range = (0.0, 500.0, 1.0, or_greater))]
    #[var(get, set)]
    max_posture: PhantomVar<f32>,
    /// How fast posture empties.
    #[export(range = (0.0, 200.0, 1.0, or_greater, suffix = "/s"))]
    #[init(val = 15.0)]
    #[var(set)]
    pub posture_regen_rate: f32,
    /// How long after it last filled posture starts to empty.
    #[export(range = (0.0, 10.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    #[var(set)]
    pub posture_regen_delay: f32,

    /// A node of yours that keeps the health. These vitals then show what it has, and hand it their damage.
    #[export_group(name = "Your Own Health")]
    #[export]
    #[var(set)]
    pub health_source: NodeRef<Node>,
    /// Its property for health.
    #[export]
    #[init(val = "health".into())]
    pub health_property: StringName,
    /// Its property for the maximum. Left empty, [member max_health] stays as it is.
    #[export]
    #[init(val = "max_health".into())]
    pub max_health_property: StringName,
    /// Its method that takes an amount of damage. Left empty, that is taken off its health.
    #[export]
    pub damage_method: StringName,

    /// How full posture is now.
    #[var(get, no_set)]
    posture: PhantomVar<f32>,
    /// Health now. Setting it to 0 kills, and above 0 revives.
    #[var(get, set)]
    health: PhantomVar<f32>,
    /// Stamina now.
    #[var(get, set)]
    stamina: PhantomVar<f32>,
    /// Poise now.
    #[var(get, set)]
    poise: PhantomVar<f32>,

    /// What shows each status.
    pub(super) effects: Vec<(Name, NodeRef<Node>)>,
    /// Its source is taking a hit, whose own signals will follow.
    pub(super) is_muted: bool,
    pub(super) seat: Seat<VitalsState>,
    pub(super) membership: Membership,
    pub(super) fraction_owed: f32,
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
    /// Posture or its maximum changed in this tick.
    #[signal]
    fn posture_changed(posture: f32, max_posture: f32);
    /// Posture filled, and is empty again.
    #[signal]
    fn posture_broken();
    /// A status set in, or gained a stack.
    #[signal]
    fn status_started(status: StringName, stacks: i32);
    /// A status ran out or was cleared, as all are by death.
    #[signal]
    fn status_ended(status: StringName);
    /// Health reached 0.
    #[signal]
    fn died();
    /// Health rose from 0.
    #[signal]
    fn revived();

    /// Delivers a hit to these vitals, as [method CombatHit.deliver] does, and returns its outcome.
    #[func(gd_self)]
    fn take_hit(this: Gd<Self>, hit: Option<Gd<CombatHit>>) -> CombatHitOutcome {
        let Some(hit) = hit else {
            report(this.upcast_ref(), "take_hit() was given null. Pass a CombatHit, made with CombatHit.new().");
            return CombatHit::OUTCOME_PENDING;
        };
        let owner = this.get_parent().unwrap_or_else(|| this.clone().upcast());
        let world = this.bind().membership.world();
        let receiver = Receiver { node: owner.id(), way: Way::Vitals(this.id()) };
        CombatHitOutcome(ScriptHit::new(world.as_deref(), hit).deliver(receiver) as i32)
    }

    /// Adds health, up to the maximum. The dead need [method revive].
    #[func(gd_self)]
    fn heal(this: Gd<Self>, amount: f32) {
        if accept_number(this.upcast_ref(), "the amount to heal", amount) {
            Self::change(this, |vitals| vitals.heal(amount));
        }
    }

    /// Restores full health, stamina and poise, to the dead too, and empties posture.
    #[func(gd_self)]
    fn revive(this: Gd<Self>) {
        this.bind().edit(|row| row.statuses.clear(""));
        Self::change(this, Vitals::revive);
    }

    /// Whether health is 0.
    #[func]
    pub fn is_dead(&self) -> bool {
        self.vitals().is_dead()
    }

    #[func]
    fn get_max_health(&self) -> f32 {
        self.vitals().health.max()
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
        self.vitals().health.value()
    }

    #[func(gd_self)]
    fn set_health(this: impl Unbound<Self>, value: f32) {
        Self::set(this.into_gd(), "health", value, |vitals| &mut vitals.health, Pool::set);
    }

    #[func]
    fn get_max_stamina(&self) -> f32 {
        self.vitals().stamina.max()
    }

    #[func(gd_self)]
    fn set_max_stamina(this: impl Unbound<Self>, value: f32) {
        Self::set(this.into_gd(), "max_stamina", value, |vitals| &mut vitals.stamina, Pool::set_max);
    }

    #[func]
    fn get_stamina(&self) -> f32 {
        self.vitals().stamina.value()
    }

    #[func(gd_self)]
    fn set_stamina(this: impl Unbound<Self>, value: f32) {
        Self::set(this.into_gd(), "stamina", value, |vitals| &mut vitals.stamina, Pool::set);
    }

    #[func]
    fn get_max_poise(&self) -> f32 {
        self.vitals().poise.max()
    }

    #[func(gd_self)]
    fn set_max_poise(this: impl Unbound<Self>, value: f32) {
        Self::set(this.into_gd(), "max_poise", value, |vitals| &mut vitals.poise, Pool::set_max);
    }

    #[func]
    fn get_poise(&self) -> f32 {
        self.vitals().poise.value()
    }

    #[func(gd_self)]
    fn set_poise(this: impl Unbound<Self>, value: f32) {
        Self::set(this.into_gd(), "poise", value, |vitals| &mut vitals.poise, Pool::set);
    }

    #[func]
    fn get_max_posture(&self) -> f32 {
        self.vitals().posture.max()
    }

    #[func(gd_self)]
    fn set_max_posture(this: impl Unbound<Self>, value: f32) {
        Self::set(
            this.into_gd(),
            "max_posture",
            value,
            |vitals| &mut vitals.posture,
            |pool, max| *pool = Pool::full(max),
        );
    }

    #[func]
    fn get_posture(&self) -> f32 {
        self.vitals().posture.max() - self.vitals().posture.value()
    }

    #[func]
    fn get_team(&self) -> i32 {
        self.vitals().team
    }

    #[func]
    fn set_team(&mut self, value: i32) {
        self.edit(|row| row.vitals.team = value);
    }

    #[func]
    fn get_invulnerable(&self) -> bool {
        self.vitals().invulnerable
    }

    #[func]
    fn set_invulnerable(&mut self, value: bool) {
        self.edit(|row| row.vitals.invulnerable = value);
    }
}

setters! {
    CombatVitals,
    push:
        hurtboxes_only: bool, stamina_regen_rate: f32, stamina_regen_delay: f32, poise_regen_rate: f32,
        poise_regen_delay: f32, posture_regen_rate: f32, posture_regen_delay: f32;
    push_source:
        health_source: Option<Gd<Node>>;
}

impl CombatVitals {
    pub fn vitals(&self) -> Vitals {
        self.seat.read(|row| row.vitals)
    }

    /// Makes a script's change, unless a server keeps them. From a server, its clients hear of it.
    pub(super) fn edit<T>(&self, change: impl FnOnce(&mut VitalsState) -> T) -> Option<T> {
        let is_servers = self.seat.read_fight(|sim, id| Some(sim.are_servers(id))) == Some(true);
        let result = (!is_servers).then(|| self.seat.edit(change));
        let world = godot::init::is_main_thread().then(|| self.membership.world()).flatten();
        world.map(|world| self.seat.edit_fight(|sim, id| sim.report_vitals(id, world.arena().host)));
        result
    }

    /// Returns them as they were.
    pub fn replace(&self, vitals: Vitals) -> Vitals {
        self.seat.edit(|row| std::mem::replace(&mut row.vitals, vitals))
    }

    fn set(this: Gd<Self>, name: &str, value: f32, pool: fn(&mut Vitals) -> &mut Pool, set: fn(&mut Pool, f32)) {
        if accept_number(this.upcast_ref(), name, value) {
            Self::change(this, |vitals| set(pool(vitals), value.max(0.0)));
        }
    }

    fn push(&self) {
        let refills = [
            (self.stamina_regen_rate, self.stamina_regen_delay),
            (self.poise_regen_rate, self.poise_regen_delay),
            (self.posture_regen_rate, self.posture_regen_delay),
        ];
        self.seat.edit(|VitalsState { setup, .. }| {
            setup.refills = refills.map(|(rate, delay)| (amount(rate), amount(delay)));
            (setup.hurtboxes_only, setup.running) = (self.hurtboxes_only, runs(&self.base()));
        });
    }

    pub(super) fn change(this: Gd<Self>, edit: impl FnOnce(&mut Vitals)) {
        let changed = this.bind().edit(|VitalsState { vitals, statuses, .. }| {
            let before = *vitals;
            edit(vitals);
            if vitals.is_dead() {
                statuses.clear("");
            }
            (before, *vitals)
        });
        if let Some((before, after)) = changed.filter(|_| !this.bind().is_muted) {
            Self::announce((&this).into(), &before, &after, None);
        }
    }

    /// The latest vitals under a node take the place of any before them.
    fn enter(&mut self, owner: &Gd<Node>) {
        let this = self.to_gd();
        let Some(world) = self.membership.join(&this) else { return };
        ColliderKinds::forget(&world);
        let earlier = world.part::<VitalsIndex>().0.borrow_mut().insert(owner.id(), this.id());
        earlier
            .filter(|it| *it != this.id())
            .and_then(look_up::<Self>)
            .into_iter()
            .for_each(|mut it| it.bind_mut().seat.leave());
        let walks = owner.recast::<CharacterBody3D>().is_some();
        self.seat.edit(|row| (row.setup.node, row.setup.walks) = (this.id(), walks));
        self.push();
        self.seat.join(&world.fight, owner.id());
        self.push_source();
        world.keys.enrol(owner.id());
        if owner.recast::<CollisionObject3D>().is_some() {
            world.fight.edit(|sim| sim.movers.add(owner.id(), true, true));
        }
        if owner.is_node_ready() {
            world.part::<RefCell<WeaponIndex>>().borrow_mut().touch_below(owner);
        }
    }

    /// Emits the signals for a change of health. Any handler may free this node.
    pub fn announce(this: NodeRef<Self>, before: &Vitals, after: &Vitals, hit: Option<&Gd<CombatHit>>) {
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
            Self::write_source(this, after.value());
            this.emit("health_changed", vslice![after.value(), after.max()]);
        }
    }
}

#[godot_api]
impl INode for CombatVitals {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
    }

    fn on_notification(&mut self, what: NodeNotification) {
        let owner = || self.base().get_parent();
        match what {
            NodeNotification::ENTER_TREE => owner().into_iter().for_each(|owner| self.enter(&owner)),
            NodeNotification::EXIT_TREE => {
                if let Some((owner, world)) = owner().zip(self.membership.leave()).filter(|_| self.seat.is_taken()) {
                    world.part::<VitalsIndex>().0.borrow_mut().remove(&owner.id());
                    world.part::<Mirrors>().0.remove(self.base().id());
                    ColliderKinds::forget(&world);
                    self.seat.leave();
                }
            }
            _ if may_pause(what) => self.push(),
            _ => {}
        }
    }
}
