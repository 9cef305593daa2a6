use std::cell::RefCell;

use godot::prelude::*;
use melee_core::id::Id;

use super::intents::Message;
use super::player_input::CombatPlayerInput;
use crate::classes::LockOnComponent;
use crate::glue::{Handle, NodeRef, Roster, look_up};
use crate::view::Cameras;
use crate::world::World;

/// A world's inputs.
#[derive(Default)]
pub struct Players {
    pub(super) all: Roster<CombatPlayerInput>,
    /// The last releases of the inputs that have left the tree.
    pub(super) farewells: RefCell<Vec<Message>>,
}

impl Players {
    /// Each with the fighter that it drives.
    pub fn fighters(&self) -> impl Iterator<Item = (Gd<CombatPlayerInput>, Id)> + use<> {
        let all = self.all.handles().into_iter().filter_map(|input| input.get());
        all.filter_map(|input| Some((input.clone(), input.bind().find_fighter()?.id())))
    }

    /// The same without those of other peers' players.
    pub fn local(&self, world: &World) -> impl Iterator<Item = (Gd<CombatPlayerInput>, Id)> {
        self.fighters().filter(|it| world.is_local(it.1))
    }

    fn note_only_player(&self, world: &World) {
        let mut local = self.local(world).map(|it| it.1);
        world.part::<Cameras>().only_player.set(NodeRef::of(local.next().filter(|_| local.next().is_none())));
    }

    /// Gives each fighter its player's intents. It runs scripts.
    pub fn drive(&self, world: &World, delta: f32) {
        self.note_only_player(world);
        self.farewells.take().into_iter().for_each(Message::send);
        self.all.handles().into_iter().for_each(|player| CombatPlayerInput::step(world, player, delta));
    }

    /// Runs once for each drawn frame, before the cameras are placed.
    pub fn look(&self, world: &World, delta: f32) {
        self.note_only_player(world);
        world.part::<Cameras>().keep_to_own(world, || self.local(world).map(|it| it.1).collect());
        self.all.each(|mut player| player.bind_mut().look(world, delta));
    }
}

pub(super) fn lock_of(world: &World, fighter: Id) -> Option<Gd<LockOnComponent>> {
    look_up(world.fight.read(|sim| sim.lock_of(fighter))?)
}
