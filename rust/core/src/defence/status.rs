//! Bleeding, poison and their kin: how they build up, last, stack and hurt.

use serde::{Deserialize, Serialize};

use crate::id::{Id, Name};
use crate::limits::STATUSES_PER_TARGET;

/// Times are seconds. No number is negative.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct StatusTuning {
    /// Those of one name are one status.
    pub name: Name,
    /// The share of the way to setting in that each hit goes, and that is lost in each second.
    pub build_up: f32,
    pub decay: f32,
    pub duration: f32,
    pub max_stacks: u32,
    /// Each stack's factors on the bearer's pace, on the damage that it deals and on what it takes.
    pub speed_scale: f32,
    pub damage_scale: f32,
    pub damage_taken_scale: f32,
    pub stuns: bool,
    pub damage_type: Name,
    /// Dealt whenever it sets in.
    pub burst_damage: f32,
    /// For each stack.
    pub damage_per_second: f32,
    pub interval: f32,
}

impl Default for StatusTuning {
    fn default() -> Self {
        Self {
            name: Name::default(),
            build_up: 1.0,
            decay: 0.1,
            duration: 5.0,
            max_stacks: 1,
            speed_scale: 1.0,
            damage_scale: 1.0,
            damage_taken_scale: 1.0,
            stuns: false,
            damage_type: Name::default(),
            burst_damage: 0.0,
            damage_per_second: 0.0,
            interval: 0.5,
        }
    }
}

/// Seconds after a hit for which build-up does not fade.
const FRESH: f32 = 2.0;

/// One status on one target. With no stacks it is only building up.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Status {
    pub tuning: StatusTuning,
    pub build_up: f32,
    /// Seconds until that begins to fade.
    fresh: f32,
    pub stacks: u32,
    /// Seconds until it ends.
    pub left: f32,
    /// Who last made it set in.
    giver: Option<Id>,
    /// Damage that has mounted up, and seconds until that is dealt.
    owed: f32,
    due: f32,
}

/// Damage that a status deals.
#[derive(Clone, Debug, PartialEq)]
pub struct Dose {
    pub status: Name,
    pub damage_type: Name,
    pub giver: Option<Id>,
    pub damage: f32,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Statuses(Vec<Status>);

impl Status {
    fn fade(&mut self, delta: f32) {
        self.build_up = (self.build_up - self.tuning.decay * (delta - self.fresh).max(0.0)).max(0.0);
        self.fresh = (self.fresh - delta).max(0.0);
    }

    fn advance(&mut self, delta: f32) -> Option<Dose> {
        self.fade(delta);
        (self.stacks > 0).then_some(())?;
        self.owed += self.tuning.damage_per_second * self.stacks as f32 * delta.min(self.left);
        (self.left, self.due) = (self.left - delta, self.due - delta);
        // Sums of tick lengths fall a hair short of round times.
        if self.left < 1e-4 {
            (self.stacks, self.left) = (0, 0.0);
        } else if self.due < 1e-4 {
            self.due = (self.due + self.tuning.interval).max(0.0);
        } else {
            return None;
        }
        let (StatusTuning { name, damage_type, .. }, damage) = (&self.tuning, std::mem::take(&mut self.owed));
        (damage > 0.0).then(|| Dose {
            status: name.clone(),
            damage_type: damage_type.clone(),
            giver: self.giver,
            damage,
        })
    }
}

impl Statuses {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn is_sound(&self) -> bool {
        self.0.len() <= STATUSES_PER_TARGET
    }

    pub fn get(&self, name: &str) -> Option<&Status> {
        self.0.iter().find(|it| it.tuning.name == name)
    }

    pub fn all(&self) -> impl Iterator<Item = &Status> {
        self.0.iter()
    }

    /// Lets time pass for those that another process deals and ends.
    pub fn wait(&mut self, delta: f32) {
        for status in &mut self.0 {
            status.fade(delta);
            status.left = (status.left - delta).max(0.0);
        }
    }

    /// Those that have set in.
    pub fn active(&self) -> impl Iterator<Item = &Status> {
        self.0.iter().filter(|it| it.stacks > 0)
    }

    /// Builds one up by `amount`. Each time that reaches 1, it gains a stack and lasts its whole duration again.
    pub fn add(&mut self, tuning: StatusTuning, amount: f32, giver: Option<Id>) {
        let known = self.0.iter().position(|it| it.tuning.name == tuning.name);
        if known.is_none() && amount > 0.0 && self.0.len() < STATUSES_PER_TARGET {
            self.0.push(Status { tuning: tuning.clone(), ..Status::default() });
        }
        let Some(status) = self.0.iter_mut().find(|it| it.tuning.name == tuning.name) else { return };
        // Or else a stun would never end.
        if tuning.stuns && status.stacks > 0 {
            return;
        }
        (status.build_up, status.fresh) = (status.build_up + amount, FRESH);
        if status.build_up >= 1.0 - 1e-4 {
            let due = if status.stacks == 0 { tuning.interval } else { status.due };
            *status = Status {
                build_up: 0.0,
                fresh: 0.0,
                stacks: status.stacks.saturating_add(1).min(tuning.max_stacks.max(1)),
                left: tuning.duration.max(status.left),
                giver,
                owed: status.owed + tuning.burst_damage,
                due: if tuning.burst_damage > 0.0 { 0.0 } else { due },
                tuning,
            };
        }
    }

    /// With no name, all of them.
    pub fn clear(&mut self, name: &str) {
        self.0.retain(|it| !name.is_empty() && it.tuning.name != name);
    }

    pub fn advance(&mut self, delta: f32) -> Vec<Dose> {
        let doses = self.0.iter_mut().filter_map(|status| status.advance(delta)).collect();
        self.0.retain(|it| it.stacks > 0 || it.build_up > 0.0);
        doses
    }

    /// One of their factors, over all their stacks.
    pub fn scale(&self, of: impl Fn(&StatusTuning) -> f32) -> f32 {
        // `powi` rounds differently from one platform to the next.
        let stacks = self.active().flat_map(|it| std::iter::repeat_n(of(&it.tuning), it.stacks.min(100) as usize));
        stacks.fold(1.0, |all, factor| (all * factor).min(1e6))
    }

    pub fn stun(&self) -> bool {
        self.active().any(|it| it.tuning.stuns)
    }
}
