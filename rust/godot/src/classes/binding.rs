//! Finds the neighbours that were left unnamed: a weapon's wielder, a window's weapons and mixers.

use std::cell::RefCell;

use godot::classes::{AnimationMixer, PhysicsBody3D};
use godot::init::is_main_thread;
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::limits::WINDOWS_PER_CLIP;
use melee_core::sim::{Hold, WindowLinks, WindowState};
use smallvec::SmallVec;

use super::hit_window::AttackTraceNotify;
use super::receiver::{has_hit_method, vitals_of};
use super::weapon::MeleeWeapon;
use super::weapon_index::WeaponIndex;
use crate::animation::{animation_of, watch};
use crate::glue::{Handle, NodeRef, ancestors, children, lineage, look_up, name_of, runs};
use crate::world::{World, find_world, space_of};

/// The nearest ancestor that is a fighter or, failing that, the model that a mixer animates.
pub fn find_wielder(node: &Gd<Node>, hit_method: &StringName) -> Option<Gd<Node3D>> {
    let spatial = || ancestors(node).filter_map(|node| node.recast::<Node3D>());
    // A level may have thousands of children, and the world knows of the vitals under any node that is ready.
    let world = is_main_thread().then(|| space_of(node).and_then(find_world)).flatten();
    let has_vitals = |node: &Gd<Node>| vitals_of(world.as_deref().filter(|_| node.is_node_ready()), node).is_some();
    let is_fighter = |node: &Gd<Node3D>| {
        node.recast::<PhysicsBody3D>().is_some()
            || node.recast().is_some_and(|node| has_vitals(&node) || has_hit_method(&node, hit_method))
    };
    // A level's own AnimationPlayer does not make the level a wielder.
    let scene = || Some(node.get_tree_or_null()?.get_current_scene()?.id());
    let is_model = |node: &Gd<Node3D>| Some(node.id()) != scene() && !own_mixers(node.upcast_ref()).is_empty();
    spatial().find(is_fighter).or_else(|| spatial().find(is_model))
}

fn own_mixers(node: &Node) -> Vec<Gd<AnimationMixer>> {
    children(node)
}

/// What a window's links were found from.
#[derive(Default)]
pub struct Binding {
    /// The nodes whose changes it must hear of.
    sources: Vec<Id>,
    /// Why its clip can never play.
    problem: Option<String>,
    /// It is on the list of faulty windows.
    listed: bool,
}

/// Tells the mixers that move a weapon that they have jumped, if a script advances them.
pub fn mark_jump(world: &World, weapon: &Gd<MeleeWeapon>) {
    let wielder = Some(weapon.bind().holder()).filter(|it| it.id().is_none() || weapon.bind().is_carried());
    let all = wielder.map(|wielder| mixers(world, std::slice::from_ref(weapon), wielder, &weapon.clone().upcast()));
    for mixer in all.into_iter().flatten().filter(|mixer| watch(world, mixer).borrow().is_manual()) {
        world.fight.edit(|sim| sim.playbacks.entry(mixer.id()).or_default().mark_jump());
    }
}

impl AttackTraceNotify {
    pub(super) fn relink(&self, world: &World) {
        let (node, index) = (self.base().clone(), world.part::<RefCell<WeaponIndex>>());
        let is_launched = |it: &MeleeWeapon| it.hold.is_launched(it.holder.id().is_some(), !self.animation.is_empty());
        let weapons: Vec<Gd<MeleeWeapon>> = match self.own_weapon() {
            None if self.weapon.id().is_none() => {
                let index = index.borrow();
                let held = ancestors(&node).map(|node| index.held_by(node.id())).find(|held| !held.is_empty());
                held.unwrap_or_default().iter().copied().filter_map(look_up).collect()
            }
            own => own.into_iter().filter(|weapon| weapon.is_inside_tree()).collect(),
        };
        let wielder = match weapons.first() {
            // What has left its owner goes on whatever becomes of that.
            Some(weapon) if is_launched(&weapon.bind()) => NodeRef::default(),
            Some(weapon) => weapon.bind().holder(),
            None => find_wielder(&node, &MeleeWeapon::DEFAULT_HIT_METHOD.into()).into(),
        };
        // A weapon with moves that lies about, as loot does, is waiting for a fighter and its clips.
        let has_moves = weapons
            .iter()
            .map(Gd::bind)
            .any(|weapon| weapon.moveset.is_some() && weapon.animation_mixer.id().is_none());
        let unheld = has_moves && index.borrow_mut().mixers_under(wielder).is_empty();
        let thrown = weapons
            .first()
            .is_some_and(|weapon| weapon.bind().hold == Hold::Thrown && weapon.bind().animation_mixer.id().is_none());
        let unheld = unheld || thrown;
        let all = if unheld { Vec::new() } else { mixers(world, &weapons, wielder, &node) };
        let clip = &self.animation;
        let playing = all.iter().filter(|mixer| clip.is_empty() || mixer.has_animation(clip));
        let mut mixers: SmallVec<[Id; 2]> = playing.inspect(|mixer| drop(watch(world, mixer))).map(Gd::id).collect();
        let mut problem = if clip.is_empty() || unheld { None } else { clip_problem(clip, self.start_time, &all) };
        let (id, name) = (node.id(), name_of(clip));
        let others =
            |mixer: &Id| world.fight.read(|sim| sim.playbacks.get(mixer).map_or(0, |it| it.setup.others_on(&name, id)));
        if !clip.is_empty() && mixers.iter().any(|mixer| others(mixer) >= WINDOWS_PER_CLIP) {
            mixers.clear();
            problem = Some(format!(
                "\"{clip}\" has {WINDOWS_PER_CLIP} windows already, so this one never opens. Use fewer, with a higher hit_count."
            ));
        }
        let problem = problem.or_else(|| self.span().err().filter(|_| !clip.is_empty()));
        let weapons: SmallVec<[Id; 2]> = weapons.iter().map(Gd::id).collect();
        let mut sources: Vec<Id> =
            weapons.iter().copied().chain([id]).chain(wielder.id()).chain(self.weapon.id()).collect();
        sources.extend(ancestors(&node).filter(|_| weapons.is_empty()).map(|node| node.id()));
        let carriers = wielder.get().iter().flat_map(lineage).map(|node| node.id()).collect();
        let links = WindowLinks { wielder: wielder.id(), weapons, mixers, carriers, is_faulty: problem.is_some() };
        world.fight.edit(|sim| sim.link_window(id, links));
        self.bind_to(world, sources, problem);
    }

    pub(super) fn bind_to(&self, world: &World, sources: Vec<Id>, problem: Option<String>) {
        let (id, index, binding) =
            (self.base().id(), world.part::<RefCell<WeaponIndex>>(), &mut *self.binding.borrow_mut());
        index.borrow_mut().depend(id, &binding.sources, &sources);
        if problem.is_some() && !std::mem::replace(&mut binding.listed, true) {
            index.borrow_mut().faulty.0.push(id);
        }
        (binding.sources, binding.problem) = (sources, problem);
    }

    /// Looks for its clip again, and reports what is wrong. Returns whether anything is.
    pub(super) fn review(&self, world: &World) -> bool {
        if self.membership.is_in(world) {
            self.relink(world);
        }
        let binding = &mut *self.binding.borrow_mut();
        let matters = runs(&self.base()) && !self.seat.read(WindowState::is_open);
        binding.problem.as_ref().filter(|_| matters).inspect(|problem| world.report_once(self.base().id(), problem));
        binding.listed = binding.problem.is_some() && self.membership.is_in(world);
        binding.listed
    }
}

/// The mixers that the weapons name, or else the wielder's, or else the nearest above `node`.
fn mixers(
    world: &World,
    weapons: &[Gd<MeleeWeapon>],
    wielder: NodeRef<Node3D>,
    node: &Gd<Node>,
) -> Vec<Gd<AnimationMixer>> {
    let mut mixers: Vec<_> = weapons.iter().filter_map(|weapon| weapon.bind().animation_mixer.get()).collect();
    mixers.dedup();
    if mixers.is_empty() {
        mixers = world.part::<RefCell<WeaponIndex>>().borrow_mut().mixers_under(wielder);
    }
    if mixers.is_empty() {
        mixers = lineage(node).map(|node| own_mixers(&node)).find(|mixers| !mixers.is_empty()).unwrap_or_default();
    }
    mixers
}

pub fn clip_problem(clip: &StringName, start: f64, mixers: &[Gd<AnimationMixer>]) -> Option<String> {
    let clips = mixers.iter().filter_map(|mixer| animation_of(mixer, clip));
    let Some(length) = clips.map(|clip| clip.get_length()).reduce(f32::max) else {
        return Some(missing_clip(clip, mixers));
    };
    (start as f32 > length)
        .then(|| format!("start_time ({start}) is past the end of \"{clip}\". Set it below {length}."))
}

fn missing_clip(clip: &StringName, mixers: &[Gd<AnimationMixer>]) -> String {
    let Some(mixer) = mixers.first() else {
        return format!(
            "no AnimationPlayer or AnimationTree was found to play \"{clip}\". Set the weapon's animation_mixer, or clear animation and call open()."
        );
    };
    let clips: Vec<String> = mixer.get_animation_list().as_slice().iter().map(GString::to_string).collect();
    let wanted = clip.to_string().to_lowercase();
    let (alike, others): (Vec<_>, Vec<_>) = clips.into_iter().partition(|name| name.to_lowercase().contains(&wanted));
    let examples: Vec<String> = alike.into_iter().chain(others).take(8).collect();
    format!(
        "\"{}\" has no clip named \"{clip}\". Set animation to one of its clips, such as: {}.",
        mixer.get_name(),
        examples.join(", ")
    )
}
