//! The intents and actions of a `CombatCharacterBody`, as scripts see them.

use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::combo::{JUMP, Move, MoveWindow, NEXT_WEAPON, Phase, SPRINT, WindowKind};

use super::gear::Gear;
use super::{CombatMove, SharedFighter, find_mixer};
use crate::movement::CombatCharacterBody;
use crate::support::{is_put_off, speed};

#[godot_api(secondary)]
impl CombatCharacterBody {
    /// Free to walk and to act.
    #[constant]
    const ACTION_FREE: i32 = Phase::Free as i32;
    /// In the attack phase of an attack.
    #[constant]
    const ACTION_ATTACK: i32 = Phase::Attack as i32;
    /// In the recovery of an attack.
    #[constant]
    const ACTION_RECOVERY: i32 = Phase::Recovery as i32;
    /// Behind its guard.
    #[constant]
    const ACTION_GUARD: i32 = Phase::Guard as i32;
    /// Dodging.
    #[constant]
    const ACTION_DODGE: i32 = Phase::Dodge as i32;
    /// Reeling from a hit, a parry, a wall or a broken guard.
    #[constant]
    const ACTION_STAGGER: i32 = Phase::Stagger as i32;
    /// Playing a clip for [method perform].
    #[constant]
    const ACTION_SCRIPTED: i32 = Phase::Scripted as i32;
    /// Dead.
    #[constant]
    const ACTION_DEAD: i32 = Phase::Dead as i32;

    /// Presses a button: "light", "heavy" or another input of the moveset, a move's name, "guard",
    /// "dodge", "jump", "sprint" or "next_weapon". It stays down until [method release], which
    /// matters for guarding, sprinting and charging.
    #[func(gd_self)]
    pub fn request(this: Gd<Self>, action: StringName) {
        if is_put_off(&this, "request", vslice![action]) {
            return;
        }
        match action.to_string().as_str() {
            JUMP => this.bind().press_jump(),
            SPRINT => this.bind().set_sprinting(true),
            NEXT_WEAPON => Self::next_weapon(this),
            input => _ = this.bind().fighter().map(|fighter| fighter.borrow_mut().actor.press(input)),
        }
    }

    /// Lets go of a button.
    #[func]
    pub fn release(&self, action: StringName) {
        if is_put_off(&self.base(), "release", vslice![action]) {
            return;
        }
        match action.to_string().as_str() {
            SPRINT => self.set_sprinting(false),
            input => _ = self.fighter().map(|fighter| fighter.borrow_mut().actor.release(input)),
        }
    }

    /// Ends whatever the fighter is doing, and forgets a press that is waiting.
    #[func]
    fn cancel(&self) {
        if !is_put_off(&self.base(), "cancel", &[])
            && let Some(fighter) = self.fighter()
        {
            fighter.borrow_mut().actor.cancel();
        }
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
        let (Some(world), Some(fighter)) = (self.membership.world(), self.fighter()) else { return false };
        let fighter = &mut *fighter.borrow_mut();
        if fighter.parts.mixer.get().is_none() {
            fighter.parts.mixer = find_mixer(&self.to_gd(), None).into();
        }
        let Some(clip) = Gear::new(&world, fighter.parts, &fighter.complaint).clip(&animation) else { return false };
        let windows =
            invulnerable.then(|| MoveWindow::new(WindowKind::Invulnerable, 0.0, clip.length)).into_iter().collect();
        fighter.anchor = anchor.into();
        fighter.actor.perform(Move { windows, speed: speed(speed_scale), ..Move::of(clip) }, interruptible)
    }

    /// The move that the fighter is in, or null.
    #[func]
    fn get_current_move(&self) -> Option<Gd<CombatMove>> {
        CombatMove::from_source(self.fighter()?.borrow().actor.action().run()?.tuning.source)
    }

    /// Where the clip of the current action is, in clip seconds, or 0 while the fighter is free.
    #[func]
    fn get_action_time(&self) -> f64 {
        self.fighter().and_then(|fighter| Some(fighter.borrow().actor.action().run()?.time)).unwrap_or_default()
    }

    /// Whether a parry has just opened the way for a counter attack.
    #[func]
    fn can_counter(&self) -> bool {
        self.fighter().is_some_and(|fighter| fighter.borrow().actor.can_counter())
    }
}

impl CombatCharacterBody {
    pub fn fighter(&self) -> Option<SharedFighter> {
        self.membership.world()?.fighters.get(Some(self.base().instance_id()))
    }

    pub fn phase(&self) -> Phase {
        self.fighter().map(|fighter| fighter.borrow().actor.action().phase()).unwrap_or_default()
    }
}
