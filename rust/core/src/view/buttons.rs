//! Turns presses that come at any time into what a fighter hears once a tick.

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ButtonChange<B> {
    Press(B),
    Release(B),
}

/// Every press is heard, in order, and lasts at least one tick.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Buttons<B> {
    down: Vec<B>,
    /// Pressed since the last tick.
    fresh: Vec<B>,
    /// Heard to be pressed, and not yet to be released.
    heard: Vec<B>,
}

impl<B> Default for Buttons<B> {
    fn default() -> Self {
        Self { down: Vec::new(), fresh: Vec::new(), heard: Vec::new() }
    }
}

impl<B: Clone + PartialEq> Buttons<B> {
    pub fn set(&mut self, button: &B, down: bool) {
        if !down {
            self.down.retain(|other| other != button);
        } else if !self.down.contains(button) {
            self.down.push(button.clone());
            if !self.fresh.contains(button) {
                self.fresh.push(button.clone());
            }
        }
    }

    /// Lets everything go, and forgets the presses that were not heard yet.
    pub fn release_all(&mut self) {
        self.down.clear();
        self.fresh.clear();
    }

    pub fn tick(&mut self) -> Vec<ButtonChange<B>> {
        let over = |button: &mut B| !self.down.contains(button) || self.fresh.contains(button);
        let mut edges: Vec<_> = self.heard.extract_if(.., over).map(ButtonChange::Release).collect();
        edges.extend(self.fresh.iter().cloned().map(ButtonChange::Press));
        self.heard.append(&mut self.fresh);
        edges
    }
}
