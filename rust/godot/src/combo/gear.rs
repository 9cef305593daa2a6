//! Gathers a fighter's moves from its resources, clips and settings.

use std::cell::{OnceCell, RefCell};

use godot::classes::AnimationMixer;
use godot::prelude::*;
use melee_core::combo::{Clip, Kit, Move, MoveKind, MoveWindow, Role, WindowKind};
use melee_core::defence::{GuardTuning, Reaction, Side};

use super::fighter::Parts;
use super::{CombatMove, find_mixer};
use crate::animation::clip_length;
use crate::movement::CombatCharacterBody;
use crate::support::{Complaint, amount, descendants};
use crate::trace::AttackTraceNotify;
use crate::world::World;

pub struct Gear<'a> {
    world: &'a World,
    parts: Parts,
    complaint: &'a RefCell<Complaint>,
    moves: OnceCell<Vec<Move>>,
}

impl<'a> Gear<'a> {
    pub fn new(world: &'a World, parts: Parts, complaint: &'a RefCell<Complaint>) -> Self {
        Self { world, parts, complaint, moves: OnceCell::new() }
    }

    /// `None` for an empty name. A name that the mixer lacks is reported once.
    pub fn clip(&self, name: &StringName) -> Option<Clip> {
        if name.is_empty() {
            return None;
        }
        let mixer = self.mixer();
        let length = mixer.as_ref().and_then(|mixer| clip_length(mixer, name));
        if let (None, Some(owner)) = (length, self.parts.owner.get()) {
            let problem = match mixer {
                Some(mixer) => format!("\"{}\" has no clip named \"{name}\". Choose one of its clips, or leave the name empty.", mixer.get_name()),
                None => "it names clips, but has no AnimationPlayer or AnimationTree. Add a model that has one, or set animation_mixer.".to_owned(),
            };
            self.complaint.borrow_mut().raise(owner.upcast_ref(), &problem);
        }
        Some(Clip { name: name.to_string(), length: length? })
    }

    /// A body that is hit before its first step has not looked for its mixer yet.
    fn mixer(&self) -> Option<Gd<AnimationMixer>> {
        self.parts.mixer.get().or_else(|| find_mixer(&self.parts.body.get()?, None))
    }

    /// The first of some clips that is set, or else a pause of `length`.
    fn first(&self, names: &[&StringName], length: f64) -> Move {
        Move::of(names.iter().find_map(|name| self.clip(name)).unwrap_or(Clip { name: String::new(), length }))
    }

    fn dodge(&self, body: &CombatCharacterBody) -> Move {
        let plain = self.first(&[&body.dodge_animation], f64::from(amount(body.dodge_duration as f32).min(10.0)));
        Move {
            kind: MoveKind::Dodge,
            commitment: if body.dodge_duration > 0.0 {
                body.dodge_duration.min(plain.clip.length)
            } else {
                plain.clip.length
            },
            travel: amount(body.dodge_distance),
            stamina_cost: amount(body.dodge_stamina_cost),
            turn_rate: f32::MAX,
            windows: vec![MoveWindow::new(
                WindowKind::Invulnerable,
                body.dodge_invulnerable_start,
                body.dodge_invulnerable_end,
            )],
            ..plain
        }
    }

    fn reaction(&self, body: Option<&CombatCharacterBody>, reaction: Reaction) -> Move {
        self.first(&body.map(|body| reaction_clips(body, reaction)).unwrap_or_default(), reaction.length())
    }
}

/// The clips that can show a reaction, from the best down.
pub fn reaction_clips(body: &CombatCharacterBody, reaction: Reaction) -> Vec<&StringName> {
    let (hit, knockback) = (&body.hit_animation, &body.knockback_animation);
    let directed = |side| match side {
        Side::Front => hit,
        Side::Back => &body.hit_back_animation,
        Side::Left => &body.hit_left_animation,
        Side::Right => &body.hit_right_animation,
    };
    match reaction {
        Reaction::Hit(side) => vec![directed(side), hit],
        Reaction::Knockback(Side::Back) => {
            vec![&body.knockback_back_animation, &body.hit_back_animation, knockback, hit]
        }
        Reaction::Knockback(side) => vec![knockback, directed(side), hit],
        Reaction::Block => vec![&body.guard_hit_animation],
        Reaction::Parry => vec![&body.parry_animation, &body.guard_hit_animation],
        Reaction::GuardBreak => vec![&body.guard_break_animation, knockback, hit],
        Reaction::Recoil => vec![&body.recoil_animation, knockback, hit],
    }
}

impl Kit for Gear<'_> {
    fn moves(&self) -> &[Move] {
        self.moves.get_or_init(|| {
            let moveset = self.parts.weapon.in_tree().and_then(|weapon| weapon.bind().live_moveset());
            let (Some(moveset), Some(owner)) = (moveset, self.parts.owner.get()) else { return Vec::new() };
            if let Some(excess) = moveset.bind().excess() {
                self.complaint.borrow_mut().raise(owner.upcast_ref(), &excess);
            }
            let windows = descendants::<AttackTraceNotify>(owner.upcast_ref());
            let armed: Vec<_> = windows.iter().map(Gd::bind).filter(|window| window.is_armed()).collect();
            let tune = |it: Gd<CombatMove>| {
                let it = it.bind();
                if it.animation.is_empty() {
                    self.complaint.borrow_mut().raise(
                        owner.upcast_ref(),
                        "a move of its weapon has no animation. Give each move in the moveset a clip.",
                    );
                }
                Some(it.tuning(self.clip(&it.animation)?, &armed))
            };
            moveset.bind().all().filter_map(tune).collect()
        })
    }

    fn own(&self, role: Role) -> Move {
        let body = self.parts.body.get();
        match (role, body.as_ref().map(Gd::bind).as_deref()) {
            (Role::Reaction(reaction), body) => self.reaction(body, reaction),
            (Role::Guard, Some(body)) => self.first(&[&body.guard_animation], 0.0),
            (Role::Dodge, Some(body)) => self.dodge(body),
            (Role::Death, Some(body)) => self.first(&[&body.death_animation], 0.0),
            (_, None) => self.first(&[], 0.0),
        }
    }

    fn guard(&self) -> Option<GuardTuning> {
        let guard = self.parts.guard.in_tree().filter(|guard| guard.can_process())?;
        let guard = guard.bind();
        guard.enabled.then(|| guard.tuning())
    }

    fn spend(&self, stamina: f32) -> bool {
        let life = self.parts.owner.id().and_then(|owner| self.world.lives.of(owner));
        life.is_none_or(|life| life.edit(|vitals| vitals.stamina.spend(stamina)))
    }
}
