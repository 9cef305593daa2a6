//! The node that effects play under, so that they outlive a fighter that is freed.

use std::collections::VecDeque;

use glam::{Affine3A, Quat, Vec3};
use godot::classes::node::{InternalMode, PhysicsInterpolationMode, ProcessMode};
use godot::classes::{CpuParticles3D, GpuParticles3D, Material, QuadMesh, Viewport};
use godot::prelude::*;

use super::burst::Bursts;
use super::dispatch::Show;
use super::tint::Tints;
use super::voices::{Sound, Voices};
use super::{Feel, Screens};
use crate::glue::{ErrorOnce, NodeRef, ToEngine, amount, canvas, descendants, unscaled};

/// The oldest of the user's scenes give way beyond this many.
const MAX_SCENES: usize = 64;
/// Seconds that a timed cue's effect lives.
const CUE_TIME: f32 = 2.0;
/// Metres from a blow within which its sparks and its lit target may show.
const SPARK_REACH: f32 = 5.0;

#[derive(Default)]
pub struct EffectPlayer {
    root: NodeRef<Node>,
    bursts: Bursts,
    voices: Voices,
    tints: Tints,
    /// With the seconds that each has left.
    scenes: VecDeque<(NodeRef<Node3D>, f32)>,
    /// Whether the shaders of trails, and of feedback, have been drawn with.
    warm: [bool; 2],
    errors: ErrorOnce,
}

impl EffectPlayer {
    pub fn advance(&mut self, delta: f32) {
        if self.root.in_tree().is_some_and(|root| !root.can_process()) {
            return;
        }
        self.bursts.advance(delta);
        self.tints.advance(delta);
        self.voices.advance(unscaled(delta));
        let mut excess = self.scenes.len().saturating_sub(MAX_SCENES);
        self.scenes.retain_mut(|(scene, left)| {
            *left -= delta;
            let stays = *left > 0.0 && excess == 0;
            excess = excess.saturating_sub(1);
            if let Some(mut scene) = scene.get().filter(|_| !stays) {
                scene.queue_free();
            }
            stays
        });
    }

    pub fn play(&mut self, shows: &[Show], sounds: &[Sound], screens: &Screens) {
        for sound in sounds {
            if let Some(root) = self.root(sound.viewport.in_tree()) {
                self.voices.play(root, sound);
            }
        }
        for show in shows {
            let Some(root) = self.root(show.viewport.in_tree()) else { continue };
            if let Some(sound) = self.voices.sound_of(show) {
                self.voices.play(root, &sound);
            }
            if screens.show(show.position, SPARK_REACH) != Some(false) {
                self.bursts.play(root, show);
                self.tints.play(show);
            }
            self.play_scene(show);
        }
        self.voices.end_frame();
    }

    /// Draws nothing with each shader, so that it is compiled before the first blow and not during it.
    pub fn warm_up(&mut self, feel: &Feel) {
        if !self.warm[0]
            && let Some(trail) = feel.trails.hosts.any()
        {
            self.warm[0] = true;
            self.draw_nothing(trail.get_viewport(), feel.trails.material().upcast());
        }
        if !self.warm[1]
            && let Some(viewport) = feel.feedbacks.any().map(|feedback| feedback.get_viewport())
        {
            self.warm[1] = true;
            for material in [self.bursts.material(), self.tints.material()] {
                self.draw_nothing(viewport.clone().filter(Gd::is_instance_valid), material.upcast());
            }
        }
    }

    fn draw_nothing(&mut self, viewport: Option<Gd<Viewport>>, material: Gd<Material>) {
        let Some(mut root) = self.root(viewport).and_then(|root| root.get()) else { return };
        let mut quad = QuadMesh::new_gd();
        quad.set_size(Vector2::ZERO);
        let mut node = canvas("WarmUp");
        node.set_mesh(&quad);
        node.set_material_override(&material);
        node.set_extra_cull_margin(16384.0);
        self.scenes.push_back(((&node.clone().upcast::<Node3D>()).into(), 0.1));
        root.add_child(&node);
    }

    fn root(&mut self, viewport: Option<Gd<Viewport>>) -> Option<NodeRef<Node>> {
        if self.root.in_tree().is_none() {
            let mut viewport = viewport?;
            let mut root = Node::new_alloc();
            root.set_name("CombatEffects");
            root.set_process_mode(ProcessMode::PAUSABLE);
            root.set_physics_interpolation_mode(PhysicsInterpolationMode::OFF);
            self.root = (&root).into();
            viewport.add_child_ex(&root).internal(InternalMode::BACK).done();
        }
        Some(self.root)
    }

    fn play_scene(&mut self, show: &Show) -> Option<()> {
        let (scene, time) = {
            let effect = show.effect.bind();
            (effect.particles.clone().filter(|_| effect.particles_enabled)?, amount(effect.particles_lifetime))
        };
        let place = Affine3A::from_rotation_translation(Quat::from_rotation_arc(Vec3::Y, show.normal), show.position);
        self.add_scene(&scene, place.engine(), time)
    }

    pub fn play_cue(&mut self, scene: &Gd<PackedScene>, place: Transform3D, viewport: NodeRef<Viewport>) {
        self.root(viewport.in_tree()).and_then(|_| self.add_scene(scene, place, CUE_TIME));
    }

    fn add_scene(&mut self, scene: &Gd<PackedScene>, place: Transform3D, time: f32) -> Option<()> {
        let made = scene.can_instantiate().then(|| scene.instantiate()).flatten();
        let Some(mut node) = made.and_then(|node| node.try_cast::<Node3D>().map_err(Gd::free).ok()) else {
            let problem =
                "a CombatEffect's particles scene, or a cue's effect, is not 3D. Give it a Node3D as its root.";
            self.errors.raise(&*self.root.get()?, problem);
            return None;
        };
        let own = node.get_transform();
        node.set_transform(place * own);
        let handle = NodeRef::from(&node);
        self.scenes.push_back((handle, time));
        self.root.get()?.add_child(&node);
        let plain = handle.in_tree()?.upcast::<Node>();
        for part in descendants::<Node>(&plain).into_iter().chain([plain]) {
            match part.try_cast::<GpuParticles3D>() {
                Ok(mut particles) => particles.set_emitting(true),
                Err(part) => _ = part.try_cast::<CpuParticles3D>().map(|mut particles| particles.set_emitting(true)),
            }
        }
        Some(())
    }
}
