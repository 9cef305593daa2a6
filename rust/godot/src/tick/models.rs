//! Answers the simulation's questions about clips, and the rigs that they move.

use std::cell::RefCell;
use std::rc::Rc;

use glam::Vec3;
use godot::classes::{AnimationMixer, CollisionObject3D};
use godot::prelude::*;
use melee_core::action::{Clip, Move, Takes};
use melee_core::geometry::{Bounds, Shape};
use melee_core::id::{Id, Name};
use melee_core::sim::{ClipKeys, HitSpan, JointPaths, Models, Obscurity};
use melee_core::trace::{Joint, RigPose, Segment};

use crate::animation::{Blend, Listing, PathCache, animation_of, clip_length, obscurity, observer_of, root_motion};
use crate::classes::{
    AttackTraceNotify, CombatMove, CombatMoveset, FighterModels, MeleeWeapon, WeaponIndex, WeaponRig, WeaponRigs,
};
use crate::glue::{Handle, ToGlam, descendants, in_tree, look_up, name_of, peek, string_name};
use crate::physics::{Holder, ShapeCache, convex};
use crate::view::Screens;
use crate::world::World;

impl World {
    fn listing(&self, fighter: Id, clip: &Name) -> Option<(Gd<AnimationMixer>, Rc<Listing>)> {
        let mixer = self.part::<FighterModels>().mixer_of(fighter)?;
        let listing = self.part::<PathCache>().listing(&animation_of(&mixer, &string_name(clip))?);
        Some((mixer, listing))
    }
}

impl Models for World {
    fn clip_length(&self, fighter: Id, clip: &Name, needed: bool) -> Option<f64> {
        self.part::<FighterModels>().clip_length(self, fighter, clip, needed)
    }

    fn clip_keys(&self, fighter: Id, clip: &Name) -> ClipKeys {
        self.listing(fighter, clip).map(|it| it.1.keys.clone()).unwrap_or_default()
    }

    fn moves(&self, fighter: Id, weapon: Id, hits: HitSpan) -> Vec<Move> {
        let Some(moveset) = moveset_of(weapon) else { return Vec::new() };
        let moves = moveset.bind().checked().inspect_err(|excess| self.report_once(fighter, excess));
        let tune = |it: Gd<CombatMove>| {
            let it = it.bind();
            let name = name_of(&it.animation);
            if name.is_empty() {
                self.report_once(
                    fighter,
                    "a move of its weapon has no animation. Give each move in the moveset a clip.",
                );
            }
            let hits = hits(&name, &name_of(&it.get_move_name()));
            Some(it.tuning(Clip { length: self.clip_length(fighter, &name, true)?, name }, hits))
        };
        moves.unwrap_or_default().into_iter().filter_map(tune).collect()
    }

    fn weapon_moves(&self, weapon: Id, length: Option<f64>) -> Vec<Move> {
        let mixer = look_up::<MeleeWeapon>(weapon).and_then(|weapon| weapon.bind().mixer());
        let tune = |it: Gd<CombatMove>| {
            let length = length.or_else(|| clip_length(mixer.as_ref()?, &it.bind().animation)).unwrap_or_default();
            it.bind().tuning(Clip { name: name_of(&it.bind().animation), length }, None)
        };
        moveset_of(weapon).map(|moveset| moveset.bind().all().map(tune).collect()).unwrap_or_default()
    }

    fn root_motion(&self, fighter: Id, clip: &Name, from: f64, to: f64) -> Option<Vec3> {
        root_motion(&self.part::<FighterModels>().mixer_of(fighter)?, clip, from, to)
    }

    fn obscurity(&self, fighter: Id, clip: &Name) -> Obscurity {
        let held = self.part::<RefCell<WeaponIndex>>().borrow().held_by(fighter).to_vec();
        let live = held.into_iter().filter_map(look_up::<MeleeWeapon>).filter(|weapon| weapon.bind().is_live());
        let weapons: Vec<Gd<Node3D>> = live.filter_map(|weapon| weapon.recast()).collect();
        let both = self.listing(fighter, clip).zip(look_up(fighter));
        both.map(|((mixer, listing), body)| obscurity(&mixer, &listing, &body, &weapons)).unwrap_or_default()
    }

    fn is_seen(&self, point: Vec3, metres: f32) -> Option<bool> {
        self.part::<Screens>().show(point, metres)
    }

    fn heights(&self, node: Id) -> Option<[f32; 2]> {
        let (node, shapes) = (in_tree::<Node3D>(node)?, self.part::<RefCell<ShapeCache>>());
        let of = |collider: Gd<CollisionObject3D>| {
            let mut place = collider.get_global_transform();
            place.origin -= node.get_global_position();
            Some(shapes.borrow().measure(&Holder::of(collider.id())?)?.bounds.transformed(&place.glam()))
        };
        let under = || descendants(&node).into_iter().filter_map(of).reduce(Bounds::union);
        node.recast().and_then(of).or_else(under).map(|bounds| [bounds.min.y, bounds.max.y])
    }

    fn still_plays(&self, mixer: Id, clip: &Name, matters: bool) -> bool {
        observer_of(self, mixer).is_some_and(|observer| observer.borrow().still_plays(clip, matters))
    }

    fn is_cut_loose(&self, weapon: Id) -> bool {
        peek(weapon, |it: &Gd<MeleeWeapon>| it.is_set_as_top_level().then(|| it.clone()))
            .is_some_and(|weapon| weapon.bind().is_cut_loose())
    }

    fn read_pose(&self, weapon: Id, thorough: bool, room: Vec<Joint>) -> Option<RigPose> {
        self.part::<WeaponRigs>().with(weapon, |rig| rig.read(self, thorough, room))
    }

    fn paths(&self, weapon: Id, mixer: Id, clip: &Name, plays_on: bool) -> Option<JointPaths> {
        self.part::<WeaponRigs>().with(weapon, |rig| rig.paths(self, mixer, clip, plays_on))
    }

    fn blended_paths(
        &self,
        weapon: Id,
        (fighter, mixer): (Id, Id),
        takes: &Takes,
        segments: &[Segment],
    ) -> Option<JointPaths> {
        let (model, observer) = (self.part::<FighterModels>().get(fighter)?, observer_of(self, mixer)?);
        let driven = model.driven.take();
        let shoulders = driven.as_ref().and_then(|it| it.arms.as_ref()?.0.as_shoulders());
        let blend = Blend { takes, shoulders, bend: driven.as_ref().and_then(|it| it.waist.as_ref()?.as_bend()) };
        model.driven.set(driven);
        let (mixer, masks) = (look_up::<AnimationMixer>(mixer)?, observer.borrow().masks(&takes.last()?.clip).to_vec());
        let paths =
            |rig: &mut WeaponRig| blend.paths(self.part(), &mixer, &masks, rig.rig.as_ref()?.joints(), segments);
        Some(JointPaths { paths: self.part::<WeaponRigs>().with(weapon, paths)?, overridden: false })
    }

    fn shape_of(&self, node: Id) -> Option<Shape> {
        let of_window = || look_up::<AttackTraceNotify>(node)?.bind().shape.clone();
        convex(look_up::<MeleeWeapon>(node).map_or_else(of_window, |weapon| weapon.bind().shape.clone())?.get_rid())
    }
}

pub(super) fn moveset_of(weapon: Id) -> Option<Gd<CombatMoveset>> {
    look_up::<MeleeWeapon>(weapon)?.bind().moveset.clone()
}
