//! Finds the neighbours that were left unnamed: a weapon's wielder, a window's weapons and mixers.

use std::cell::Cell;
use std::rc::Rc;

use godot::classes::{AnimationMixer, PhysicsBody3D};
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::limits::WINDOWS_PER_CLIP;

use super::hold::Hold;
use super::{AttackTraceNotify, MeleeWeapon};
use crate::animation::{SharedObserver, animation_of};
use crate::defence::{has_hit_method, vitals_of};
use crate::support::{NodeRef, Recast, ancestors, children, lineage};
use crate::world::World;

/// The nearest ancestor that is a fighter or, failing that, the model that a mixer animates.
pub fn find_wielder(node: &Gd<Node>, hit_method: &StringName) -> Option<Gd<Node3D>> {
    let spatial = || ancestors(node).filter_map(|node| node.recast::<Node3D>());
    let is_fighter = |node: &Gd<Node3D>| {
        node.recast::<PhysicsBody3D>().is_some()
            || node.recast().is_some_and(|node| vitals_of(None, &node).is_some() || has_hit_method(&node, hit_method))
    };
    // A level's own AnimationPlayer does not make the level a wielder.
    let scene = || Some(node.get_tree_or_null()?.get_current_scene()?.instance_id());
    let is_model = |node: &Gd<Node3D>| Some(node.instance_id()) != scene() && !own_mixers(node.upcast_ref()).is_empty();
    spatial().find(is_fighter).or_else(|| spatial().find(is_model))
}

fn own_mixers(node: &Node) -> Vec<Gd<AnimationMixer>> {
    children(node)
}

/// What a window acts on.
#[derive(Default)]
pub struct Binding {
    pub wielder: NodeRef<Node3D>,
    pub weapons: Vec<NodeRef<MeleeWeapon>>,
    /// The mixers that have the window's clip, or all of them for a window without one.
    pub observers: Vec<SharedObserver>,
    /// Why the window's clip can never play.
    pub problem: Option<String>,
    /// The nodes that it was found from.
    sources: Vec<InstanceId>,
    /// The wielder and its ancestors.
    carriers: Vec<InstanceId>,
    /// Whether each weapon can hurt.
    live: Vec<Rc<Cell<bool>>>,
}

impl Binding {
    /// Whether it has a weapon that can hurt, or has none to go by.
    pub fn is_armed(&self) -> bool {
        let hurts = |(weapon, live): (&NodeRef<MeleeWeapon>, &Rc<Cell<bool>>)| {
            live.get() && weapon.id().is_some_and(InstanceId::lookup_validity)
        };
        self.weapons.is_empty() || self.weapons.iter().zip(&self.live).any(hurts)
    }

    /// The wielder's vitals, if they are dead.
    pub fn fallen(&self, world: &World) -> Option<InstanceId> {
        let (owner, vitals) = self.carriers.iter().find_map(|node| Some((*node, world.lives.state(*node)?)))?;
        vitals.is_dead().then(|| world.lives.node(owner)?.id())?
    }
}

/// Tells the mixers that move a weapon that they have jumped.
pub fn mark_jump(world: &World, weapon: &Gd<MeleeWeapon>) {
    let Some(wielder) = Some(weapon.bind().holder()).filter(|it| it.id().is_none() || weapon.bind().is_carried())
    else {
        return;
    };
    for mixer in mixers(world, std::slice::from_ref(weapon), wielder, &weapon.clone().upcast()) {
        world.observers.watch(&mixer).borrow_mut().mark_jump();
    }
}

impl AttackTraceNotify {
    /// Whether the window is on a weapon that has left its owner. One that follows its owner's clip has not.
    pub(super) fn is_launched(&self, weapon: &MeleeWeapon) -> bool {
        weapon.hold == Hold::Thrown
            || weapon.hold == Hold::Loose && weapon.holder.id().is_some() && self.animation.is_empty()
    }

    pub(super) fn rebind(&self, world: &World) {
        let node = self.base().clone();
        let weapons: Vec<Gd<MeleeWeapon>> = match self.own_weapon() {
            None if self.weapon.id().is_none() => {
                let armoury = world.traces.armoury.borrow();
                let held =
                    ancestors(&node).map(|node| armoury.held_by(node.instance_id())).find(|held| !held.is_empty());
                held.unwrap_or_default().iter().filter_map(NodeRef::get).collect()
            }
            own => own.into_iter().filter(|weapon| weapon.is_inside_tree()).collect(),
        };
        let wielder = match weapons.first() {
            // What has left its owner goes on whatever becomes of that.
            Some(weapon) if self.is_launched(&weapon.bind()) => NodeRef::default(),
            Some(weapon) => weapon.bind().holder(),
            None => find_wielder(&node, &MeleeWeapon::DEFAULT_HIT_METHOD.into()).into(),
        };
        // A weapon with moves that lies about, as loot does, is waiting for a fighter and its clips.
        let has_moves = weapons
            .iter()
            .map(Gd::bind)
            .any(|weapon| weapon.moveset.is_some() && weapon.animation_mixer.id().is_none());
        let unheld = has_moves && world.traces.armoury.borrow_mut().mixers_under(wielder).is_empty();
        let thrown = weapons
            .first()
            .is_some_and(|weapon| weapon.bind().hold == Hold::Thrown && weapon.bind().animation_mixer.id().is_none());
        let unheld = unheld || thrown;
        let all = if unheld { Vec::new() } else { mixers(world, &weapons, wielder, &node) };
        let clip = &self.animation;
        let playing = all.iter().filter(|mixer| clip.is_empty() || mixer.has_animation(clip));
        let mut observers: Vec<_> = playing.map(|mixer| world.observers.watch(mixer)).collect();
        let mut problem = if clip.is_empty() || unheld { None } else { clip_problem(clip, self.start_time, &all) };
        let live = weapons.iter().map(|weapon| weapon.bind().live.clone()).collect();
        let carriers = wielder.get().iter().flat_map(lineage).map(|node| node.instance_id()).collect();
        let weapons: Vec<_> = weapons.iter().map(NodeRef::from).collect();
        let id = node.instance_id();
        if !clip.is_empty() && observers.iter().any(|it| it.borrow().others_on(clip, id) >= WINDOWS_PER_CLIP) {
            observers.clear();
            problem = Some(format!(
                "\"{clip}\" has {WINDOWS_PER_CLIP} windows already, so this one never opens. Use fewer, with a higher hit_count."
            ));
        }
        let mut sources: Vec<_> =
            weapons.iter().map(NodeRef::id).chain([Some(id), wielder.id(), self.weapon.id()]).flatten().collect();
        sources.extend(ancestors(&node).filter(|_| weapons.is_empty()).map(|node| node.instance_id()));
        self.bind_to(world, Binding { wielder, weapons, observers, problem, sources, carriers, live });
        world.traces.awake.borrow_mut().insert(id);
    }

    pub(super) fn bind_to(&self, world: &World, binding: Binding) {
        let id = self.base().instance_id();
        let tracker = &mut *self.tracker.borrow_mut();
        let old = std::mem::replace(&mut tracker.binding, binding);
        let new = &tracker.binding;
        world.traces.armoury.borrow_mut().depend(id, &old.sources, &new.sources);
        old.observers.iter().for_each(|observer| observer.borrow_mut().forget(id));
        new.observers.iter().for_each(|observer| observer.borrow_mut().listen(id, &self.animation, self.span().ok()));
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
        mixers = world.traces.armoury.borrow_mut().mixers_under(wielder);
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
