//! Sends a user's `AnimationTree` to the state that shows a clip.

use std::collections::HashMap;

use godot::classes::animation_node_state_machine_transition::SwitchMode;
use godot::classes::*;
use godot::prelude::*;

use crate::glue::{ErrorOnce, NodeRef};

/// One state machine on the way to a state.
#[derive(Clone)]
struct StateHop {
    playback: StringName,
    machine: Gd<AnimationNodeStateMachine>,
    state: StringName,
}

pub struct States {
    tree: NodeRef<AnimationTree>,
    /// By the state's name, and by the name of a clip in it.
    routes: HashMap<StringName, Vec<StateHop>>,
    /// The observer's count of changes to the graph when it was explored.
    graph: Option<u32>,
    errors: ErrorOnce,
}

impl States {
    pub fn of(tree: &Gd<AnimationTree>) -> Self {
        let mut states = Self { tree: tree.into(), routes: HashMap::new(), graph: None, errors: ErrorOnce::default() };
        states.explore_all();
        states
    }

    /// Explores the graph again if it has changed, and returns whether it has.
    pub fn refresh(&mut self, graph: u32) -> bool {
        let changed = self.graph.replace(graph).is_some_and(|known| known != graph);
        if changed {
            self.explore_all();
        }
        changed
    }

    fn explore_all(&mut self) {
        self.routes.clear();
        if let Some(root) = self.tree.get().and_then(|tree| tree.get_tree_root()) {
            self.explore(root.upcast(), "parameters/", &[]);
        }
    }

    /// Whether the tree is in the state that shows a clip.
    pub fn is_in(&self, name: &StringName) -> bool {
        let is_taken = |turn: &StateHop| {
            self.playback(turn).is_some_and(|it| it.is_playing() && it.get_current_node() == turn.state)
        };
        self.routes.get(name).is_some_and(|route| route.iter().all(is_taken))
    }

    fn playback(&self, turn: &StateHop) -> Option<Gd<AnimationNodeStateMachinePlayback>> {
        self.tree.get()?.get(&turn.playback).try_to().ok()
    }

    /// Whether the route to a clip still leads there. A leaf gives no sign when it is given another clip.
    fn leads_to(&self, name: &StringName) -> bool {
        let Some((route, last)) = self.routes.get(name).and_then(|route| Some((route, route.last()?))) else {
            return false;
        };
        let leaf = || last.machine.get_node(&last.state)?.try_cast::<AnimationNodeAnimation>().ok();
        route.iter().all(|turn| turn.machine.has_node(&turn.state) && self.playback(turn).is_some())
            && (last.state == *name || leaf().is_none_or(|leaf| leaf.get_animation() == *name))
    }

    pub fn has(&self, name: &StringName) -> bool {
        self.routes.contains_key(name)
    }

    fn explore(&mut self, node: Gd<AnimationNode>, path: &str, route: &[StateHop]) {
        if let (Ok(leaf), false) = (node.clone().try_cast::<AnimationNodeAnimation>(), route.is_empty()) {
            self.routes.entry(leaf.get_animation()).or_insert_with(|| route.to_vec());
        }
        let machine = node.clone().try_cast::<AnimationNodeStateMachine>().ok();
        for property in node.get_property_list().iter_shared() {
            let property = property.get("name").unwrap_or_default().to_string();
            let name = property
                .strip_suffix("/node")
                .and_then(|rest| rest.strip_prefix("states/").or(rest.strip_prefix("nodes/")));
            let (Some(name), Ok(child)) =
                (name, name.map_or(Variant::nil(), |_| node.get(&property)).try_to::<Gd<AnimationNode>>())
            else {
                continue;
            };
            let turn = machine.clone().map(|machine| StateHop {
                playback: StringName::from(&format!("{path}playback")),
                machine,
                state: name.into(),
            });
            let route: Vec<StateHop> = route.iter().cloned().chain(turn).collect();
            if machine.is_some() {
                self.routes.insert(name.into(), route.clone());
            }
            self.explore(child, &format!("{path}{name}/"), &route);
        }
    }

    /// Uses the user's transition where there is a direct one, and otherwise cuts. The tree is
    /// updated until it has switched, which may run scripts.
    pub fn enter(&mut self, name: &StringName) -> Option<()> {
        if !self.leads_to(name) {
            self.explore_all();
        }
        let Some(route) = self.routes.get(name).cloned() else {
            let problem = format!(
                "a fighter needs a state for \"{name}\". Add a state machine with a state that has this name or plays this clip."
            );
            self.errors.raise(self.tree.get()?.upcast_ref(), &problem);
            return None;
        };
        for (index, turn) in route.iter().enumerate() {
            let mut playback = self.playback(turn)?;
            let current = playback.get_current_node();
            if current == turn.state && index + 1 < route.len() {
                continue;
            }
            if !playback.is_playing() {
                // A tree restarts in its first update, and would forget what it was told before.
                self.tree.get()?.advance(0.0);
            }
            if current != turn.state && turn.has_transition_from(&current) {
                playback.travel(&turn.state)
            } else {
                playback.start(&turn.state)
            }
            // One update switches, and the next rewinds the new state.
            for _ in 0..2 {
                self.tree.get()?.advance(0.0);
            }
        }
        Some(())
    }
}

impl StateHop {
    fn has_transition_from(&self, current: &StringName) -> bool {
        let machine = &self.machine;
        let direct = (0..machine.get_transition_count()).find(|index| {
            machine.get_transition_from(*index) == *current && machine.get_transition_to(*index) == self.state
        });
        direct.and_then(|index| machine.get_transition(index)).is_some_and(|transition| {
            transition.get_switch_mode() == SwitchMode::IMMEDIATE
                && transition.get_advance_mode() != animation_node_state_machine_transition::AdvanceMode::DISABLED
        })
    }
}

/// How long a clip is. A tree's state that is not a clip, such as a blend space, counts as a second.
pub fn clip_length(mixer: &Gd<AnimationMixer>, name: &StringName) -> Option<f64> {
    if name.is_empty() {
        None
    } else if mixer.has_animation(name) {
        Some(mixer.get_animation(name)?.get_length().into())
    } else {
        States::of(&mixer.clone().try_cast().ok()?).has(name).then_some(1.0)
    }
}
