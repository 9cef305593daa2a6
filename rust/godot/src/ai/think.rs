//! The intents stage for brains: each one that is due senses, thinks, and gives its body orders.

use std::cell::OnceCell;

use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::Id;
use melee_core::ai::{Mind, Myself, Orders, State};
use melee_core::combo::GUARD;

use super::brain::state_change;
use super::senses::{BrainSenses, Outlook};
use super::{CombatBrain, CombatEncounter, figures, node_of};
use crate::movement::CombatCharacterBody;
use crate::support::{NodeRef, ToEngine, ToGlam, ancestors, id_of, report};
use crate::world::{Step, World};

/// The tries that all searches for a way round share in one step. Each is a ray or two, and a motion test.
const EFFORT: u32 = 64;

type Signals = Vec<(NodeRef<CombatBrain>, &'static str, Vec<Variant>)>;

/// No script runs until every brain has thought, so all of them see the same world.
pub fn think(world: &World, step: Step) {
    if step.delta <= 0.0 {
        return;
    }
    world.enemies.effort.set(EFFORT);
    let (outlook, counted) = (Outlook::new(world), OnceCell::new());
    let (mut signals, mut custom, mut leaps) = (Signals::new(), Vec::new(), Vec::new());
    for (handle, nap, pulse) in world.enemies.brains.borrow().values() {
        let Some(slept) = pulse.is_running().then(|| nap.borrow_mut().pass(step.delta)).flatten() else { continue };
        let Some(mut node) = handle.get() else { continue };
        let brain = &mut *node.bind_mut();
        signals.extend(brain.untold.drain(..).map(|change| (*handle, "state_changed", change.into())));
        if brain.enabled && brain.mind.tick(slept) {
            counted.get_or_init(|| figures::take_census(world));
            brain.think(*handle, &outlook, step.delta, &mut signals);
        }
        let leap = brain.mind.take_leap().filter(|_| brain.enabled);
        leaps.extend(leap.map(|velocity| (NodeRef::from(brain.find_fighter()), velocity)));
        if brain.custom_state().is_some() {
            custom.push(*handle);
        } else if brain.enabled {
            nap.replace(brain.mind.nap());
        }
    }
    for (body, velocity) in leaps {
        if let Some(mut body) = body.in_tree().filter(|_| velocity.is_finite()) {
            body.bind_mut().leap(velocity);
            CombatCharacterBody::face(body, velocity.engine());
        }
    }
    signals.into_iter().for_each(|(brain, signal, arguments)| brain.emit(signal, &arguments));
    for brain in custom {
        if let Some(state) = brain.in_tree().and_then(|brain| brain.bind().custom_state().map(StringName::from)) {
            brain.emit("state_ticked", vslice![state, step.delta]);
        }
    }
}

#[godot_api(secondary)]
impl CombatBrain {
    /// The [member CombatCharacterBody.move_intent] that leads to a point, over the navigation mesh, round friends and
    /// obstacles, and clear of drops. At a navigation link it makes the body leap. It is for states of your own.
    #[func]
    fn get_direction_to(&mut self, point: Vector3) -> Vector3 {
        if !point.is_finite() {
            report(&self.base(), &format!("get_direction_to() cannot lead to {point}. Pass a finite vector."));
            return Vector3::ZERO;
        }
        let body = self.find_fighter().filter(|body| body.is_inside_tree());
        let (Some(world), Some(body)) = (self.membership.world(), body) else { return Vector3::ZERO };
        let Some(me) = figures::myself(&world, &body) else { return Vector3::ZERO };
        let temper = self.temper();
        self.sensing(&Outlook::new(&world), &body, &me, temper.think_interval, |mind, senses| {
            mind.direction_to(point.glam(), &me, &temper, senses)
        })
        .engine()
    }
}

impl CombatBrain {
    fn custom_state(&self) -> Option<&str> {
        matches!(self.mind.state, State::Custom(_) if self.enabled).then(|| self.mind.state.name())
    }

    fn sensing<T>(
        &mut self,
        outlook: &Outlook,
        body: &Gd<CombatCharacterBody>,
        me: &Myself,
        think_interval: f32,
        work: impl FnOnce(&mut Mind, &BrainSenses) -> T,
    ) -> T {
        let senses = BrainSenses {
            outlook,
            census: &outlook.world.enemies.census.borrow(),
            body,
            surroundings: OnceCell::new(),
            layers: self.navigation_layers,
            me: me.figure,
            think_interval,
            hostile_teams: self.hostile_teams.as_slice(),
            encounter: self.asked,
        };
        work(&mut self.mind, &senses)
    }

    fn think(&mut self, this: NodeRef<Self>, outlook: &Outlook, tick: f32, signals: &mut Signals) {
        let world = outlook.world;
        let Some(body) = self.find_fighter() else {
            let problem = "it has no fighter to drive. Make it a child of a CombatCharacterBody, or set fighter.";
            let node = self.to_gd();
            return self.complaint.raise(node.upcast_ref(), problem);
        };
        let Some(me) = body.is_inside_tree().then(|| figures::myself(world, &body)).flatten() else { return };
        let encounter = self.find_encounter(world, me.figure.id);
        if self.driven.id().is_some() && (self.driven != (&body).into() || self.asked != encounter) {
            self.let_go();
        }
        self.asked = encounter;
        let (state, target, escaped) = (self.mind.state.clone(), self.mind.target, self.mind.escaped);
        let (mut temper, seed) = (self.temper(), self.seed.cast_unsigned());
        let legs = world.fighters.get(Some(body.instance_id())).and_then(|fighter| fighter.borrow().legs.clone());
        temper.think_interval *= legs.map_or(1.0, |legs| legs.borrow().pace.stride().into());
        if let Some(orders) = self
            .sensing(outlook, &body, &me, temper.think_interval, |mind, it| mind.think(&me, &temper, seed, tick, it))
        {
            self.driven = (&body).into();
            self.order(body, orders);
        }
        let mut announce = |signal, arguments| signals.push((this, signal, arguments));
        if target != self.mind.target {
            announce("target_changed", [target, self.mind.target].map(|id| id.and_then(node_of).to_variant()).into());
        }
        if let Some(change) = state_change(&state, &self.mind.state) {
            announce("state_changed", change.into());
        }
        if self.mind.escaped && !escaped {
            announce("escaped", Vec::new());
        }
    }

    fn find_encounter(&mut self, world: &World, me: Id) -> NodeRef<CombatEncounter> {
        let mut found = self.encounter.in_tree();
        world.enemies.encounters.each(|encounter| {
            if found.is_none() && encounter.bind().state.enemies.contains_key(&me) {
                found = Some(encounter);
            }
        });
        let this = self.base().clone();
        found.map_or_else(|| self.nearest.find(&world.enemies, &this), |found| (&found).into())
    }

    /// It presses buttons on the fighter itself, since `request` may run scripts.
    fn order(&mut self, mut body: Gd<CombatCharacterBody>, orders: Orders) {
        let mut body = body.bind_mut();
        body.move_intent = if orders.walk.is_finite() { orders.walk.engine() } else { Vector3::ZERO };
        body.aim_target = orders.aim.and_then(node_of).into();
        let changed = std::mem::replace(&mut self.mind.guarding, orders.guard) != orders.guard;
        let Some(fighter) = (changed || orders.tap.is_some()).then(|| body.fighter()).flatten() else { return };
        let actor = &mut fighter.borrow_mut().actor;
        match (changed, orders.guard) {
            (true, true) => actor.press(GUARD),
            (true, false) => actor.release(GUARD),
            _ => {}
        }
        if let Some(input) = orders.tap {
            actor.press(&input);
            actor.release(&input);
        }
    }

    /// Takes back its intents and its turn.
    pub(super) fn let_go(&mut self) {
        let Some(body) = std::mem::take(&mut self.driven).get() else { return };
        if let Some(world) = self.membership.world() {
            world.enemies.turns.borrow_mut().release(id_of(body.instance_id()));
        }
        body.bind().fighter().inspect(|fighter| fighter.borrow_mut().actor.forget_press());
        self.order(body, Orders::default());
    }

    /// A fighter that is placed under an encounter is one of its enemies.
    pub(super) fn enlist(&self) {
        let above = ancestors(&self.to_gd()).find_map(|node| node.try_cast::<CombatEncounter>().ok());
        if let (Some(mut encounter), Some(body)) = (above, self.find_fighter()) {
            encounter.bind_mut().enlist(body.upcast());
        }
    }
}
