//! Reads which clips an `AnimationTree` plays. A leaf counts while its parents select it, and in a
//! blend only the heaviest counts.

use godot::classes::animation_node_animation::PlayMode;
use godot::classes::animation_node_one_shot::MixMode;
use godot::classes::*;
use godot::prelude::*;
use melee_core::id::Name;
use melee_core::trace::{ClipRange, Looping, Sample, Travel};
use rustc_hash::FxHashMap;
use smallvec::SmallVec;

use super::weights;
use crate::glue::{Edits, name_of};

/// A filter on the way from a leaf to the output.
#[derive(Clone, PartialEq)]
pub struct Mask {
    pub node: Gd<AnimationNode>,
    /// Whether the leaf gets the filtered tracks or the others.
    pub inside: bool,
}

pub struct Leaf {
    pub clip: Name,
    pub sample: Sample,
    pub masks: Vec<Mask>,
    /// If not, it was deselected in this update, which still showed it.
    pub plays_on: bool,
}

#[derive(Default)]
pub struct TreeReader {
    root: Option<Branch>,
    updates: u64,
    /// The leaves of the last update that one more may move.
    lingering: Vec<(LeafNode, Vec<Mask>)>,
}

impl TreeReader {
    pub fn forget(&mut self) {
        self.root = None;
    }

    /// The leaves whose clips are `wanted`.
    pub fn read(&mut self, tree: &Gd<AnimationTree>, wanted: &dyn Fn(&StringName) -> bool) -> Vec<Leaf> {
        let Some(node) = tree.get_tree_root().map(Gd::upcast) else { return Vec::new() };
        self.root.take_if(|root| root.node != node);
        let root = self.root.get_or_insert_with(|| Branch::new(node, "parameters/".into(), None));
        self.updates += 1;
        let mut walk = Walk { tree, wanted, update: self.updates, masks: SmallVec::new(), found: Vec::new() };
        walk.visit(root, TreeRoute::default());

        let found = walk.found;
        let leaving = self.lingering.iter().filter(|(leaf, _)| found.iter().all(|now| now.0.position != leaf.position));
        let leaving = leaving.filter_map(|(leaf, masks)| leaf.read(tree, masks, false));
        let playing = found.iter().filter_map(|(leaf, masks, _)| leaf.read(tree, masks, true));
        let leaves = playing.chain(leaving).collect();
        self.lingering = found.into_iter().filter(|found| found.2).map(|(leaf, masks, _)| (leaf, masks)).collect();
        leaves
    }
}

/// A node of the graph. Its children are looked up when they are first selected.
struct Branch {
    node: Gd<AnimationNode>,
    class: String,
    path: String,
    /// The blend tree that it is wired in, with that tree's path and its own name there.
    wiring: Option<(Gd<AnimationNodeBlendTree>, String, StringName)>,
    parameters: FxHashMap<&'static str, StringName>,
    children: FxHashMap<Key, Option<Branch>>,
    /// For a state machine: its state, and the update in which it was seen.
    state: (StringName, u64),
    /// For a blend tree: how often it has been rewired, and had been when its children were looked up.
    wires: Option<(Edits, u32)>,
}

#[derive(Clone, PartialEq, Eq, Hash)]
enum Key {
    Input(i32),
    Point(i32),
    Named(StringName),
}

impl Branch {
    fn new(
        node: Gd<AnimationNode>,
        path: String,
        wiring: Option<(Gd<AnimationNodeBlendTree>, String, StringName)>,
    ) -> Self {
        let class = node.get_class().to_string();
        Self {
            wires: (class == "AnimationNodeBlendTree").then(|| (Edits::of(node.clone().upcast()), 0)),
            node,
            class,
            path,
            wiring,
            parameters: FxHashMap::default(),
            children: FxHashMap::default(),
            state: Default::default(),
        }
    }

    fn parameter(&mut self, name: &'static str) -> &StringName {
        self.parameters.entry(name).or_insert_with(|| StringName::from(&format!("{}{name}", self.path)))
    }

    fn cast<T: Inherits<AnimationNode>>(&self) -> Option<Gd<T>> {
        self.node.clone().try_cast().ok()
    }

    fn child(&mut self, key: Key) -> Option<&mut Self> {
        if self.wires.as_mut().is_some_and(|(edits, known)| std::mem::replace(known, edits.count()) != *known) {
            self.children.clear();
        }
        if !self.children.contains_key(&key) {
            self.children.insert(key.clone(), self.look_up(&key));
        }
        self.children.get_mut(&key)?.as_mut()
    }

    fn look_up(&self, key: &Key) -> Option<Self> {
        let nested = |node, name: &dyn std::fmt::Display| Self::new(node, format!("{}{name}/", self.path), None);
        let wired = |graph: &Gd<AnimationNodeBlendTree>, path: &str, name: StringName| {
            Some(Self::new(
                graph.get_node(&name)?,
                format!("{path}{name}/"),
                Some((graph.clone(), path.to_owned(), name)),
            ))
        };
        match key {
            Key::Named(name) => match self.cast::<AnimationNodeStateMachine>() {
                Some(machine) => Some(nested(machine.has_node(name).then(|| machine.get_node(name))??, name)),
                None => wired(&self.cast()?, &self.path, name.clone()),
            },
            Key::Point(point) => {
                let node = self.node.get(&format!("blend_point_{point}/node")).try_to().ok()?;
                // From Godot 4.7, a point has a name, which takes the place of its index.
                let name = self.node.get(&format!("blend_point_{point}/name"));
                Some(if name.is_nil() { nested(node, point) } else { nested(node, &name) })
            }
            Key::Input(input) => {
                let (graph, path, name) = self.wiring.as_ref()?;
                let wires: Vec<Variant> =
                    graph.get("node_connections").try_to::<VarArray>().ok()?.iter_shared().collect();
                let wire = wires
                    .chunks_exact(3)
                    .find(|wire| wire[0].stringify() == GString::from(name) && wire[1] == input.to_variant())?;
                wired(graph, path, StringName::from(&wire[2].stringify()))
            }
        }
    }
}

/// What holds for every leaf below a point of the walk.
#[derive(Clone, Copy, Default)]
struct TreeRoute {
    /// The parent switches after it has played, so a leaf's last update is the one that deselects it.
    lingers: bool,
    /// A state machine has only just named this state, whose position may be left from last time.
    stale: bool,
}

struct Walk<'a> {
    tree: &'a Gd<AnimationTree>,
    wanted: &'a dyn Fn(&StringName) -> bool,
    update: u64,
    masks: SmallVec<[Mask; 4]>,
    found: Vec<(LeafNode, Vec<Mask>, bool)>,
}

impl Walk<'_> {
    fn get<T: FromGodot>(&self, branch: &mut Branch, name: &'static str) -> Option<T> {
        self.tree.get(branch.parameter(name)).try_to_relaxed().ok()
    }

    fn enter(&mut self, branch: &mut Branch, key: Key, route: TreeRoute) -> Option<()> {
        self.visit(branch.child(key)?, route)
    }

    fn visit(&mut self, branch: &mut Branch, route: TreeRoute) -> Option<()> {
        let key = match branch.class.strip_prefix("AnimationNode").unwrap_or_default() {
            "Animation" => {
                let node = branch
                    .cast::<AnimationNodeAnimation>()
                    .filter(|node| !route.stale && (self.wanted)(&node.get_animation()))?;
                let [position, delta, length] =
                    ["current_position", "current_delta", "current_length"].map(|name| branch.parameter(name).clone());
                let leaf = LeafNode { node, position, delta, length };
                self.found.push((leaf, self.masks.to_vec(), route.lingers));
                return Some(());
            }
            "StateMachine" => {
                let playback: Gd<AnimationNodeStateMachinePlayback> = self.get(branch, "playback")?;
                let state = playback.is_playing().then(|| playback.get_current_node())?;
                let fresh = std::mem::replace(&mut branch.state, (state.clone(), self.update))
                    != (state.clone(), self.update - 1);
                return self.enter(branch, Key::Named(state), TreeRoute { lingers: true, stale: route.stale || fresh });
            }
            "OneShot" => {
                let shot = branch.cast::<AnimationNodeOneShot>()?;
                let firing = self.get(branch, "internal_active")?
                    || self.get(branch, "active")? && self.is_playing_out(branch, &shot)?;
                return self.overlay(
                    branch,
                    firing.then_some(1),
                    shot.get_mix_mode() == MixMode::ADD,
                    route,
                    TreeRoute { lingers: true, ..route },
                );
            }
            "Blend2" => {
                let heavier = self.get::<f32>(branch, "blend_amount")? > 0.5;
                return self.overlay(branch, heavier.then_some(1), false, route, route);
            }
            "Add2" => {
                let added = self.get::<f32>(branch, "add_amount")? > 0.5;
                return self.overlay(branch, added.then_some(1), true, route, route);
            }
            "Add3" => {
                self.enter(branch, Key::Input(1), route);
                Key::Input(Some(side(self.get(branch, "add_amount")?)).filter(|input| *input != 1)?)
            }
            "Blend3" => Key::Input(side(self.get(branch, "blend_amount")?)),
            "Transition" => Key::Input(self.get(branch, "current_index")?),
            "BlendSpace1D" => Key::Point(weights::heaviest_on_line(
                &*branch.cast::<AnimationNodeBlendSpace1D>()?,
                self.get(branch, "blend_position")?,
            )?),
            "BlendSpace2D" => {
                Key::Point(weights::heaviest_on_plane(branch.cast()?, self.get(branch, "blend_position")?)?)
            }
            "BlendTree" => Key::Named("output".into()),
            _ => Key::Input(0),
        };
        self.enter(branch, key, route)
    }

    /// Whether a one-shot fades because its clip is running out, and is still the heavier. One that
    /// a script has told to fade has been interrupted.
    fn is_playing_out(&self, branch: &mut Branch, shot: &AnimationNodeOneShot) -> Option<bool> {
        let fade_left: f64 = self.get(branch, "fade_out_remaining")?;
        let input = branch.child(Key::Input(1))?;
        let [length, position, delta] =
            ["current_length", "current_position", "current_delta"].map(|name| self.get::<f64>(input, name));
        let idle = self.tree.get_callback_mode_process() == animation_mixer::AnimationCallbackModeProcess::IDLE;
        let update = if idle { self.tree.get_process_delta_time() } else { self.tree.get_physics_process_delta_time() };
        let runs_out = (length? - position?) * update <= (fade_left + update * 2.0) * delta?.abs();
        Some(runs_out && fade_left * 2.0 >= shot.get_fadeout_time())
    }

    /// Visits a node that may lay input `over` on input 0, wholly or through a filter.
    fn overlay(
        &mut self,
        branch: &mut Branch,
        over: Option<i32>,
        adds: bool,
        base_route: TreeRoute,
        over_route: TreeRoute,
    ) -> Option<()> {
        let Some(over) = over else { return self.enter(branch, Key::Input(0), base_route) };
        let filtered = branch.node.is_filter_enabled();
        let depth = self.masks.len();
        self.masks.extend(filtered.then(|| Mask { node: branch.node.clone(), inside: true }));
        self.enter(branch, Key::Input(over), over_route);
        self.masks.truncate(depth);
        if filtered || adds {
            self.masks.extend((!adds).then(|| Mask { node: branch.node.clone(), inside: false }));
            self.enter(branch, Key::Input(0), base_route);
            self.masks.truncate(depth);
        }
        Some(())
    }
}

/// The heaviest of three inputs that an amount from -1 to 1 blends.
fn side(amount: f32) -> i32 {
    1 + i32::from(amount > 0.5) - i32::from(amount < -0.5)
}

struct LeafNode {
    node: Gd<AnimationNodeAnimation>,
    position: StringName,
    delta: StringName,
    length: StringName,
}

impl LeafNode {
    /// Maps the leaf's own timeline, which may be offset, stretched or reversed, to clip time.
    fn read(&self, tree: &Gd<AnimationTree>, masks: &[Mask], plays_on: bool) -> Option<Leaf> {
        let (node, clip) = (&self.node, self.node.get_animation());
        let animation = super::animation_of(tree, &clip)?;
        let number = |name: &StringName| tree.get(name).try_to_relaxed::<f64>().ok();
        let (position, mut delta, timeline) = (number(&self.position)?, number(&self.delta)?, number(&self.length)?);
        let length = f64::from(animation.get_length());
        let looping = super::looping(if node.is_using_custom_timeline() {
            node.get_loop_mode()
        } else {
            animation.get_loop_mode()
        });
        let stretch = if node.is_stretching_time_scale() && timeline > 0.0 { length / timeline } else { 1.0 };
        let backward = node.get_play_mode() == PlayMode::BACKWARD;
        if backward && delta == 0.0 {
            // The engine reports no delta for a backward leaf's first move.
            delta = position;
        }
        let time = (position + node.get_start_offset()) * stretch;
        let time = match looping {
            Looping::Once => time.max(0.0).min(length),
            Looping::Wrap => time.rem_euclid(length),
            Looping::PingPong => length - (time.rem_euclid(length * 2.0) - length).abs(),
        };
        let (position, travel) = if backward { (length - time, -delta * stretch) } else { (time, delta * stretch) };
        let sample = Sample {
            position,
            travel: Travel::Expected(travel),
            range: ClipRange { start: 0.0, end: length, looping },
        };
        position.is_finite().then(|| Leaf { clip: name_of(&clip), sample, masks: masks.to_vec(), plays_on })
    }
}
