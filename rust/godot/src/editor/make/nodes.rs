//! Adds nodes to a fighter so that they are saved with it.

use godot::classes::{BoneAttachment3D, ClassDb, Engine, packed_scene::GenEditState};
use godot::prelude::*;

use super::FighterRole;
use super::reading::Target;
use crate::classes::CombatCharacterBody;
use crate::glue::{Handle, descendants, lineage};

/// The ready scenes' physics layers. A made fighter is on the first as well, where a new weapon looks for targets.
pub const DEFAULT_LAYER: u32 = 1;
const PLAYER_LAYER: u32 = 2;
const ENEMY_LAYER: u32 = 4;
pub const FIGHT_LAYERS: u32 = DEFAULT_LAYER | PLAYER_LAYER | ENEMY_LAYER;

pub struct Builder {
    pub body: Gd<CombatCharacterBody>,
    pub model: Gd<Node3D>,
}

pub fn instantiate(scene: &Gd<PackedScene>) -> Option<Gd<Node3D>> {
    // In the editor an instance remembers its scene's values, so that only changes to them are saved.
    let state = if Engine::singleton().is_editor_hint() { GenEditState::INSTANCE } else { GenEditState::DISABLED };
    let node = scene.can_instantiate().then(|| scene.instantiate_ex().edit_state(state).done())??;
    node.try_cast().map_err(Gd::free).ok()
}

/// What is changed or added inside an instance is saved only if its children are editable.
pub fn open_instances(mut owner: Gd<Node>, inner: &Gd<Node>) {
    let outer: Vec<_> = lineage(inner).take_while(|node| *node != owner).collect();
    for instance in outer.iter().filter(|it| !it.get_scene_file_path().is_empty()) {
        owner.set_editable_instance(instance, true);
    }
}

pub fn centimetres(metres: f32) -> f32 {
    (metres * 100.0).round() / 100.0
}

/// A node outside any tree, which is freed when this is dropped.
pub struct Scratch(pub Gd<Node3D>);

impl Drop for Scratch {
    fn drop(&mut self) {
        self.0.clone().free();
    }
}

impl Builder {
    pub fn round(model: Gd<Node3D>, role: FighterRole) -> Self {
        let mut body = CombatCharacterBody::new_alloc();
        let (name, layer) = if role == FighterRole::Enemy { ("Enemy", ENEMY_LAYER) } else { ("Player", PLAYER_LAYER) };
        body.set_name(name);
        body.set_collision_layer(DEFAULT_LAYER | layer);
        body.set_collision_mask(FIGHT_LAYERS);
        let mut builder = Self { body, model: model.clone() };
        builder.add(model.clone(), "Model", None);
        // A model that has no file cannot stay an instance.
        if model.get_scene_file_path().is_empty() {
            let own = descendants::<Node>(&model)
                .into_iter()
                .filter(|it| it.get_owner().is_some_and(|it| it.id() == model.id()));
            own.for_each(|mut node| node.set_owner(&builder.body));
        }
        builder
    }

    /// With no `parent`, it goes under the body.
    pub fn add<T: Inherits<Node>>(&mut self, node: Gd<T>, name: &str, parent: Option<&Gd<Node3D>>) -> Gd<T> {
        let mut plain = node.clone().upcast::<Node>();
        plain.set_name(&GString::from(name).validate_node_name().to_string());
        let mut parent = parent.cloned().unwrap_or_else(|| self.body.clone().upcast());
        parent.add_child_ex(&plain).force_readable_name(true).done();
        plain.set_owner(&self.body);
        node
    }

    pub fn add_class(&mut self, class: &str) -> Option<Gd<Node>> {
        let node = ClassDb::singleton().instantiate(class).try_to::<Gd<Node>>().ok()?;
        Some(self.add(node, class.trim_start_matches("Combat").trim_end_matches("Component"), None))
    }

    pub fn open_to(&self, node: &Gd<Node>) {
        open_instances(self.body.clone().upcast(), node);
    }

    /// A node that follows a bone. On a skeleton it lies outside the model, which can so be reimported.
    pub fn follow(&mut self, target: &Target, name: &str) -> Gd<Node3D> {
        let Some(bone) = target.bone else {
            self.open_to(&target.node.clone().upcast());
            return target.node.clone();
        };
        let mut socket = self.add(BoneAttachment3D::new_alloc(), name, None);
        let path = socket.get_path_to(&target.node);
        socket.set_use_external_skeleton(true);
        socket.set_external_skeleton(&path);
        socket.set_bone_name(&target.skeleton().map(|it| it.get_bone_name(bone)).unwrap_or_default());
        socket.upcast()
    }
}
