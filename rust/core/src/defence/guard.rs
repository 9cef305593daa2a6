use serde::{Deserialize, Serialize};

/// Where a blow lands, or what a guard covers, as the defender sees it. The numbers are public.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Line {
    #[default]
    Any,
    Left,
    Right,
    High,
    Low,
}

impl Line {
    pub const ALL: [Self; 5] = [Self::Any, Self::Left, Self::Right, Self::High, Self::Low];
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct GuardTuning {
    /// The full angle that it covers, in radians.
    pub arc: f32,
    pub stamina_per_damage: f32,
    /// The share of a blocked blow's damage that gets through.
    pub chip_scale: f32,
    /// It covers one line at a time.
    pub is_directional: bool,
    /// Seconds after it is raised in which it parries.
    pub parry_time: f32,
    /// Raising it again within this many seconds is spamming.
    pub spam_time: f32,
    /// What each such raise leaves of the parry time.
    pub spam_scale: f32,
    pub parry_poise_damage: f32,
    /// Seconds after a parry in which a counter attack can begin.
    pub counter_time: f32,
}

impl Default for GuardTuning {
    fn default() -> Self {
        Self {
            arc: 140f32.to_radians(),
            stamina_per_damage: 1.0,
            chip_scale: 0.0,
            is_directional: false,
            parry_time: 0.2,
            spam_time: 0.6,
            spam_scale: 0.5,
            parry_poise_damage: 50.0,
            counter_time: 1.0,
        }
    }
}

/// How long ago the guard was raised, and how long that raise parries.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ParryClock {
    age: f32,
    window: f32,
    /// The last raise has parried nothing, so another soon after it is spamming.
    unrewarded: bool,
}

impl ParryClock {
    pub fn raise(&mut self, parry_time: f32, tuning: &GuardTuning) {
        let spammed = self.unrewarded && self.age < tuning.spam_time;
        let window = if spammed { self.window * tuning.spam_scale } else { parry_time };
        *self = Self { age: 0.0, window, unrewarded: true };
    }

    pub fn advance(&mut self, delta: f32) {
        self.age += delta;
    }

    pub fn reward(&mut self) {
        self.unrewarded = false;
    }

    /// Whether it parried `ago` seconds before now.
    pub fn is_open(&self, ago: f32) -> bool {
        self.age - ago < self.window
    }
}
