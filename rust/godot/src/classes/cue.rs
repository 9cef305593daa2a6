use std::cell::RefCell;

use godot::classes::AudioStream;
use godot::classes::notify::Node3DNotification;
use godot::obj::WithBaseField;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::id::{Id, Name, Table};
use melee_core::sim::TimedEvent;
use rustc_hash::FxHashMap;

use super::inspector::inspect;
use super::projectile::CombatProjectile;
use super::receiver::fighter_above;
use super::status::CombatStatus;
use super::weapon::MeleeWeapon;
use crate::glue::{Handle, amount, ancestors, look_up, name_of, setters};
use crate::world::{Membership, World};

/// Something that happens at a set time of a clip: a sound, an effect, a draught, a shot, or a signal of your own.
///
/// Put it under a fighter, where that is to happen, such as on a hand. It works in every clip that a
/// [CombatCharacterBody] plays, and under a controller of your own in the clips of a moveset.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CombatCue {
    /// The clip, as the mixer names it.
    #[export]
    #[var(set)]
    pub animation: StringName,
    /// When it happens, in clip seconds before any speed. In a loop it does so on every lap.
    #[export(range = (0.0, 5.0, 0.001, or_greater, suffix = "s"))]
    #[var(set)]
    pub time: f64,
    /// The name of the one move that it is for. Left empty, it happens whenever its clip plays.
    #[export]
    #[var(set = set_move, rename = move)]
    pub move_name: StringName,
    /// Played here.
    #[export]
    pub sound: Option<Gd<AudioStream>>,
    /// A 3D scene that is added here for two seconds, with the particle nodes in it started.
    #[export]
    pub effect: Option<Gd<PackedScene>>,
    /// What is under this node, such as a flask, shows only from [member time] until the clip is left.
    #[export]
    #[var(set)]
    pub shows_children: bool,

    /// Health that the fighter gains.
    #[export_group(name = "Combat")]
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[var(set)]
    pub healing: f32,
    /// It sets in on the fighter itself.
    #[export]
    #[var(set)]
    pub status: Option<Gd<CombatStatus>>,
    /// It is launched from here.
    #[export]
    #[var(set)]
    pub projectile: Option<Gd<CombatProjectile>>,

    fighter: Option<Id>,
    weapon: Option<Id>,
    pub membership: Membership,
    base: Base<Node3D>,
}

/// The cues of each fighter that launch something.
#[derive(Default)]
pub struct Launchers(RefCell<FxHashMap<Id, Vec<Launcher>>>);

/// A cue, its clip and its range.
type Launcher = (Id, Name, f32);

impl Launchers {
    /// Metres at which a fighter's clip can be aimed, if it launches anything.
    pub fn range(&self, fighter: Id, clip: &Name) -> Option<f32> {
        self.0.borrow().get(&fighter)?.iter().filter(|it| it.1 == *clip).map(|it| it.2).reduce(f32::max)
    }
}

/// The cues that show their children, each with its fighter and whether it was last shown.
#[derive(Default)]
struct Props(RefCell<Table<(Id, Option<bool>)>>);

/// It runs scripts, so the caller holds no borrow.
pub fn show_props(world: &World) {
    let mut changed = Vec::new();
    world.fight.read(|sim| {
        for (node, (fighter, shown)) in world.part::<Props>().0.borrow_mut().iter_mut() {
            let is_past = sim.fighters.get(fighter).is_some_and(|it| it.is_past(*node));
            changed.extend((shown.replace(is_past) != Some(is_past)).then_some((*node, is_past)));
        }
    });
    changed.into_iter().for_each(|(node, shown)| _ = look_up::<Node3D>(node).map(|mut it| it.set_visible(shown)));
}

#[godot_api]
impl CombatCue {
    /// The clip has come to [member time].
    #[signal]
    fn reached();

    #[func]
    fn set_move(&mut self, value: StringName) {
        self.move_name = value;
        self.push();
    }
}

setters! {
    CombatCue,
    push:
        animation: StringName, time: f64, shows_children: bool, healing: f32, status: Option<Gd<CombatStatus>>,
        projectile: Option<Gd<CombatProjectile>>;
}

impl CombatCue {
    /// Resources give no sign when they are edited, so this is also done whenever its clip begins.
    pub fn push(&self) {
        let Some(world) = self.membership.world() else { return };
        let node = self.base().id();
        if let Some(projectile) = &self.projectile {
            world.keys.assign_resource(projectile, node, "projectile", 0);
        }
        let event = TimedEvent {
            node,
            weapon: self.weapon,
            clip: name_of(&self.animation),
            time: self.time,
            move_name: name_of(&self.move_name),
            healing: amount(self.healing),
            status: self.status.as_ref().map(|it| it.bind().tuning(Some(&world))),
            projectile: self.projectile.as_ref().map(|it| it.bind().tuning()),
        };
        self.replace(&world, Some(event));
    }

    fn replace(&self, world: &World, event: Option<TimedEvent>) {
        let (Some(fighter), node) = (self.fighter, self.base().id()) else { return };
        let props = world.part::<Props>();
        if self.shows_children && event.is_some() {
            props.0.borrow_mut().insert(node, (fighter, None));
        } else {
            props.0.borrow_mut().swap_remove(&node);
        }
        let part = world.part::<Launchers>();
        let launchers = &mut *part.0.borrow_mut();
        let own = launchers.entry(fighter).or_default();
        own.retain(|it| it.0 != node);
        own.extend(event.as_ref().and_then(|it| Some((node, it.clip.clone(), it.projectile?.range()))));
        own.is_empty().then(|| launchers.remove(&fighter));
        world.fight.edit(|sim| sim.set_timed_event(fighter, node, event));
    }

    fn enter(&mut self) {
        let this = self.to_gd();
        let Some(world) = self.membership.join(&this) else { return };
        self.fighter = fighter_above(&this.clone().upcast()).map(|it| it.id());
        self.weapon = ancestors(&this).find_map(|it| it.try_cast::<MeleeWeapon>().ok()).map(|it| it.id());
        self.fighter.map(|fighter| world.keys.enrol(fighter));
        self.push();
    }
}

#[godot_api]
impl INode3D for CombatCue {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        let this = self.to_gd();
        let is_placed =
            fighter_above(&this.clone().upcast()).is_some() || ancestors(&this).any(|it| it.is_class("MeleeWeapon"));
        (!is_placed)
            .then(|| "It has no fighter above it. Put it under the one whose clip it is for.".into())
            .into_iter()
            .collect()
    }

    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => self.enter(),
            Node3DNotification::EXIT_TREE => {
                self.membership.leave().into_iter().for_each(|world| self.replace(&world, None))
            }
            _ => {}
        }
    }
}
