//! The combos of a `MeleeWeapon`, as scripts see them.

use godot::classes::RandomNumberGenerator;
use godot::obj::WithBaseField;
use godot::prelude::*;

use super::{SharedFighter, find_mixer};
use crate::movement::CombatCharacterBody;
use crate::support::{NodeRef, Recast, amount, is_put_off};
use crate::trace::MeleeWeapon;

#[godot_api(secondary)]
impl MeleeWeapon {
    /// Presses an input of the [member moveset] once, or starts the move with that name. The attack
    /// begins with the next combat step in which the wielder is able.
    #[func(gd_self)]
    fn attack(this: Gd<Self>, #[opt(default = "light")] input: StringName) {
        Self::start_charge(this.clone(), input.clone());
        this.bind().release_charge(input);
    }

    /// Presses an input and holds it until [method release_charge], for a move that charges.
    #[func(gd_self)]
    fn start_charge(mut this: Gd<Self>, #[opt(default = "heavy")] input: StringName) {
        if is_put_off(&this, "start_charge", vslice![input]) {
            return;
        }
        let Some(world) = this.bind().membership.world().filter(|_| this.bind().is_live()) else { return };
        let owner = this.bind().find_wielder().unwrap_or_else(|| this.clone().upcast());
        if owner.recast::<CombatCharacterBody>().is_none() {
            this.bind_mut().take_in_hand();
        } else if !this.bind().would_be_carried_by(&owner) {
            return;
        }
        let fighter = world.fighters.of(&owner);
        let mut fighter = fighter.borrow_mut();
        if fighter.parts.body.id().is_none() {
            let siblings = world.traces.weapons_of(owner.instance_id()).to_vec();
            let mut weapons = std::iter::once(this.clone()).chain(siblings.iter().filter_map(NodeRef::get));
            let Some(weapon) = weapons.find(|weapon| weapon.bind().moveset.is_some()) else {
                let node = this.clone();
                return this.bind_mut().complaint.raise(
                    node.upcast_ref(),
                    "attack() was called, but moveset is empty. Give the weapon a CombatMoveset.",
                );
            };
            let mixer = find_mixer(&owner, weapon.bind().animation_mixer.get());
            (fighter.parts.weapon, fighter.parts.mixer) = ((&weapon).into(), mixer.into());
        }
        fighter.actor.press(&input.to_string());
    }

    /// Lets go of an input that [method start_charge] holds.
    #[func]
    fn release_charge(&self, #[opt(default = "heavy")] input: StringName) {
        if !is_put_off(&self.base(), "release_charge", vslice![input])
            && let Some(fighter) = self.fighter()
        {
            fighter.borrow_mut().actor.release(&input.to_string());
        }
    }

    /// Ends the wielder's attack and its chain. Nothing more is hit.
    #[func]
    fn cancel(&self) {
        if !is_put_off(&self.base(), "cancel", &[])
            && let Some(fighter) = self.fighter()
        {
            let actor = &mut fighter.borrow_mut().actor;
            actor.forget_press();
            actor.cancel_attack();
        }
    }

    /// Whether the wielder is in an attack or its recovery.
    #[func]
    fn is_attacking(&self) -> bool {
        self.fighter().is_some_and(|fighter| fighter.borrow().actor.action().attack().is_some())
    }

    /// Whether your controller should keep the wielder from walking.
    #[func]
    fn is_movement_locked(&self) -> bool {
        self.fighter().is_some_and(|fighter| fighter.borrow().actor.action().locks_movement())
    }

    /// Sets [member damage_scale] and [member speed_scale] at random within [member damage_scale_range] and
    /// [member speed_scale_range]. A `seed` of 0 or more always gives the same roll.
    #[func]
    pub fn roll(&mut self, #[opt(default = -1)] seed: i64) {
        let mut dice = RandomNumberGenerator::new_gd();
        if let Ok(seed) = u64::try_from(seed) {
            dice.set_seed(seed);
        }
        let mut within = |range: Vector2| dice.randf_range(amount(range.x), amount(range.y));
        (self.damage_scale, self.speed_scale) = (within(self.damage_scale_range), within(self.speed_scale_range));
        self.roll_on_spawn = false;
    }
}

impl MeleeWeapon {
    pub fn fighter(&self) -> Option<SharedFighter> {
        let world = self.membership.world()?;
        let wielder = self.find_wielder().filter(|wielder| self.would_be_carried_by(wielder));
        world.fighters.get(Some(wielder.map_or(self.base().instance_id(), |wielder| wielder.instance_id())))
    }
}
