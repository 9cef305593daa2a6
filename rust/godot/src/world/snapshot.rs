//! Saves a world's running state to bytes, and puts it back.

use godot::prelude::*;
use melee_core::snapshot::Fault;
use serde::{Deserialize, Serialize};

use super::World;
use crate::support::NodeRef;
use crate::{ai, combo, defence, movement, targeting, trace};

#[derive(Serialize, Deserialize)]
struct Snapshot {
    scene: NodeRef<Node>,
    time: f64,
    steps: u64,
    vitals: Vec<(NodeRef<defence::CombatVitals>, melee_core::defence::Vitals)>,
    bodies: Vec<movement::SavedBody>,
    fighters: Vec<combo::SavedFighter>,
    traces: trace::SavedTraces,
    enemies: ai::SavedEnemies,
    locks: Vec<targeting::SavedLock>,
}

fn current_scene() -> NodeRef<Node> {
    super::registry::tree().and_then(|tree| tree.get_current_scene()).into()
}

impl World {
    pub(super) fn save(&self) -> Vec<u8> {
        let mut vitals = Vec::new();
        self.lives.each(|_, node, life| vitals.push((node, life.get())));
        vitals.sort_unstable_by_key(|(node, _)| node.id());
        let snapshot = Snapshot {
            scene: current_scene(),
            time: self.time(),
            steps: self.steps.get(),
            vitals,
            bodies: movement::save(self),
            fighters: combo::save(self),
            traces: trace::save(self),
            enemies: ai::save(self),
            locks: targeting::save(self),
        };
        self.seal.close(&snapshot).unwrap_or_default()
    }

    /// Nothing changes unless the bytes are sound. It runs scripts.
    pub(super) fn restore(&self, bytes: &[u8]) -> Result<(), &'static str> {
        let snapshot: Snapshot = self.seal.open(bytes).map_err(explain)?;
        let all_gone = !snapshot.bodies.is_empty() && snapshot.bodies.iter().all(|saved| saved.body.get().is_none());
        if snapshot.scene != current_scene() || all_gone {
            return Err("they are from another scene");
        }
        self.time.set(snapshot.time);
        let tick = godot::classes::Engine::singleton().get_physics_frames();
        self.replays.borrow_mut().rewind(self.steps.replace(snapshot.steps), snapshot.steps, tick);
        ai::restore(self, snapshot.enemies);
        let revert = |(handle, state): (NodeRef<defence::CombatVitals>, _)| {
            Some((handle, handle.get()?.bind().life.replace(state), state))
        };
        let changes: Vec<_> = snapshot.vitals.into_iter().filter_map(revert).collect();
        movement::restore(self, snapshot.bodies);
        combo::restore(self, snapshot.fighters);
        trace::restore(self, snapshot.traces);
        targeting::restore(snapshot.locks);
        changes
            .into_iter()
            .for_each(|(vitals, before, after)| defence::CombatVitals::announce_health(vitals, &before, &after));
        Ok(())
    }
}

fn explain(fault: Fault) -> &'static str {
    match fault {
        Fault::NotASnapshot => "they are not a snapshot",
        Fault::CutShort => "they are cut short",
        Fault::Oversized => "they are too long",
        Fault::Damaged => "they are damaged",
        Fault::OtherBuild => "they are from another build",
        Fault::OtherWorld => "they are from another world or another run of the game",
    }
}
