use crate::glue::choices;
use crate::glue::report;
use crate::glue::setters;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::action::{GUARD, Phase};
use melee_core::defence::{GuardTuning, Line};
use melee_core::id::Id;
use melee_core::movement::Front;
use melee_core::sim::{Fight, Fighter, Guard, Intent};

use super::combat_move::CombatMoveLine;
use super::hit::CombatHit;
use super::hurtbox::CombatHurtbox;
use super::inspector::inspect;
use super::warnings::warnings;
use crate::glue::{Handle, NodeRef, amount, may_pause, nth, runs};
use crate::world::Membership;

/// Lets its parent block and parry. Blocks are free unless the parent has [CombatVitals].
///
/// A [CombatCharacterBody] raises it on "guard". With a controller of your own, call [method raise]
/// and [method lower].
#[derive(GodotClass)]
#[class(tool, init, base = Node)]
pub struct CombatGuard {
    /// While off, the guard cannot be raised.
    #[export]
    #[init(val = true)]
    #[var(set)]
    pub enabled: bool,
    /// The full angle in front of the fighter that the guard covers.
    #[export(range = (0.0, 360.0, 1.0, degrees))]
    #[init(val = GuardTuning::default().arc.to_degrees().round())]
    #[var(set)]
    pub arc_degrees: f32,
    /// A hurtbox on a shield or along a held blade. A blade or a projectile then has to meet it before any other part
    /// of the fighter to be stopped, whatever the arc. While the guard is down, it takes no hits.
    #[export]
    #[var(set)]
    pub shield: NodeRef<CombatHurtbox>,
    /// Stamina that a block costs for each point of damage.
    #[export(range = (0.0, 4.0, 0.05, or_greater))]
    #[init(val = GuardTuning::default().stamina_per_damage)]
    #[var(set)]
    pub stamina_per_damage: f32,
    /// The share of a blocked hit's damage that still gets through. It can kill.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    pub chip_scale: f32,
    /// It covers one [member line] at a time: the one that the stick last pointed to, with forward for high.
    #[export]
    #[var(set)]
    pub directional: bool,
    /// The share of its speed at which the fighter walks while guarding. Its legs then play its gait's clips.
    #[export(range = (0.0, 1.0, 0.01))]
    #[var(set)]
    pub walk_speed_scale: f32,
    /// The way that the parent faces. Auto follows its weapon, and is otherwise -Z. A [CombatCharacterBody] goes by
    /// its own [member CombatCharacterBody.front].
    #[export(enum = (Auto, MinusZ, PlusZ))]
    #[var(get)]
    pub front: CombatGuardFront,

    /// How long after it is raised the guard parries. At 0 it only blocks.
    #[export_group(name = "Parry")]
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = GuardTuning::default().parry_time)]
    #[var(set)]
    pub parry_time: f32,
    /// Poise that a parry takes from the attacker, who recoils if that breaks it. It fills the attacker's posture by
    /// as much.
    #[export(range = (0.0, 200.0, 1.0, or_greater))]
    #[init(val = GuardTuning::default().parry_poise_damage)]
    #[var(set)]
    pub parry_poise_damage: f32,
    /// How long after a parry a counter attack can begin.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = GuardTuning::default().counter_time)]
    #[var(set)]
    pub counter_time: f32,
    /// Raising the guard again this soon, with no parry between, is spamming.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = GuardTuning::default().spam_time)]
    #[var(set)]
    pub spam_time: f32,
    /// What each spammed raise leaves of the parry time.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = GuardTuning::default().spam_scale)]
    #[var(set)]
    pub spam_scale: f32,

    /// What a [member directional] guard covers: one of the `LINE_` constants of [CombatMove].
    #[var(get, set)]
    line: PhantomVar<CombatMoveLine>,

    /// The fight that it is in, and the owner of the fighter that it protects.
    post: Option<(Fight, Id)>,
    membership: Membership,
    base: Base<Node>,
}

choices! {
    CombatGuard.Front for front {
        /// The parent faces as its body or its weapon says, or else -Z.
        FRONT_AUTO = Front::AUTO,
        /// The parent faces -Z, as Godot's own nodes do.
        FRONT_MINUS_Z = Front::MinusZ as i32,
        /// The parent faces +Z, as most imported models do.
        FRONT_PLUS_Z = Front::PlusZ as i32,
    }
}

#[godot_api]
impl CombatGuard {
    /// The guard went up.
    #[signal]
    fn raised();
    /// The guard came down, for whatever reason.
    #[signal]
    fn lowered();
    /// A hit cost stamina instead of health.
    #[signal]
    fn blocked(hit: Gd<CombatHit>);
    /// A hit was parried.
    #[signal]
    fn parried(hit: Gd<CombatHit>);
    /// A hit met the guard with no stamina left, or filled the fighter's posture, and broke it.
    #[signal]
    fn broken(hit: Gd<CombatHit>);

    /// Holds the guard up whenever the fighter is able, until [method lower].
    #[func]
    fn raise(&self) {
        self.order(Intent::Press(GUARD.into()));
    }

    /// Lets the guard down, once its parry time is over.
    #[func]
    fn lower(&self) {
        self.order(Intent::Release(GUARD.into()));
    }

    #[func]
    fn get_line(&self) -> CombatMoveLine {
        let line = |(fight, owner): &(Fight, Id)| fight.read(|sim| Some(sim.fighters.get(owner)?.actor.line));
        CombatMoveLine(self.post.as_ref().and_then(line).unwrap_or_default() as i32)
    }

    #[func]
    fn set_line(&mut self, line: CombatMoveLine) {
        self.order(Intent::Cover(nth(&Line::ALL, line).unwrap_or_default()));
    }

    /// Whether the guard is up.
    #[func]
    fn is_raised(&self) -> bool {
        let phase =
            |(fight, owner): &(Fight, Id)| fight.read(|sim| Some(sim.fighters.get(owner)?.actor.action().phase()));
        self.post.as_ref().and_then(phase) == Some(Phase::Guard)
    }
}

setters! {
    CombatGuard,
    push:
        enabled: bool, arc_degrees: f32, stamina_per_damage: f32, walk_speed_scale: f32, parry_time: f32,
        parry_poise_damage: f32, counter_time: f32, spam_time: f32, spam_scale: f32, chip_scale: f32, directional: bool,
        shield: Option<Gd<CombatHurtbox>>;
}

impl CombatGuard {
    fn tuning(&self) -> GuardTuning {
        GuardTuning {
            arc: amount(self.arc_degrees).to_radians(),
            stamina_per_damage: amount(self.stamina_per_damage),
            chip_scale: amount(self.chip_scale).min(1.0),
            is_directional: self.directional,
            parry_time: amount(self.parry_time),
            spam_time: amount(self.spam_time),
            spam_scale: amount(self.spam_scale).min(1.0),
            parry_poise_damage: amount(self.parry_poise_damage),
            counter_time: amount(self.counter_time),
        }
    }

    fn order(&self, intent: Intent) {
        self.post.as_ref().inspect(|(fight, owner)| fight.edit(|sim| sim.order(*owner, intent)));
    }

    fn guard(&self) -> Guard {
        let walk = amount(self.walk_speed_scale).min(1.0);
        Guard {
            node: self.base().id(),
            tuning: self.tuning(),
            walk,
            shield: self.shield.id(),
            enabled: self.enabled,
            running: runs(&self.base()),
        }
    }

    /// Gives its fighter this guard or none, unless another has taken its place. Returns whether it did.
    fn replace(&self, guard: Option<Guard>) -> bool {
        let is_own = |it: &&mut Fighter| it.setup.guard.is_some_and(|it| it.node == self.base().id());
        self.post.as_ref().is_some_and(|(fight, owner)| {
            fight.edit(|sim| sim.fighters.get_mut(owner).filter(is_own).map(|it| it.setup.guard = guard).is_some())
        })
    }

    fn push(&self) {
        self.replace(self.post.as_ref().map(|_| self.guard()));
    }
}

#[godot_api]
impl INode for CombatGuard {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                let this = self.to_gd();
                let Some(world) = self.membership.join(&this) else { return };
                let Some(owner) = this.get_parent().and_then(|parent| parent.recast::<Node3D>()) else {
                    let problem = "its parent is not a Node3D. Make it a child of the fighter that it protects.";
                    return report(this.upcast_ref(), problem);
                };
                world.keys.enrol(owner.id());
                world.fight.edit(|sim| sim.fighter(owner.id()).setup.guard = Some(self.guard()));
                self.post = Some((world.fight.clone(), owner.id()));
            }
            NodeNotification::EXIT_TREE => {
                if self.replace(None) {
                    self.lower();
                }
                (self.post, _) = (None, self.membership.leave());
            }
            _ if may_pause(what) => self.push(),
            _ => {}
        }
    }
}
