//! Shows a first-person camera only the arms, the weapons and the shadow of its fighter. Other cameras see all of it.
//!
//! The renderer is told to draw the fighter's meshes on a layer that this camera leaves out, and their doubles are on
//! one that only it draws.

use glam::{Affine3A, Vec3};
use godot::classes::geometry_instance_3d::ShadowCastingSetting;
use godot::classes::{Camera3D, GeometryInstance3D, MeshInstance3D, RenderingServer, Skeleton3D};
use godot::prelude::*;
use melee_core::id::Id;

use super::doubles::{MARK, attach, foreground, materials_of, shadow, skeleton_of};
use super::limb_skin::LimbSkin;
use crate::animation::{Arms, Carriers, bone_of, bones_to};
use crate::glue::{Handle, NodeRef, ToEngine, ToGlam, ancestors, descendants, drawn_transform, in_tree};

/// The render layers that the inspector shows. No camera draws a higher one unless it is told to.
const NAMED_LAYERS: usize = 20;
/// How many cameras have layers of their own.
const SLOTS: usize = 8;

/// Whose body it is, and how it is seen.
#[derive(Clone, Copy, PartialEq)]
pub struct Wearer {
    pub fighter: Id,
    pub weapon: Option<Id>,
    /// The weapon that it is swinging, whose limb shows too.
    pub striker: Option<Id>,
    /// Counts the world's first-person cameras.
    pub slot: usize,
    pub cull_mask: u32,
}

/// What the doubles of one node were made from.
#[derive(PartialEq)]
struct Original {
    node: NodeRef<GeometryInstance3D>,
    layers: u32,
    shadows: ShadowCastingSetting,
    /// What it hangs from, its mesh, its skin and its materials.
    parts: Vec<Option<InstanceId>>,
}

#[derive(Default)]
pub struct OwnBody {
    made_for: Option<(Wearer, Vec<Original>)>,
    arms: Arms,
    camera: NodeRef<Camera3D>,
    hidden: Vec<NodeRef<GeometryInstance3D>>,
    shadows: Vec<NodeRef<MeshInstance3D>>,
    limbs: Vec<NodeRef<MeshInstance3D>>,
    skins: Vec<LimbSkin>,
}

impl OwnBody {
    pub fn stoop(&self) -> Vec3 {
        self.arms.stoop()
    }

    /// Keeps up with the fighter's meshes. It may run scripts.
    pub fn fit(&mut self, camera: &Gd<Camera3D>, mut wearer: Wearer, facing: Vec3, height: f32) -> Option<()> {
        let fighter = in_tree::<Node3D>(wearer.fighter)?;
        let (outer, inner) = (1 << (NAMED_LAYERS - 1 - wearer.slot % SLOTS), 1 << (NAMED_LAYERS + wearer.slot % SLOTS));
        self.camera = camera.into();
        RenderingServer::singleton().camera_set_cull_mask(camera.get_camera_rid(), wearer.cull_mask & !outer | inner);
        let kick = wearer.striker.and_then(|striker| self.arms.leg_of(striker));
        wearer.striker = wearer.striker.filter(|_| kick.is_some());
        let sources = sources(&fighter);
        if self.made_for.as_ref().is_some_and(|made| made.0 == wearer && made.1 == sources) {
            return Some(());
        }
        self.undress();
        self.arms = Arms::of(&fighter, wearer.weapon.and_then(in_tree).as_ref(), facing, height);
        let (carriers, mut made) = (Carriers::under(&fighter), Vec::new());
        let leg = |skeleton: &Gd<Skeleton3D>| kick.as_ref().filter(|kick| kick.0 == *skeleton).map(|kick| kick.1);
        let is_limb = |(skeleton, bone): &(Gd<Skeleton3D>, i32)| {
            let way = bones_to(skeleton, *bone);
            self.arms.bones_on(skeleton).into_iter().chain(leg(skeleton)).any(|root| way.contains(&root))
        };
        for source in sources.iter().filter(|source| source.layers & wearer.cull_mask != 0) {
            let Some(node) = source.node.get() else { continue };
            let chain: Vec<_> = carriers.chain(&node.clone().upcast()).collect();
            let bones: Vec<_> = chain.iter().filter_map(bone_of).collect();
            let is_on_limb = chain.iter().any(|it| self.arms.has_node(it) || Some(it.id()) == wearer.weapon)
                || bones.iter().any(is_limb);
            let mesh = node.recast::<MeshInstance3D>();
            let skeleton = mesh.as_ref().and_then(|mesh| skeleton_of(mesh));
            // What casts no shadow and hangs on no bone is a bar, a marker or the like.
            let is_body =
                is_on_limb || skeleton.is_some() || !bones.is_empty() || source.shadows != ShadowCastingSetting::OFF;
            let is_effect = mesh.is_none() && (is_on_limb || bones.is_empty());
            if !chain.contains(&fighter)
                || !is_body
                || is_effect
                || source.shadows == ShadowCastingSetting::SHADOWS_ONLY
            {
                continue;
            }
            RenderingServer::singleton().instance_set_layer_mask(node.get_instance(), outer);
            self.hidden.push(source.node);
            let Some(mesh) = mesh else { continue };
            let cut = skeleton
                .zip(mesh.get_skin())
                .and_then(|(on, skin)| LimbSkin::of(&skin, &on, &self.arms.bones_on(&on), leg(&on)));
            let skin = cut.as_ref().map(|cut| cut.skin.clone());
            self.skins.extend(cut);
            let limb = (is_on_limb || skin.is_some()).then(|| foreground(&mesh, inner, skin.or(mesh.get_skin())));
            let shadow = (source.shadows != ShadowCastingSetting::OFF).then(|| shadow(&mesh, inner));
            self.limbs.extend(limb.iter().map(NodeRef::from));
            self.shadows.extend(shadow.iter().map(NodeRef::from));
            made.extend(limb.into_iter().chain(shadow).map(|copy| (copy, NodeRef::from(&mesh))));
        }
        self.made_for = Some((wearer, sources));
        for (copy, mesh) in made {
            match mesh.get() {
                Some(mesh) => attach(&copy, mesh),
                None => copy.free(),
            }
        }
        Some(())
    }

    /// Draws the limbs moved by a `shift` in the world, or with none not at all. The `eye` is scaled by its height.
    pub fn show(&mut self, eye: Affine3A, shift: Option<Affine3A>) {
        shift.inspect(|shift| self.skins.iter_mut().for_each(|skin| _ = skin.fit(shift.inverse() * eye)));
        for mut limb in self.limbs.iter().filter_map(NodeRef::in_tree) {
            let Some(frame) = limb.get_parent_node_3d().map(|mesh| drawn_transform(mesh).glam()) else { continue };
            let local = shift.map(|shift| frame.inverse() * shift * frame).filter(Affine3A::is_finite);
            local.inspect(|local| limb.set_transform(local.engine()));
            limb.set_visible(local.is_some());
        }
    }

    /// It runs no script.
    fn undress(&mut self) {
        let mut server = RenderingServer::singleton();
        self.skins.clear();
        for node in self.hidden.drain(..).filter_map(|node| node.get()) {
            server.instance_set_layer_mask(node.get_instance(), node.get_layer_mask());
        }
        for mut copy in self.limbs.drain(..).chain(self.shadows.drain(..)).filter_map(|copy| copy.get()) {
            copy.set_layer_mask(0);
            copy.queue_free();
        }
    }

    /// Leaves the fighter and the camera as they were. It runs no script.
    pub fn remove(mut self) {
        self.undress();
        if let Some(camera) = self.camera.get() {
            RenderingServer::singleton().camera_set_cull_mask(camera.get_camera_rid(), camera.get_cull_mask());
        }
    }
}

fn sources(fighter: &Gd<Node3D>) -> Vec<Original> {
    let source = |node: Gd<GeometryInstance3D>| {
        let ancestors = ancestors(&node).take_while(|it| it.id() != fighter.id());
        let mut parts: Vec<_> = ancestors.map(|it| Some(it.instance_id())).collect();
        if let Some(mesh) = node.recast::<MeshInstance3D>() {
            parts.extend([mesh.get_mesh().map(|it| it.instance_id()), mesh.get_skin().map(|it| it.instance_id())]);
            parts.extend(materials_of(&mesh).map(|material| Some(material?.instance_id())));
        }
        Original {
            node: (&node).into(),
            layers: node.get_layer_mask(),
            shadows: node.get_cast_shadows_setting(),
            parts,
        }
    };
    let is_own = |node: &Gd<GeometryInstance3D>| !node.has_meta(MARK) && !node.is_set_as_top_level();
    descendants(fighter).into_iter().filter(is_own).map(source).collect()
}
