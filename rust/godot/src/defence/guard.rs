use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::combo::{GUARD, Phase};
use melee_core::defence::GuardTuning;
use melee_core::movement::Front;

use super::CombatHit;
use crate::authoring;
use crate::combo::SharedFighter;
use crate::support::{NodeRef, amount, is_put_off, report};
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
    pub enabled: bool,
    /// The full angle in front of the fighter that the guard covers.
    #[export(range = (0.0, 360.0, 1.0, degrees))]
    #[init(val = GuardTuning::default().arc.to_degrees().round())]
    pub arc_degrees: f32,
    /// Stamina that a block costs for each point of damage.
    #[export(range = (0.0, 4.0, 0.05, or_greater))]
    #[init(val = GuardTuning::default().stamina_per_damage)]
    pub stamina_per_damage: f32,
    /// The share of its speed at which the fighter walks while guarding. Its guard clip keeps playing.
    #[export(range = (0.0, 1.0, 0.01))]
    pub walk_speed_scale: f32,
    /// The way that the parent faces. Auto follows its weapon, and is otherwise -Z. A [CombatCharacterBody] goes by
    /// its own [member CombatCharacterBody.front].
    #[export(enum = (Auto, MinusZ, PlusZ))]
    pub front: i32,

    /// How long after it is raised the guard parries. At 0 it only blocks.
    #[export_group(name = "Parry")]
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = GuardTuning::default().parry_time)]
    pub parry_time: f32,
    /// Poise that a parry takes from the attacker, who recoils if that breaks it.
    #[export(range = (0.0, 200.0, 1.0, or_greater))]
    #[init(val = GuardTuning::default().parry_poise_damage)]
    pub parry_poise_damage: f32,
    /// How long after a parry a counter attack can begin.
    #[export(range = (0.0, 3.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = GuardTuning::default().counter_time)]
    pub counter_time: f32,
    /// Raising the guard again this soon, with no parry between, is spamming.
    #[export(range = (0.0, 2.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = GuardTuning::default().spam_time)]
    pub spam_time: f32,
    /// What each spammed raise leaves of the parry time.
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = GuardTuning::default().spam_scale)]
    pub spam_scale: f32,

    membership: Membership,
    base: Base<Node>,
}

#[godot_api]
impl CombatGuard {
    /// The parent faces as its body or its weapon says, or else -Z.
    #[constant]
    const FRONT_AUTO: i32 = Front::AUTO;
    /// The parent faces -Z, as Godot's own nodes do.
    #[constant]
    const FRONT_MINUS_Z: i32 = Front::MinusZ as i32;
    /// The parent faces +Z, as most imported models do.
    #[constant]
    const FRONT_PLUS_Z: i32 = Front::PlusZ as i32;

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
    /// A hit met the guard with no stamina left, and broke it.
    #[signal]
    fn broken(hit: Gd<CombatHit>);

    /// Holds the guard up whenever the fighter is able, until [method lower].
    #[func]
    fn raise(&self) {
        if !is_put_off(&self.base(), "raise", &[]) {
            self.fighter().inspect(|fighter| fighter.borrow_mut().actor.press(GUARD));
        }
    }

    /// Lets the guard down, once its parry time is over.
    #[func]
    fn lower(&self) {
        if !is_put_off(&self.base(), "lower", &[]) {
            self.fighter().inspect(|fighter| fighter.borrow_mut().actor.release(GUARD));
        }
    }

    /// Whether the guard is up.
    #[func]
    fn is_raised(&self) -> bool {
        self.fighter().is_some_and(|fighter| fighter.borrow().actor.action().phase() == Phase::Guard)
    }
}

impl CombatGuard {
    pub fn tuning(&self) -> GuardTuning {
        GuardTuning {
            arc: amount(self.arc_degrees).to_radians(),
            stamina_per_damage: amount(self.stamina_per_damage),
            parry_time: amount(self.parry_time),
            spam_time: amount(self.spam_time),
            spam_scale: amount(self.spam_scale).min(1.0),
            parry_poise_damage: amount(self.parry_poise_damage),
            counter_time: amount(self.counter_time),
        }
    }

    /// Its own setting, or else that of a weapon that its parent holds.
    pub fn resolved_front(&self) -> Option<Front> {
        Front::of(self.front).or_else(|| {
            let (world, owner) = (self.membership.world()?, self.base().get_parent()?);
            let weapons = world.traces.weapons_of(owner.instance_id());
            weapons.iter().find_map(|weapon| Front::of(weapon.get()?.bind().wielder_front))
        })
    }

    fn fighter(&self) -> Option<SharedFighter> {
        self.membership.world()?.fighters.get(self.base().get_parent().map(|parent| parent.instance_id()))
    }
}

#[godot_api]
impl INode for CombatGuard {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        authoring::warnings(self.to_gd())
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        authoring::inspect(&self.base(), property);
    }

    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                let this = self.to_gd();
                let Some(world) = self.membership.join(this.upcast_ref()) else { return };
                match this.get_parent().and_then(|parent| parent.try_cast::<Node3D>().ok()) {
                    Some(owner) => world.fighters.of(&owner).borrow_mut().parts.guard = (&this).into(),
                    None => report(
                        this.upcast_ref(),
                        "its parent is not a Node3D. Make it a child of the fighter that it protects.",
                    ),
                }
            }
            NodeNotification::EXIT_TREE => {
                // Another guard may have taken its place already.
                let this = NodeRef::from(&self.to_gd());
                if let Some(fighter) = self.fighter().filter(|fighter| fighter.borrow().parts.guard == this) {
                    self.lower();
                    fighter.borrow_mut().parts.guard = NodeRef::default();
                }
                self.membership.leave();
            }
            _ => {}
        }
    }
}
