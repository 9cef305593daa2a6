//! The combos of a `MeleeWeapon`, as scripts see them.

use std::cell::RefCell;

use godot::classes::RandomNumberGenerator;
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::action::Action;
use melee_core::id::Id;
use melee_core::sim::Intent;

use super::body::CombatCharacterBody;
use super::fighter_models::FighterModels;
use super::mixer::find_mixer;
use super::weapon::MeleeWeapon;
use super::weapon_index::WeaponIndex;
use crate::glue::{Handle, amount, is_put_off, look_up, name_of};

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
        if owner.recast::<CombatCharacterBody>().is_none() {
            let siblings = world.part::<RefCell<WeaponIndex>>().borrow().held_by(owner.id()).to_vec();
            let mut weapons = std::iter::once(this.clone()).chain(siblings.into_iter().filter_map(look_up));
            let Some(weapon) = weapons.find(|weapon| weapon.bind().moveset.is_some()) else {
                return world.report_once(
                    this.id(),
                    "attack() was called, but moveset is empty. Give the weapon a CombatMoveset.",
                );
            };
            world.fight.edit(|sim| sim.fighter(owner.id()).weapon = Some(weapon.id()));
            world.part::<FighterModels>().set_mixer(
                &world,
                owner.id(),
                find_mixer(&owner, weapon.bind().animation_mixer.get()),
            );
        }
        world.fight.edit(|sim| sim.order(owner.id(), Intent::Press(name_of(&input))));
    }

    /// Lets go of an input that [method start_charge] holds.
    #[func]
    fn release_charge(&self, #[opt(default = "heavy")] input: StringName) {
        if !is_put_off(&self.base(), "release_charge", vslice![input]) {
            self.order(Intent::Release(name_of(&input)));
        }
    }

    /// Ends the wielder's attack and its chain. Nothing more is hit.
    #[func]
    fn cancel(&self) {
        if !is_put_off(&self.base(), "cancel", &[]) {
            self.order(Intent::CancelAttack);
        }
    }

    /// Whether the wielder is in an attack or its recovery.
    #[func]
    fn is_attacking(&self) -> bool {
        self.is_in(|action| action.attack().is_some())
    }

    /// Whether your controller should keep the wielder from walking.
    #[func]
    fn is_movement_locked(&self) -> bool {
        self.is_in(Action::locks_movement)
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
        self.push();
    }
}

impl MeleeWeapon {
    /// The owner of the fighter that swings it.
    fn fighter(&self) -> Id {
        let wielder = self.find_wielder().filter(|wielder| self.would_be_carried_by(wielder));
        wielder.map_or(self.base().id(), |wielder| wielder.id())
    }

    fn order(&self, intent: Intent) {
        let fighter = self.fighter();
        self.seat.edit_fight(|sim, _| sim.order(fighter, intent));
    }

    fn is_in(&self, test: impl FnOnce(&Action) -> bool) -> bool {
        let fighter = self.fighter();
        self.seat.read_fight(|sim, _| Some(test(sim.fighters.get(&fighter)?.actor.action()))) == Some(true)
    }
}
