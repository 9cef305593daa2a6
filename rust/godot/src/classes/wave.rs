use godot::prelude::*;
use melee_core::ai::Wave;

use crate::glue::{amount, count, name_of};

/// One wave of a [CombatEncounter]. The next begins when all its enemies have fallen.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatWave {
    /// The kinds of enemy, and how many of each. They arrive mixed.
    #[export]
    pub squads: Array<Option<Gd<CombatSquad>>>,
    /// The pause before the wave begins.
    #[export(range = (0.0, 30.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 2.0)]
    pub delay: f32,
    base: Base<Resource>,
}

/// Some enemies of one kind in a [CombatWave].
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatSquad {
    /// The enemy. Left empty, it is the spawner's own scene.
    #[export]
    pub scene: Option<Gd<PackedScene>>,
    /// How many of it the wave has.
    #[export(range = (0.0, 100.0, 1.0, or_greater))]
    #[init(val = 1)]
    pub count: i64,
    /// The node name of the one [CombatSpawner] that they come from. Left empty, they come from any.
    #[export]
    pub spawner_name: StringName,
    base: Base<Resource>,
}

impl CombatWave {
    /// The inspector leaves nulls in a list that is being edited.
    pub fn all(&self) -> impl Iterator<Item = Gd<CombatSquad>> {
        self.squads.iter_shared().flatten()
    }

    pub fn tuning(&self) -> Wave {
        let (counts, spawners) =
            self.all().map(|it| (count(it.bind().count), name_of(&it.bind().spawner_name))).unzip();
        Wave { delay: amount(self.delay), counts, spawners }
    }
}
