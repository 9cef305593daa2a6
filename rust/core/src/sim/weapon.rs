//! A weapon's part in the simulation.

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::seat::row;
use super::{Body, Handling, Hit, Host, Intent, Simulation};
use crate::ai::Dice;
use crate::defence::Line;
use crate::id::Id;
use crate::movement::Front;
use crate::trace::{Flier, RigPose};

#[derive(Default, Serialize, Deserialize)]
pub struct Weapon {
    /// Counts the jumps that are not swings.
    pub resets: u32,
    /// Counts the times that it was hidden, shown, paused or switched off.
    rests: u32,
    /// It entered the scene after this tick began, and may not be in place yet.
    pub(super) fresh: bool,
    pub(super) launch: Option<Launch>,
    /// For critical hits. `None` until its first.
    dice: Option<Dice>,
    #[serde(skip)]
    pub setup: WeaponSetup,
}

#[derive(Default)]
pub struct WeaponSetup {
    pub tuning: WeaponTuning,
    /// With none, it is never put away by a button.
    pub handling: Option<Box<Handling>>,
    /// Who holds it, or has launched it.
    pub(super) holder: Option<Id>,
    pub(super) hold: Hold,
    /// It is neither off nor stowed.
    pub live: bool,
    pub running: bool,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct WeaponTuning {
    pub damage_scale: f32,
    pub speed_scale: f32,
    pub critical_chance: f32,
    pub critical_scale: f32,
    pub critical_seed: u64,
    pub blade_radius: f32,
    /// Where its shape sits on it.
    pub shape_frame: Affine3A,
    pub target_mask: u32,
    pub obstacle_mask: u32,
    pub bounces: bool,
    pub can_clash: bool,
    pub clash_weight: f32,
    pub clash_margin: f32,
    pub friendly_fire: bool,
    /// `None` leaves it to its wielder's body.
    pub front: Option<Front>,
    pub teleport_speed: f32,
    #[serde(skip)]
    pub debug_draw: bool,
    /// The game's own controller wants to walk.
    #[serde(skip)]
    pub wants_to_move: bool,
}

/// Whether a weapon is carried by its wielder, or only belongs to it, as an arrow does.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Hold {
    /// The wielder's own motion moves it.
    Attached,
    /// A script moves it, and has put it in the wielder's hand.
    Named,
    #[default]
    Loose,
    /// It is loose, and is a weapon for the hand, whose windows lie on the wielder's clips.
    Thrown,
}

/// What a weapon that nobody carries keeps of the moment at which it left its owner.
#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Launch {
    /// The move that its owner was in, and its factor on damage.
    pub attack: Option<(Id, f32)>,
    pub team: i32,
    pub line: Line,
}

row!(Weapon, weapons, entered: Simulation::welcome_weapon, left: Simulation::lose_weapon);

impl Hold {
    pub fn is_carried(self) -> bool {
        matches!(self, Self::Attached | Self::Named)
    }

    /// Whether a window on a weapon that is held so goes on whatever becomes of the owner. One that follows the
    /// owner's clip does not.
    pub fn is_launched(self, has_owner: bool, follows_clip: bool) -> bool {
        self == Self::Thrown || self == Self::Loose && has_owner && !follows_clip
    }
}

impl Weapon {
    pub(super) fn flier<'a>(&self, owner: &'a dyn Fn() -> Option<Vec3>) -> Flier<'a> {
        Flier { teleport_speed: self.setup.tuning.teleport_speed, rests: self.rests, owner }
    }
}

impl Simulation {
    fn welcome_weapon(&mut self, id: Id) {
        let weapon = &mut self.weapons[&id];
        (weapon.resets, weapon.fresh) = (weapon.resets.wrapping_add(1), true);
        self.local.target_layers |= weapon.setup.tuning.target_mask;
        self.fresh.push(id);
    }

    /// With no body to hand it another, its fighter starts afresh.
    fn lose_weapon(&mut self, id: Id) {
        let Some(weapon) = self.weapons.get_mut(&id) else { return };
        let owner = weapon.setup.holder.take().unwrap_or(id);
        (weapon.launch, weapon.setup.hold) = (None, Hold::Loose);
        if self.fighters.get(&owner).is_some_and(|it| it.body.is_none() && it.weapon == Some(id)) {
            self.obey(owner, Intent::CancelAttack);
        }
    }

    /// Says who holds a weapon, and how. One whose owner has been freed stays as it was launched.
    pub fn set_hold(&mut self, id: Id, holder: Option<Id>, hold: Hold, is_orphan: bool) {
        if let Some(Weapon { setup, launch, .. }) = self.weapons.get_mut(&id) {
            launch.take_if(|_| !is_orphan && (setup.holder, setup.hold) != (holder, hold));
            (setup.holder, setup.hold) = (holder, hold);
        }
    }

    /// A weapon has been hidden, shown, paused or switched off, as for a pool.
    pub fn rest_weapon(&mut self, id: Id) {
        self.weapons.get_mut(&id).into_iter().for_each(|weapon| weapon.rests = weapon.rests.wrapping_add(1));
    }

    /// A weapon is out and about. Unless it is carried, it has left its owner by now.
    pub fn note_launch(&mut self, id: Id) {
        if self.weapons.get(&id).is_some_and(|it| it.launch.is_none() && !it.setup.hold.is_carried()) {
            self.weapons[&id].launch = Some(self.launch_now(id));
        }
    }

    pub(super) fn roll_critical(&mut self, weapon: Id, mut hit: Hit) -> Hit {
        if let Some(Weapon { dice, setup: WeaponSetup { tuning, .. }, .. }) = self.weapons.get_mut(&weapon)
            && tuning.critical_chance > 0.0
            && dice.get_or_insert_with(|| Dice::seeded(tuning.critical_seed, hit.position)).roll()
                < tuning.critical_chance
        {
            (hit.is_critical, hit.blow.damage) = (true, hit.blow.damage * tuning.critical_scale);
        }
        hit
    }

    /// Who carries a weapon.
    pub(super) fn swinger_of(&self, weapon: Id) -> Option<Id> {
        self.weapons.get(&weapon).filter(|it| it.setup.hold.is_carried())?.setup.holder
    }

    /// What a weapon's owner is doing now.
    pub(super) fn launch_now(&self, weapon: Id) -> Launch {
        let holder = self.weapons.get(&weapon).and_then(|it| it.setup.holder);
        let action = self.fighters.get(&holder.unwrap_or(weapon)).map(|it| it.actor.action());
        Launch {
            attack: action.and_then(|action| Some((action.attack()?.definition.source, action.damage_scale()))),
            line: action.and_then(|action| action.attack()).map_or(Line::Any, |run| run.definition.line),
            team: holder.and_then(|id| self.vitals_of(id)).map_or(0, |vitals| vitals.team),
        }
    }

    /// The weapon and all that carries it, as they are now. `scale` is the window's.
    pub(super) fn read_pose(&self, id: Id, scale: f32, host: &dyn Host) -> Option<RigPose> {
        let (weapon, mut pose) =
            (self.weapons.get(&id)?, host.read_pose(id, self.is_repeatable(), self.local.spare_joints.take())?);
        let wielder = pose.wielder.map(|joint| pose.joints[joint].nodes.0);
        (pose.scale, pose.resets) = (scale, weapon.resets);
        pose.speed += wielder.map_or(0.0, |_| weapon.setup.tuning.teleport_speed);
        pose.carried = wielder.and_then(|it| self.body(it)).map_or(Vec3::ZERO, Body::own_motion);
        Some(pose)
    }

    /// The way that a weapon's wielder looks when it is not turned.
    pub(super) fn front_of(&self, weapon: &Weapon) -> Front {
        let body = || self.body(weapon.setup.holder.filter(|_| weapon.setup.hold.is_carried())?);
        weapon.setup.tuning.front.or_else(|| Some(body()?.setup.tuning.front)).unwrap_or_default()
    }
}
