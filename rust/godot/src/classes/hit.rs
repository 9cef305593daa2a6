use crate::glue::choices;
use godot::prelude::*;
use melee_core::defence::{Blow, Line, Outcome};
use melee_core::id::Name;
use melee_core::sim::Hit;

use super::combat_move::CombatMove;
use super::combat_move::CombatMoveLine;
use super::hit_window::AttackTraceNotify;
use super::projectile::CombatProjectile;
use super::reaction::CombatReaction;
use super::receiver::receiver_of;
use super::script_hit::ScriptHit;
use super::status::CombatStatus;
use super::weapon::MeleeWeapon;
use crate::glue::{Handle, NodeRef, ToEngine, ToGlam, amount, look_up, name_of, nth, numbers};
use crate::world::world_of;

/// One blow: who struck whom, where, how hard, and what came of it.
///
/// Weapons make these. A script can make one for an arrow or a spell, and [method deliver] it.
/// A node named here reads as null once it is freed.
#[derive(GodotClass)]
#[class(init, base = RefCounted)]
pub struct CombatHit {
    /// Who struck, if anyone.
    #[var]
    pub attacker: NodeRef<Node>,
    /// Who or what was struck.
    #[var]
    pub target: NodeRef<Node>,
    /// The body, area, CSG shape or grid map that was touched.
    #[var]
    pub collider: NodeRef<Node>,
    /// The weapon that traced the hit, if one did.
    #[var]
    pub weapon: NodeRef<MeleeWeapon>,
    /// The window that was open, if one was.
    #[var]
    pub window: NodeRef<AttackTraceNotify>,
    /// What was shot or thrown, if that made the hit.
    #[var]
    pub projectile: Option<Gd<CombatProjectile>>,
    /// The move that the attacker was in, if any.
    #[var(rename = move)]
    pub attack: Option<Gd<CombatMove>>,
    /// The point of contact, in world space.
    #[var]
    pub position: Vector3,
    /// The unit normal of the target's surface there.
    #[var]
    pub normal: Vector3,
    /// The unit direction in which the blow travelled.
    #[var]
    pub direction: Vector3,
    /// The [member CombatWorld.time] of the contact, which may lie between two ticks.
    #[var]
    pub time: f64,
    /// Where the clip was at the contact, in clip seconds, or -1 for a window opened by hand.
    #[var]
    #[init(val = -1.0)]
    pub clip_time: f64,
    /// Which of the window's strikes or repeats this is, from 0.
    #[var]
    pub strike_index: u32,
    /// Health to take, after the weapon's and the hurtbox's factors.
    #[var]
    pub damage: f32,
    /// Splits [member damage] among types, by weight, as in `{"slash": 3, "fire": 1}`.
    #[var]
    pub damage_types: VarDictionary,
    /// The weapon rolled a critical hit, which [member damage] includes.
    #[var]
    pub critical: bool,
    /// What it builds up if it hurts.
    #[var]
    pub statuses: Array<Option<Gd<CombatStatus>>>,
    /// The status whose damage this is, if it is one's.
    #[var(no_set)]
    pub from_status: StringName,
    /// What it makes a fighter do. With none, its damage decides.
    #[var]
    pub reaction: Option<Gd<CombatReaction>>,
    /// Where it lands, for a directional guard: one of the `LINE_` constants of [CombatMove].
    #[var(get)]
    pub line: CombatMoveLine,
    /// It passed through a perfect dodge. This is set when [signal CombatCharacterBody.dodged] comes.
    #[var(no_set)]
    pub perfectly_dodged: bool,
    /// How hard to push the target: metres a second for a fighter, an impulse for a rigid body.
    #[var]
    pub knockback: f32,
    /// Seconds for which the target freezes, and the attacker too if the hit is [member direct].
    #[var]
    pub hit_stop_time: f32,
    /// Poise to take.
    #[var]
    pub poise_damage: f32,
    /// Labels of your own, such as "fire".
    #[var]
    pub tags: PackedStringArray,
    /// The team that the hit spares. At 0 it is the attacker's, if there is one.
    #[var]
    pub team: i32,
    /// Whether the hit also hurts its own team.
    #[var]
    pub friendly_fire: bool,
    /// A guard does not stop it, though a parry does.
    #[var]
    pub unblockable: bool,
    /// A parry only blocks it.
    #[var]
    pub unparryable: bool,
    /// It hurts through a dodge.
    #[var]
    pub undodgeable: bool,
    /// The attacker struck with its own body or a weapon in its hand, so a parry staggers it and
    /// hit-stop freezes it. It is off for an arrow or a spell.
    #[var]
    pub direct: bool,
    /// Health that the target really lost.
    #[var(no_set)]
    pub damage_dealt: f32,
    /// What came of the hit: one of the `OUTCOME_` constants.
    #[var(get, no_set)]
    outcome: PhantomVar<CombatHitOutcome>,
    pub result: Outcome,
    /// Whether it is a finisher's, and whether that is lethal.
    pairing: (bool, bool),
    base: Base<RefCounted>,
}

choices! {
    CombatHit.Outcome {
        /// The hit has not applied yet.
        OUTCOME_PENDING = Outcome::Pending as i32,
        /// The target took the hit.
        OUTCOME_HIT = Outcome::Hit as i32,
        /// The target took the hit and died.
        OUTCOME_KILLED = Outcome::Killed as i32,
        /// The target is a teammate, and friendly fire is off.
        OUTCOME_SAME_TEAM = Outcome::SameTeam as i32,
        /// The target could not be hurt at that moment.
        OUTCOME_INVULNERABLE = Outcome::Invulnerable as i32,
        /// The target was dead before the hit.
        OUTCOME_ALREADY_DEAD = Outcome::AlreadyDead as i32,
        /// A script called [method veto].
        OUTCOME_VETOED = Outcome::Vetoed as i32,
        /// The weapon met scenery.
        OUTCOME_OBSTACLE = Outcome::Obstacle as i32,
        /// The target was null or freed.
        OUTCOME_NO_TARGET = Outcome::NoTarget as i32,
        /// The target's guard took the hit, for stamina.
        OUTCOME_BLOCKED = Outcome::Blocked as i32,
        /// The target parried the hit.
        OUTCOME_PARRIED = Outcome::Parried as i32,
        /// The hit broke the target's guard, and took no more health than a block lets through.
        OUTCOME_GUARD_BROKEN = Outcome::GuardBroken as i32,
        /// The hit passed through a dodge.
        OUTCOME_DODGED = Outcome::Dodged as i32,
        /// The weapon met another in mid-swing.
        OUTCOME_CLASHED = Outcome::Clashed as i32,
    }
}

#[godot_api]
impl CombatHit {
    /// Applies the hit to a node, or to its nearest ancestor that takes hits, by the same rules as
    /// a blade. Returns the outcome. One hit can be delivered to several targets in turn. On a client it does
    /// nothing, and returns [constant OUTCOME_PENDING].
    #[func(gd_self)]
    fn deliver(mut this: Gd<Self>, target: Variant) -> CombatHitOutcome {
        if !godot::init::is_main_thread() {
            // As an argument, the hit lives until then.
            let later = crate::glue::any_thread("deliver_hit", |arguments| {
                if let [hit, target] = arguments {
                    _ = hit.try_to().map(|hit| Self::deliver(hit, (*target).clone()));
                }
            });
            later.call_deferred(vslice![this, target]);
            return Self::OUTCOME_PENDING;
        }
        let Some(node) = target.try_to::<Gd<Node>>().ok() else {
            this.bind_mut().result = Outcome::NoTarget;
            return Self::OUTCOME_NO_TARGET;
        };
        let world = world_of(&node);
        let hit = ScriptHit::new(world.as_deref(), this);
        CombatHitOutcome(hit.deliver(receiver_of(world.as_deref(), &node, &hit.method())) as i32)
    }

    /// The part of [member damage] that is of one type, before the target's resistance.
    #[func]
    fn get_damage_of(&self, damage_type: StringName) -> f32 {
        let (types, name) = (self.types(), name_of(&damage_type));
        let weight = types.iter().filter(|it| it.0 == name).map(|it| it.1).sum::<f32>();
        if weight > 0.0 { self.damage * weight / types.iter().map(|it| it.1).sum::<f32>() } else { 0.0 }
    }

    /// Cancels the hit. Call it from [signal CombatWorld.hit_proposed].
    #[func]
    fn veto(&mut self) {
        if self.result == Outcome::Pending {
            self.result = Outcome::Vetoed;
        }
    }

    #[func]
    fn get_line(&self) -> CombatMoveLine {
        self.line
    }

    #[func]
    fn get_outcome(&self) -> CombatHitOutcome {
        CombatHitOutcome(self.result as i32)
    }
}

impl CombatHit {
    pub(super) fn of(from: &Hit) -> Gd<Self> {
        let Hit { blow, .. } = from;
        let (window, weapon) =
            (from.window.and_then(look_up::<AttackTraceNotify>), from.weapon.and_then(look_up::<MeleeWeapon>));
        let (window, weapon) = (window.as_ref().map(Gd::bind), weapon.as_ref().map(Gd::bind));
        let resource = from.projectile.and_then(look_up::<CombatProjectile>);
        let projectile = resource.as_ref().map(Gd::bind);
        let own = projectile.as_ref().map(|it| (&it.damage_types, &it.statuses));
        let own = own.or(window.as_ref().map(|it| (&it.damage_types, &it.statuses)));
        let parts = [own, weapon.as_ref().map(|it| (&it.damage_types, &it.statuses))];
        let (types, statuses) = (parts.map(|it| it.map(|it| it.0)), parts.map(|it| it.map(|it| it.1)));
        Gd::from_init_fn(|base| Self {
            damage_types: types
                .into_iter()
                .flatten()
                .find(|it| !it.is_empty())
                .map(|it| it.duplicate_shallow())
                .unwrap_or_default(),
            projectile: resource.clone(),
            pairing: (blow.is_paired, blow.is_lethal),
            critical: from.is_critical,
            statuses: statuses.into_iter().flatten().flat_map(Array::iter_shared).collect(),
            from_status: StringName::default(),
            reaction: blow.reaction.map(CombatReaction::of).or_else(|| window.as_ref()?.reaction.clone()),
            line: CombatMoveLine(blow.line as i32),
            perfectly_dodged: false,
            attacker: NodeRef::of(from.attacker),
            target: NodeRef::of(from.target),
            collider: NodeRef::of(from.collider),
            weapon: NodeRef::of(from.weapon),
            window: NodeRef::of(from.window),
            attack: from.attack.and_then(look_up),
            position: from.position.engine(),
            normal: from.normal.engine(),
            direction: from.direction.engine(),
            time: from.time,
            clip_time: from.clip_time.unwrap_or(-1.0),
            strike_index: from.strike_index,
            damage: blow.damage,
            knockback: from.knockback,
            hit_stop_time: from.hit_stop_time,
            poise_damage: blow.poise_damage,
            tags: window.as_ref().map(|it| it.tags.clone()).unwrap_or_default(),
            team: blow.team,
            friendly_fire: blow.friendly_fire,
            unblockable: blow.unblockable,
            unparryable: blow.unparryable,
            undodgeable: blow.undodgeable,
            direct: from.direct,
            damage_dealt: 0.0,
            outcome: PhantomVar::default(),
            result: from.outcome,
            base,
        })
    }

    pub(super) fn types(&self) -> Vec<(Name, f32)> {
        numbers(&self.damage_types).into_iter().filter(|it| it.1 > 0.0).collect()
    }

    pub(super) fn read(&self) -> Hit {
        let Self { team, friendly_fire, unblockable, unparryable, undodgeable, direct, .. } = *self;
        let (damage, poise_damage) = (amount(self.damage), amount(self.poise_damage));
        Hit {
            attacker: self.attacker.id(),
            target: self.target.id(),
            window: self.window.id(),
            collider: self.collider.id(),
            weapon: self.weapon.id(),
            projectile: self.projectile.as_ref().map(Gd::id),
            attack: self.attack.as_ref().map(Gd::id),
            position: self.position.glam(),
            normal: self.normal.glam(),
            direction: self.direction.glam(),
            time: self.time,
            clip_time: Some(self.clip_time).filter(|time| *time >= 0.0),
            strike_index: self.strike_index,
            is_critical: self.critical,
            blow: Blow {
                damage,
                poise_damage,
                team,
                friendly_fire,
                unblockable,
                unparryable,
                undodgeable,
                line: nth(&Line::ALL, self.line).unwrap_or_default(),
                reaction: self.reaction.as_ref().and_then(|it| it.bind().tuning()),
                is_paired: self.pairing.0,
                is_lethal: self.pairing.1,
                source: None,
            },
            knockback: amount(self.knockback),
            hit_stop_time: amount(self.hit_stop_time),
            direct,
            is_dose: !self.from_status.is_empty(),
            outcome: self.result,
        }
    }
}
