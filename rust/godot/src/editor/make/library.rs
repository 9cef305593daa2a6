//! Reads one style of the addon's move library.

use godot::classes::{AnimationMixer, BoneAttachment3D, ResourceLoader};
use godot::prelude::*;
use melee_core::authoring::humanoid::{BodyJoint, BodySide, Part, retarget};
use melee_core::authoring::model::Motion;

use super::nodes::{Scratch, instantiate};
use super::subject::Subject;
use crate::animation::animation_of;
use crate::classes::{MeleeWeapon, mixer_of};
use crate::glue::{Handle, children};

pub const FOLDER: &str = "res://addons/melee_kit/library";
pub const STYLES: [&str; 6] = ["sword", "shield", "greatsword", "spear", "daggers", "fists"];
/// Frames a second, which its strikes need.
const RATE: f64 = 60.0;

pub struct Style {
    pub name: String,
    /// The hand that has the weapon. For the left, the whole style is mirrored.
    pub lead: BodySide,
    /// Each with the limb that carries it. The first has the moveset.
    pub weapons: Vec<(BodyJoint, Gd<MeleeWeapon>)>,
    mannequin: Subject,
    mixer: Gd<AnimationMixer>,
    fighter: Scratch,
}

impl Style {
    pub fn load(name: &str, lead: BodySide) -> Result<Self, String> {
        let path = format!("{FOLDER}/{name}.tscn");
        let read = || {
            let scene = ResourceLoader::singleton().exists(&path).then(|| try_load::<PackedScene>(&path).ok())??;
            let fighter = Scratch(instantiate(&scene)?);
            let mixer = mixer_of(&fighter.0.clone().upcast())?;
            let mannequin = Subject::of(&mixer.get_parent()?.recast()?).ok()?;
            let weapon = |socket: Gd<BoneAttachment3D>| {
                let joint = BodyJoint::main().find(|joint| socket.get_bone_name() == joint.to_string().as_str())?;
                Some((
                    if lead == BodySide::Left { joint.mirrored() } else { joint },
                    children(&socket).into_iter().next()?,
                ))
            };
            let weapons = children(&fighter.0).into_iter().filter_map(weapon).collect();
            Some(Self { name: name.into(), lead, weapons, mannequin, mixer, fighter })
        };
        read().ok_or_else(|| {
            format!("{path} cannot be read, so the move library is not used. Install the whole addon again.")
        })
    }

    /// One of its body's settings.
    pub fn get(&self, property: &str) -> Variant {
        let [from, to] = if property.contains("_left") { ["_left", "_right"] } else { ["_right", "_left"] };
        self.fighter.0.get(&property.replace(from, if self.lead == BodySide::Left { to } else { from }))
    }

    pub fn clip_for(&self, role: &str) -> String {
        self.get(&format!("{role}_animation")).to_string()
    }

    /// One of its clips on another humanoid.
    pub fn fit(&self, clip: &str, subject: &Subject) -> Option<Motion> {
        let (from, animation) = (self.mannequin.figure().ok()?, animation_of(&self.mixer, &clip.into())?);
        let motion = self.mannequin.model.sample(&from.rig, &self.mixer, &animation, RATE);
        Some(retarget(from, &motion, subject.figure().ok()?, self.lead, subject.scale()))
    }

    /// How many times as far as the mannequin another humanoid strides.
    pub fn stride(&self, subject: &Subject) -> f32 {
        let leg = |it: &Subject| it.figure().map_or(1.0, |it| it.length(Part::LEG));
        leg(subject) / leg(&self.mannequin)
    }
}
