//! What a person has asked for, in place of guesses.

use std::collections::BTreeMap;

use godot::prelude::*;
use melee_core::authoring::humanoid::{BodyJoint, BodySide};
use melee_core::authoring::model::{AttackKind, ROLES};

use super::library::STYLES;

#[derive(Clone, Copy, Default, PartialEq)]
pub enum FighterRole {
    #[default]
    Player = 0,
    Enemy = 1,
    FirstPerson = 2,
}

#[derive(Default)]
pub struct Choices {
    pub role: FighterRole,
    pub folder: String,
    pub style: Option<String>,
    pub hand: Option<BodySide>,
    pub bones: BTreeMap<BodyJoint, String>,
    /// By role. An empty name leaves a role to the library.
    pub clips: BTreeMap<&'static str, String>,
    /// By clip. `None` is no attack.
    pub attacks: BTreeMap<String, Option<AttackKind>>,
}

/// The option that has a name.
fn one_of<T>(what: &str, name: &Variant, options: impl IntoIterator<Item = (impl ToString, T)>) -> Result<T, String> {
    let (names, values): (Vec<String>, Vec<T>) = options.into_iter().map(|it| (it.0.to_string(), it.1)).unzip();
    let index = names.iter().position(|known| *known == name.to_string());
    let problem = || format!("\"{name}\" is no {what}. Choose one of: {}.", names.join(", "));
    index.and_then(|index| values.into_iter().nth(index)).ok_or_else(problem)
}

impl FighterRole {
    pub fn of(number: &Variant) -> Result<Self, String> {
        one_of("role", number, [Self::Player, Self::Enemy, Self::FirstPerson].map(|role| (role as i32, role)))
    }
}

impl Choices {
    pub fn read(given: &AnyDictionary) -> Result<Self, String> {
        let mut choices = Self::default();
        for (key, value) in given.iter_shared() {
            let keys = ["role", "folder", "style", "hand", "bones", "clips", "attacks"].map(|key| (key, key));
            let pairs = || {
                let pairs =
                    value.try_to::<AnyDictionary>().map_err(|_| format!("\"{key}\" is not a Dictionary. Pass one."));
                pairs.map(|pairs| pairs.iter_shared().collect::<Vec<_>>())
            };
            match one_of("choice", &key, keys)? {
                "role" => choices.role = FighterRole::of(&value)?,
                "folder" => choices.folder = value.to_string(),
                "style" => choices.style = Some(one_of("style", &value, STYLES.map(|it| (it, it.to_owned())))?),
                "hand" => {
                    choices.hand = Some(one_of("hand", &value, [("left", BodySide::Left), ("right", BodySide::Right)])?)
                }
                "bones" => {
                    for (joint, bone) in pairs()? {
                        choices
                            .bones
                            .insert(one_of("joint", &joint, BodyJoint::main().map(|it| (it, it)))?, bone.to_string());
                    }
                }
                "clips" => {
                    for (role, clip) in pairs()? {
                        choices
                            .clips
                            .insert(one_of("job of a clip", &role, ROLES.map(|it| (it.0, it.0)))?, clip.to_string());
                    }
                }
                _ => {
                    for (clip, kind) in pairs()? {
                        let kinds = AttackKind::ALL.map(|it| (it.name(), Some(it))).into_iter().chain([("none", None)]);
                        choices.attacks.insert(clip.to_string(), one_of("kind of attack", &kind, kinds)?);
                    }
                }
            }
        }
        Ok(choices)
    }
}
