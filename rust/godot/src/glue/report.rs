//! Errors for the person who set the scene up.

use godot::prelude::*;

pub fn report(node: &Node, problem: &str) {
    let name = if node.is_inside_tree() { node.get_path().to_string() } else { node.get_name().to_string() };
    godot_error!("{} \"{name}\": {problem}", node.get_class());
}

/// Whether a number may be stored. It is reported if not.
pub fn accept_number(node: &Node, name: &str, value: f32) -> bool {
    if !value.is_finite() {
        report(node, &format!("{name} cannot be {value}, so it was ignored. Pass a finite number."));
    }
    value.is_finite()
}

/// Reports each problem once, however many ticks it lasts.
#[derive(Default)]
pub struct ErrorOnce(Vec<String>);

impl ErrorOnce {
    /// A value that keeps changing does not fill the log either.
    const MOST: usize = 32;

    pub fn raise(&mut self, node: &Node, problem: &str) {
        if self.0.len() < Self::MOST && !self.0.iter().any(|known| known == problem) {
            report(node, problem);
            self.0.push(problem.to_owned());
        }
    }
}
