//! The intents and actions of a `CombatCharacterBody`, as scripts see them.

use crate::glue::choices;
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::action::{Actor, Clip, NEXT_WEAPON, Phase};
use melee_core::sim::Intent;

use super::body::CombatCharacterBody;
use super::combat_move::CombatMove;
use super::fighter_models::FighterModels;
use crate::glue::{Handle, is_put_off, look_up, name_of, speed};

choices! {
    CombatCharacterBody.Action {
        /// Free to walk and to act.
        ACTION_FREE = Phase::Free as i32,
        /// In the attack phase of an attack.
        ACTION_ATTACK = Phase::Attack as i32,
        /// In the recovery of an attack.
        ACTION_RECOVERY = Phase::Recovery as i32,
        /// Behind its guard.
        ACTION_GUARD = Phase::Guard as i32,
        /// Dodging.
        ACTION_DODGE = Phase::Dodge as i32,
        /// Reeling from a hit, a parry, a wall or a broken guard.
        ACTION_STAGGER = Phase::Stagger as i32,
        /// Playing a clip for [method perform].
        ACTION_SCRIPTED = Phase::Scripted as i32,
        /// Dead.
        ACTION_DEAD = Phase::Dead as i32,
    }
}

#[godot_api(secondary)]
impl CombatCharacterBody {
    /// Presses a button: "light", "heavy" or another input of the moveset, a move's name, "guard",
    /// "dodge", "jump", "sprint", "sheathe" or "next_weapon". It stays down until [method release], which
    /// matters for guarding, sprinting and charging.
    #[func(gd_self)]
    pub fn request(this: Gd<Self>, action: StringName) {
        let action = name_of(&action);
        if action != NEXT_WEAPON {
            this.bind().order(Intent::Press(action));
        } else if !is_put_off(&this, "next_weapon", &[]) {
            Self::next_weapon(this);
        }
    }

    /// Lets go of a button.
    #[func]
    pub fn release(&self, action: StringName) {
        self.order(Intent::Release(name_of(&action)));
    }

    /// Ends whatever the fighter is doing, and forgets a press that is waiting.
    #[func]
    fn cancel(&self) {
        self.order(Intent::Cancel);
    }

    /// Plays any clip in place of what the fighter is doing, and then emits
    /// [signal performance_finished]. Hit windows on the clip work as in an attack. Returns false if the
    /// fighter is dead or lacks the clip.
    #[func]
    fn perform(
        &self,
        animation: StringName,
        #[opt(default = true)] interruptible: bool,
        #[opt(default = false)] invulnerable: bool,
        #[opt(default = 1.0)] speed_scale: f32,
    ) -> bool {
        self.perform_at(None, animation, interruptible, invulnerable, speed_scale)
    }

    /// As [method perform], and the fighter takes the place and heading of `anchor` meanwhile, as the
    /// victim of a grab does. Walls, floors and ceilings stop it short.
    #[func]
    fn perform_at(
        &self,
        anchor: Option<Gd<Node3D>>,
        animation: StringName,
        #[opt(default = true)] interruptible: bool,
        #[opt(default = false)] invulnerable: bool,
        #[opt(default = 1.0)] speed_scale: f32,
    ) -> bool {
        let (Some(world), id, name) =
            (self.membership.world().filter(|it| !it.is_client()), self.base().id(), name_of(&animation))
        else {
            return false;
        };
        let Some(length) = world.part::<FighterModels>().clip_length(&world, id, &name, true) else { return false };
        let (clip, anchor) = (Clip { name, length }, anchor.map(|anchor| anchor.id()));
        world.fight.edit(|sim| sim.fighter(id).perform(clip, speed(speed_scale), anchor, interruptible, invulnerable))
    }

    /// The move that the fighter is in, or null.
    #[func]
    fn get_current_move(&self) -> Option<Gd<CombatMove>> {
        look_up(self.with_actor(|actor| Some(actor.action().run()?.definition.source))?)
    }

    /// Where the clip of the current action is, in clip seconds, or 0 while the fighter is free.
    #[func]
    fn get_action_time(&self) -> f64 {
        self.with_actor(|actor| Some(actor.action().run()?.time)).unwrap_or_default()
    }

    /// The move with a [CombatFinisher] that the fighter could begin now, or null.
    #[func]
    fn get_finisher_on_offer(&self) -> Option<Gd<CombatMove>> {
        let world = self.membership.world()?;
        look_up(world.fight.edit(|sim| sim.finisher_on_offer(self.base().id(), world.arena().host))?.0)
    }

    /// Whether a parry or a perfect dodge has just opened the way for a counter attack.
    #[func]
    fn can_counter(&self) -> bool {
        self.with_actor(|actor| Some(actor.can_counter())) == Some(true)
    }
}

impl CombatCharacterBody {
    /// Outside a fight, only what is meant for the legs counts.
    pub(super) fn order(&self, intent: Intent) {
        if self.seat.is_taken() {
            self.seat.edit_fight(|sim, id| sim.order(id, intent));
        } else {
            self.seat.edit(|body| body.take(intent));
        }
    }

    pub(super) fn with_actor<T>(&self, look: impl FnOnce(&Actor) -> Option<T>) -> Option<T> {
        self.seat.read_fight(|sim, id| look(&sim.fighters.get(&id)?.actor))
    }
}
