//! The core's `Senses`: what one brain can ask of its world.

use std::cell::OnceCell;
use std::rc::Rc;

use glam::Vec3;
use godot::prelude::*;
use melee_core::Id;
use melee_core::ai::{Census, Corner, Figure, Senses, Tactic, Terrain, TurnRules};
use melee_core::combo::MoveKind;

use super::navigation::Navigation;
use super::terrain::{Level, Surroundings};
use super::{CombatEncounter, figures};
use crate::animation::{clip_length, root_motion};
use crate::movement::CombatCharacterBody;
use crate::support::{NodeRef, amount};
use crate::world::World;

/// The servers, which are opened when the first brain of a step needs them.
pub struct Outlook<'a> {
    pub world: &'a World,
    navigation: OnceCell<Option<Navigation>>,
    level: OnceCell<Option<Level<'a>>>,
}

impl<'a> Outlook<'a> {
    pub fn new(world: &'a World) -> Self {
        Self { world, navigation: OnceCell::new(), level: OnceCell::new() }
    }

    fn navigation(&self) -> Option<&Navigation> {
        self.navigation.get_or_init(|| Navigation::open(self.world)).as_ref()
    }

    pub fn level(&self) -> Option<&Level<'a>> {
        self.level.get_or_init(|| Level::open(self.world, self.navigation())).as_ref()
    }
}

pub struct BrainSenses<'a, 'w> {
    pub outlook: &'a Outlook<'w>,
    pub census: &'a Census,
    pub body: &'a Gd<CombatCharacterBody>,
    pub me: Figure,
    pub layers: u32,
    pub hostile_teams: &'a [i32],
    pub encounter: NodeRef<CombatEncounter>,
    pub think_interval: f32,
    pub surroundings: OnceCell<Option<Surroundings<'a>>>,
}

impl BrainSenses<'_, '_> {
    fn navigation(&self) -> Option<&Navigation> {
        (self.layers != 0).then(|| self.outlook.navigation())?
    }
}

impl Senses for BrainSenses<'_, '_> {
    type Tactics = Rc<[Tactic]>;

    fn census(&self) -> &Census {
        self.census
    }

    fn is_hostile(&self, team: i32) -> bool {
        if self.hostile_teams.is_empty() {
            team == 0 || team != self.me.team
        } else {
            self.hostile_teams.contains(&team)
        }
    }

    fn locate(&self, id: Id) -> Option<Figure> {
        let world = self.outlook.world;
        let uncounted = || figures::figure(world, figures::living(world, id)?.instance_id(), 0);
        self.census.get(id).copied().or_else(uncounted).filter(|it| it.position.is_finite() && id != self.me.id)
    }

    fn tactics(&self, fighter: Id) -> Rc<[Tactic]> {
        let size = if fighter == self.me.id { Some(&self.me) } else { self.census.get(fighter) };
        self.outlook.world.enemies.repertoires.of(self.outlook.world, fighter, size.map_or(0.0, |it| it.height))
    }

    fn path(&self, from: Vec3, to: Vec3) -> Vec<Corner> {
        self.navigation().and_then(|navigation| navigation.path(from, to, self.layers)).unwrap_or_default()
    }

    fn footing(&self, point: Vec3) -> Option<Vec3> {
        self.navigation()?.closest_point(point)
    }

    fn terrain(&self) -> Option<&dyn Terrain> {
        let open = || {
            let sole = figures::stature(self.outlook.world, self.body.instance_id_unchecked()).sole;
            Some(self.outlook.level()?.around(self.body.clone().upcast(), sole))
        };
        self.surroundings.get_or_init(open).as_ref().map(|it| it as _)
    }

    fn take_effort(&self, wanted: u32) -> u32 {
        let effort = &self.outlook.world.enemies.effort;
        effort.replace(effort.get().saturating_sub(wanted)).min(wanted)
    }

    fn gravity(&self) -> f32 {
        amount(-self.body.get_gravity().y * self.body.bind().gravity_scale)
    }

    fn dodge_distance(&self) -> f32 {
        let body = self.body.bind();
        let parts = self.outlook.world.fighters.get(Some(self.body.instance_id())).map(|it| it.borrow().parts);
        let moveset = parts.and_then(|parts| parts.weapon.in_tree()?.bind().live_moveset());
        let own = moveset.and_then(|moveset| moveset.bind().all().find(|it| it.bind().kind == MoveKind::Dodge as i32));
        let (clip, distance) = own.map_or((body.dodge_animation.clone(), body.dodge_distance), |it| {
            (it.bind().animation.clone(), it.bind().travel_distance)
        });
        let carried = || {
            let mixer = parts?.mixer.get().filter(|_| body.use_root_motion)?;
            root_motion(&mixer, &clip.to_string(), 0.0, clip_length(&mixer, &clip)? - 1e-4)
        };
        amount(carried().map_or(distance, Vec3::length))
    }

    fn take_attacker(&self) -> Option<Id> {
        self.outlook.world.enemies.provocations.borrow_mut().take(self.me.id)
    }

    fn request_turn(&self, target: Id) -> bool {
        let rules = self.encounter.get().map_or(TurnRules::DEFAULT, |it| it.bind().turn_rules());
        self.outlook.world.enemies.ask_turn(self.me.id, target, rules, self.think_interval)
    }

    fn release_turn(&self) {
        self.outlook.world.enemies.turns.borrow_mut().release(self.me.id);
    }
}
