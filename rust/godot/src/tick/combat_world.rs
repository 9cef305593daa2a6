use std::rc::Rc;

use godot::classes::Engine;
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::sim::{Fault, Simulation};

use super::schedule::tree;
use crate::classes::CombatHit;
use crate::glue::{Handle, look_up, require_main_thread};
use crate::world::{World, find_world, world_of};

/// Steps all the combat in one `World3D`. Get it with [method of].
#[derive(GodotClass)]
#[class(no_init, base = Object)]
pub struct CombatWorld {
    /// Seconds of combat so far. It follows `Engine.time_scale`, and stands still while the tree is paused.
    #[var(get, no_set)]
    time: PhantomVar<f64>,
    /// The world steps itself in each physics tick. Turn it off to call [method step] yourself.
    #[var(get, set)]
    auto_step: PhantomVar<bool>,
    space: Id,
    base: Base<Object>,
}

#[godot_api]
impl CombatWorld {
    /// A hit is about to apply. Change it, or call [method CombatHit.veto].
    #[signal]
    fn hit_proposed(hit: Gd<CombatHit>);

    /// A hit has applied or been refused, or a weapon has met an obstacle. Its outcome says which.
    #[signal]
    fn hit_resolved(hit: Gd<CombatHit>);

    /// A fighter has been given to a peer, or this process has gone online or offline, so [method is_local] may have changed.
    #[signal]
    fn control_changed();

    /// Whether this process drives a fighter: online, one that has been given to it, and on the server all that are nobody's.
    #[func]
    fn is_local(&self, fighter: Option<Gd<Node>>) -> bool {
        find_world(self.space).zip(fighter).is_some_and(|(world, fighter)| world.is_local(fighter.id()))
    }

    /// The world that a node is in. It is null in the editor, and for a node outside the tree.
    #[func]
    fn of(node: Option<Gd<Node>>) -> Option<Gd<CombatWorld>> {
        let world = world_of(&*node?)?;
        // It is made anew if a script has freed it.
        let object = world.object.get().and_then(look_up).unwrap_or_else(|| Self::create(world.space));
        world.object.set(Some(object.id()));
        Some(object)
    }

    /// Runs one step of `delta` seconds, at most 1. Call it from `_physics_process`, as often as you like.
    #[func(gd_self)]
    fn step(this: Gd<Self>, delta: f32) {
        let Some(world) = Self::at_rest(&this, "step") else { return };
        if !(0.0..=1.0).contains(&delta) {
            return godot_error!("CombatWorld: step() cannot take {delta} seconds. Pass a time from 0 to 1.");
        }
        if !Engine::singleton().is_in_physics_frame() {
            return godot_error!(
                "CombatWorld: step() was called outside a physics tick. Call it from _physics_process()."
            );
        }
        world.arena().step(delta, tree().is_some_and(|tree| tree.is_paused()));
    }

    /// The whole running state of combat, for [method restore_snapshot] in any process that runs this version
    /// and has loaded the same scenes. It is not a save format, and a client can neither make nor restore one.
    #[func(gd_self)]
    fn save_snapshot(this: Gd<Self>) -> PackedByteArray {
        Self::at_rest(&this, "save_snapshot").map(|world| world.arena().save()).unwrap_or_default().into()
    }

    /// Puts combat back as [method save_snapshot] found it. Bytes that are not sound are reported,
    /// change nothing, and return false.
    #[func(gd_self)]
    fn restore_snapshot(this: Gd<Self>, bytes: PackedByteArray) -> bool {
        let Some(world) = Self::at_rest(&this, "restore_snapshot") else { return false };
        let result = world.arena().restore(bytes.as_slice());
        if let Err(fault) = result.map_err(|fault| explain(fault, "snapshot")) {
            godot_error!(
                "CombatWorld: restore_snapshot() changed nothing with these bytes, because {fault}. Pass what save_snapshot() returned in this scene."
            );
        }
        result.is_ok()
    }

    #[func]
    fn get_auto_step(&self) -> bool {
        find_world(self.space).is_some_and(|world| !world.fight.read(|sim| sim.local.by_hand))
    }

    #[func]
    fn set_auto_step(&mut self, value: bool) {
        find_world(self.space).inspect(|world| world.fight.edit(|sim| sim.local.by_hand = !value));
    }

    #[func]
    fn get_time(&self) -> f64 {
        find_world(self.space).map_or(0.0, |world| world.fight.read(|sim| sim.time))
    }
}

impl CombatWorld {
    fn at_rest(this: &Gd<Self>, method: &str) -> Option<Rc<World>> {
        between_steps(find_world(this.bind().space).filter(|_| require_main_thread())?, "CombatWorld", method)
    }

    fn create(space: Id) -> Gd<Self> {
        Gd::from_init_fn(|base| Self { time: PhantomVar::default(), auto_step: PhantomVar::default(), space, base })
    }
}

/// The world, unless it is in the middle of a step.
pub(super) fn between_steps(world: Rc<World>, class: &str, method: &str) -> Option<Rc<World>> {
    if world.fight.read(Simulation::is_busy) {
        godot_error!(
            "{class}: {method}() was called from a signal of a step. Call it between steps, as with call_deferred()."
        );
        return None;
    }
    if world.is_client() && method != "step" {
        godot_error!(
            "{class}: {method}() was called on a client, which has only part of the fight. Call it on the server."
        );
        return None;
    }
    world.arena().finish_step();
    Some(world)
}

/// Why some bytes are no sound snapshot or recording.
pub(super) fn explain(fault: Fault, kind: &str) -> String {
    let reason = match fault {
        Fault::OtherKind => return format!("they are not a {kind}"),
        Fault::CutShort => "cut short",
        Fault::Oversized => "too long",
        Fault::Damaged => "damaged",
        Fault::OtherFormat => "from another build of Melee Kit",
        Fault::OtherWorld => "from another world",
        Fault::OtherScene => "from another scene",
        Fault::OtherContent => "of fighters with other settings or moves",
    };
    format!("they are {reason}")
}
