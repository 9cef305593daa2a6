//! What a made fighter strikes with.

use glam::{Affine3A, Vec3};
use godot::classes::Marker3D;
use godot::prelude::*;
use melee_core::authoring::humanoid::{BodyJoint, BodySide, Humanoid, Part};
use melee_core::authoring::model::{AttackKind, Blade, Capsule};

use super::library::Style;
use super::moves::{OwnAttack, StrikingPart};
use super::nodes::{Builder, FIGHT_LAYERS, centimetres, instantiate};
use super::subject::Subject;
use crate::classes::MeleeWeapon;
use crate::glue::{Handle, ToEngine, ToGlam};

/// Radians by which a weapon leans toward the knuckles in most clips that are not the library's.
const USUAL_SLANT: f32 = 0.2;

pub struct Arm {
    /// `None` for a creature's.
    pub joint: Option<BodyJoint>,
    pub blade: Blade,
    /// What it is, as the end of a sentence.
    pub description: String,
    /// The library's model, for a hand that holds nothing, and its scale.
    model: Option<(Gd<PackedScene>, Vec3)>,
    pub node: Option<Gd<MeleeWeapon>>,
}

pub struct Armament {
    pub all: Vec<Arm>,
    /// The hand that has the weapon.
    pub hand: BodySide,
}

/// A fist or a foot.
pub fn bare_blade(subject: &Subject, figure: &Humanoid, joint: BodyJoint) -> Blade {
    let (bone, root, least) = (figure.joints[&joint], figure.place(joint), 0.08 * subject.scale());
    let middle = match joint {
        BodyJoint::Limb(side, Part::Hand) => figure.grip(side, 0.0).translation.into(),
        _ => root + Vec3::new(0.0, -0.5, -1.2) * least,
    };
    let skin = Capsule::round(&figure.rig.points(&figure.neutral, figure.rig.subtree(bone)));
    let radius = skin.map_or(least, |skin| skin.radius.max(least).min(least * 2.0));
    Blade::along(bone, Capsule { ends: [root.lerp(middle, 0.3), root.lerp(middle, 1.2)], radius }, root)
}

/// The hand that most of its own attacks swing a weapon with. Fists strike with either.
pub fn weapon_hand(own: &[OwnAttack], style: &str) -> BodySide {
    let uses =
        |side| own.iter().filter(|it| it.is_on_a_button() && it.is_with(BodyJoint::Limb(side, Part::Hand))).count();
    if style != "fists" && uses(BodySide::Left) > uses(BodySide::Right) { BodySide::Left } else { BodySide::Right }
}

impl Armament {
    pub fn of(subject: &Subject, style: Option<&Style>, own: &[OwnAttack], hand: BodySide) -> Self {
        let mut arms = Self { all: Vec::new(), hand };
        let size = Vec3::ONE.with_x(hand.out().x) * subject.scale();
        let Ok(figure) = subject.figure() else { return arms };
        let slant = if own.iter().any(|it| it.kind == AttackKind::Light) { USUAL_SLANT } else { Humanoid::SLANT };
        for (side, part) in
            [arms.hand, arms.hand.other()].into_iter().flat_map(|side| [(side, Part::Hand), (side, Part::Foot)])
        {
            let (joint, side_name) = (BodyJoint::Limb(side, part), format!("{side:?}").to_lowercase());
            let given =
                style.and_then(|style| style.weapons.iter().find(|it| it.0 == joint)).and_then(|(_, weapon)| {
                    let model = try_load(&weapon.get_node_or_null("Model")?.get_scene_file_path()).ok()?;
                    let (name, weapon) = (weapon.get_name().to_string().to_lowercase(), weapon.bind());
                    let [base, tip] =
                        [weapon.blade_base, weapon.blade_tip].map(|end| Some(end.get()?.get_position().glam() * size));
                    // A shield lies along the forearm, however a blade is held.
                    let grip = figure.grip(side, if side == arms.hand { slant } else { Humanoid::SLANT });
                    let blade = Blade {
                        bone: figure.joints[&joint],
                        grip,
                        ends: [base?, tip?],
                        radius: weapon.blade_radius * subject.scale(),
                    };
                    Some((blade, format!("a {name} in its {side_name} hand"), Some((model, size))))
                });
            let held =
                subject.held[side as usize].as_ref().filter(|_| part == Part::Hand).zip(subject.held_blade(side));
            let held = held.map(|(held, blade)| (blade, format!("\"{}\" in its {side_name} hand", held.name), None));
            let bare = || {
                (
                    bare_blade(subject, figure, joint),
                    format!("its {side_name} {}", if part == Part::Hand { "fist" } else { "foot" }),
                    None,
                )
            };
            let (blade, description, model) = held.or(given).unwrap_or_else(bare);
            arms.all.push(Arm { joint: Some(joint), blade, description, model, node: None });
        }
        arms
    }

    /// The arm that a striker is, which for a creature is made if need be.
    pub fn find(&mut self, subject: &Subject, striker: StrikingPart) -> Option<usize> {
        match striker {
            StrikingPart::Limb(joint) => self.all.iter().position(|arm| arm.joint == Some(joint)),
            StrikingPart::Bone(blade) => self.all.iter().position(|arm| arm.blade.bone == blade.bone).or_else(|| {
                let description = format!("its \"{}\"", subject.rig().bones[blade.bone].name);
                self.all.push(Arm { joint: None, blade, description, model: None, node: None });
                Some(self.all.len() - 1)
            }),
        }
    }
}

impl Arm {
    /// Adds its model, and a weapon if it `strikes`. Returns the node that stands for its hand, if the model has none.
    pub fn build(
        &mut self,
        builder: &mut Builder,
        subject: &Subject,
        strikes: bool,
        is_main: bool,
    ) -> Option<(usize, Gd<Node3D>)> {
        (strikes || self.model.is_some()).then_some(())?;
        let (rig, bone) = (subject.rig(), &subject.rig().bones[self.blade.bone]);
        let name = match self.joint {
            Some(BodyJoint::Limb(_, Part::Hand)) if is_main => "Hand".into(),
            joint => joint.map_or_else(|| bone.name.to_owned(), |joint| joint.to_string()),
        };
        let (target, mut wrist) = (subject.model.targets.get(self.blade.bone), None);
        let mut socket = builder.follow(target.or_else(|| subject.model.targets.get(bone.parent?))?, &name);
        if target.is_none() {
            socket = builder.add(Node3D::new_alloc(), "Joint", Some(&socket));
            socket.set_transform(bone.rest.affine().engine());
            wrist = Some((self.blade.bone, socket.clone()));
        }
        let mut place = self.blade.on_bone(rig);
        if strikes {
            socket = self.add_weapon(
                builder,
                &socket,
                std::mem::take(&mut place),
                if is_main { "Weapon".into() } else { format!("{name}Weapon") },
            );
        }
        if let Some((mut model, size)) = self.model.as_ref().and_then(|it| Some((instantiate(&it.0)?, it.1))) {
            model.set_transform((place * Affine3A::from_scale(size)).engine());
            let name = model.get_scene_file_path().get_file().get_basename().to_pascal_case();
            builder.add(model, &name.to_string(), Some(&socket));
        }
        wrist
    }

    fn add_weapon(&mut self, builder: &mut Builder, socket: &Gd<Node3D>, place: Affine3A, name: String) -> Gd<Node3D> {
        let mut weapon = builder.add(MeleeWeapon::new_alloc(), &name, Some(socket));
        weapon.set_transform(place.engine());
        let node = weapon.clone().upcast::<Node3D>();
        let [base, tip] = [("Base", self.blade.ends[0]), ("Tip", self.blade.ends[1])].map(|(name, end)| {
            let mut marker = builder.add(Marker3D::new_alloc(), name, Some(&node));
            marker.set_position(end.map(centimetres).engine());
            marker.recast().into()
        });
        let settings = &mut *weapon.bind_mut();
        (settings.blade_base, settings.blade_tip, settings.blade_radius) = (base, tip, centimetres(self.blade.radius));
        (settings.target_mask, settings.grip_transform) = (FIGHT_LAYERS, place.engine());
        self.node = node.recast();
        node
    }
}
