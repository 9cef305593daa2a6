use std::cell::Cell;
use std::rc::Rc;

use crate::glue::report;
use godot::classes::notify::NodeNotification;
use godot::prelude::*;
use melee_core::id::Id;
use melee_core::sim::Tape;

use super::combat_world::{between_steps, explain};
use crate::glue::Handle;
use crate::world::{Membership, World};

/// Records the fight in its world, and plays it back with the same hits.
///
/// A recording is a first snapshot and the intents since. Brains think again as they did, so it stays small. It does not
/// work on a client.
#[derive(GodotClass)]
#[class(init, base = Node)]
pub struct CombatRecorder {
    membership: Membership,
    base: Base<Node>,
}

/// The recorder whose recording or playback is under way.
#[derive(Default)]
pub(super) struct ActiveRecorder(pub Cell<Option<Id>>);

#[godot_api]
impl CombatRecorder {
    /// A recording has been played to its end, and players and scripts drive the fighters again.
    #[signal]
    fn finished();

    /// Starts to record, in place of any recording or playback in this world.
    #[func(gd_self)]
    fn record(this: Gd<Self>) {
        if let Some(world) = Self::at_rest(&this, "record") {
            world.part::<ActiveRecorder>().0.set(Some(this.id()));
            world.arena().record();
        }
    }

    /// Ends a recording and returns it, as bytes for a file. It ends a playback too, and then returns none.
    #[func(gd_self)]
    fn stop(this: Gd<Self>) -> PackedByteArray {
        let world = this.bind().active_in();
        world.and_then(|world| world.arena().stop_tape()).unwrap_or_default().into()
    }

    /// Puts the fight back to the start of a recording, and drives it by that alone until [signal finished]. Bytes from
    /// another version, scene or set of fighters are reported, change nothing, and return false.
    #[func(gd_self)]
    fn play(this: Gd<Self>, recording: PackedByteArray) -> bool {
        let (Some(world), id) = (Self::at_rest(&this, "play"), this.id()) else { return false };
        let result = world.arena().play(recording.as_slice());
        match result.map_err(|fault| explain(fault, "recording")) {
            Ok(()) => world.part::<ActiveRecorder>().0.set(Some(id)),
            Err(fault) => godot_error!(
                "CombatRecorder: play() changed nothing with these bytes, because {fault}. Load the scene as it was recorded, or record it again."
            ),
        }
        result.is_ok()
    }

    /// Whether it is recording.
    #[func]
    fn is_recording(&self) -> bool {
        self.active_in().is_some_and(|world| world.fight.read(|sim| matches!(sim.local.tape, Tape::Recording(_))))
    }

    /// Whether it is playing a recording.
    #[func]
    fn is_playing(&self) -> bool {
        self.active_in().is_some_and(|world| world.fight.read(|sim| matches!(sim.local.tape, Tape::Playing(_))))
    }
}

impl CombatRecorder {
    fn at_rest(this: &Gd<Self>, method: &str) -> Option<Rc<World>> {
        let Some(world) = this.bind().membership.world() else {
            report(this.upcast_ref(), &format!("{method}() needs a running scene tree. Add the recorder to it first."));
            return None;
        };
        between_steps(world, "CombatRecorder", method)
    }

    fn active_in(&self) -> Option<Rc<World>> {
        self.membership.world().filter(|world| world.part::<ActiveRecorder>().0.get() == Some(self.base().id()))
    }
}

#[godot_api]
impl INode for CombatRecorder {
    fn on_notification(&mut self, what: NodeNotification) {
        match what {
            NodeNotification::ENTER_TREE => {
                let this = self.to_gd();
                self.membership.join(&this);
            }
            NodeNotification::EXIT_TREE => {
                self.active_in().and_then(|world| world.arena().stop_tape());
                self.membership.leave();
            }
            _ => {}
        }
    }
}
