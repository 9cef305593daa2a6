//! The clips that a made fighter may use, and the job that each gets.

use std::collections::BTreeMap;

use godot::classes::AnimationMixer;
use godot::prelude::*;
use melee_core::authoring::model::{ClipCandidate, ClipFacts, Motion, ROLES, cast_roles, names};

use super::library::Style;
use super::subject::Subject;
use super::{Choices, Report, counted};
use crate::animation::animation_of;

/// Frames a second at which a model's own clips are measured.
const RATE: f64 = 60.0;
/// The share of its size that a clip has to carry a model for that to be travel, and not a shift of its weight.
const TRAVEL: f32 = 0.12;

#[derive(Clone, PartialEq)]
pub enum ClipOrigin {
    /// With the bones that its travel has been taken out of.
    Model(Vec<usize>),
    Folder,
    Library,
}

pub struct FoundClip {
    pub name: String,
    /// What the fighter's mixer calls it.
    pub key: String,
    pub motion: Motion,
    pub facts: ClipFacts,
    pub origin: ClipOrigin,
    pub is_used: bool,
}

#[derive(Default)]
pub struct Clips {
    pub all: Vec<FoundClip>,
    /// Of the model and the folder, measured or not.
    pub names: Vec<String>,
    pub roles: BTreeMap<&'static str, usize>,
}

impl Clips {
    /// The model's own, but for those that are plainly for something else.
    pub fn of(subject: &Subject, mixer: Option<&Gd<AnimationMixer>>, choices: &Choices) -> Self {
        let mut clips = Self::default();
        for name in
            mixer.map(|it| it.get_animation_list()).unwrap_or_default().as_slice().iter().filter(|it| **it != "RESET")
        {
            let Some((mixer, animation)) = mixer.and_then(|it| Some((it, animation_of(it, &name.into())?))) else {
                continue;
            };
            let (name, length) = (name.to_string(), f64::from(animation.get_length()));
            let is_chosen = choices.attacks.contains_key(&name) || choices.clips.values().any(|it| *it == name);
            clips.names.push(name.clone());
            if is_chosen || length <= Motion::LONGEST && names::may_fight(&name) {
                clips.add(
                    subject,
                    name,
                    subject.model.sample(subject.rig(), mixer, &animation, RATE),
                    ClipOrigin::Model(Vec::new()),
                );
            }
        }
        clips
    }

    pub fn add(&mut self, subject: &Subject, name: String, mut motion: Motion, mut origin: ClipOrigin) -> usize {
        let (rig, size) = (subject.rig(), subject.size());
        let mut facts = ClipFacts::of(rig, &motion, subject.centre, size);
        // A fall of the model's own may stay as it is, since nothing follows it.
        if origin == ClipOrigin::Folder || origin != ClipOrigin::Library && !facts.ends_lying {
            let carriers = motion.hold_in_place(rig, subject.centre, size * TRAVEL);
            if !carriers.is_empty() {
                facts = ClipFacts::of(rig, &motion, subject.centre, size);
            }
            origin = if origin == ClipOrigin::Folder { origin } else { ClipOrigin::Model(carriers) };
        }
        self.all.push(FoundClip { key: name.clone(), name, motion, facts, origin, is_used: false });
        self.all.len() - 1
    }

    pub fn candidates(&self) -> Vec<ClipCandidate<'_>> {
        self.all.iter().map(|clip| ClipCandidate { name: &clip.name, facts: clip.facts }).collect()
    }

    pub fn find(&self, name: &str) -> Result<usize, String> {
        let found = self.all.iter().position(|clip| clip.name == name);
        found.ok_or_else(|| format!("There is no clip named \"{name}\". Choose one of the model's or the folder's."))
    }

    pub fn cast_roles(&mut self, subject: &Subject, choices: &Choices) -> Result<(), String> {
        self.roles = cast_roles(&self.candidates(), subject.size());
        for (role, name) in &choices.clips {
            _ = if name.is_empty() { self.roles.remove(role) } else { self.roles.insert(role, self.find(name)?) };
        }
        self.roles.values().for_each(|clip| self.all[*clip].is_used = true);
        Ok(())
    }

    /// Takes a clip from the library, unless that has been done.
    pub fn borrow(&mut self, subject: &Subject, style: &Style, name: &str) -> Option<usize> {
        let known = self.all.iter().position(|clip| clip.origin == ClipOrigin::Library && clip.name == name);
        let clip =
            known.or_else(|| Some(self.add(subject, name.into(), style.fit(name, subject)?, ClipOrigin::Library)))?;
        self.all[clip].is_used = true;
        Some(clip)
    }

    pub fn is_borrowed(&self, role: &str) -> bool {
        self.roles.get(role).is_some_and(|clip| self.all[*clip].origin == ClipOrigin::Library)
    }

    /// Gives the library's clip to each role that has none, unless that would jar with one of the model's.
    pub fn fill_roles(&mut self, subject: &Subject, style: &Style) {
        for (role, partner) in ROLES {
            if !self.roles.contains_key(role) && partner.is_none_or(|partner| self.is_borrowed(partner)) {
                let clip = self.borrow(subject, style, &style.clip_for(role));
                self.roles.extend(clip.map(|clip| (role, clip)));
            }
        }
    }

    pub fn describe(&self, style: Option<&Style>, report: &mut Report) {
        let mut found = VarDictionary::new();
        for (role, _) in ROLES {
            let own = self.roles.get(role).filter(|_| !self.is_borrowed(role));
            found.set(role, own.map_or("", |clip| &self.all[*clip].name));
        }
        report.found.set("clips", &found);
        let count = |is_borrowed| {
            self.all.iter().filter(|it| it.is_used && (it.origin == ClipOrigin::Library) == is_borrowed).count()
        };
        report.guessed.push(match (count(false), count(true), style) {
            (0, borrowed, Some(style)) => {
                format!("All its {borrowed} clips come from the library's {} style.", style.name)
            }
            (own, borrowed @ 1.., Some(style)) => {
                format!(
                    "It uses {} of its own, and {borrowed} from the library's {} style.",
                    counted(own, "clip"),
                    style.name
                )
            }
            (own, ..) => format!("It uses {} of its own.", counted(own, "clip")),
        });
        let lacking: Vec<&str> =
            ["idle", "hit", "death"].into_iter().filter(|role| !self.roles.contains_key(role)).collect();
        if !lacking.is_empty() {
            report.missing.push(format!(
                "It has no clip for: {}. It fights without; choose one if it has any that suits.",
                lacking.join(", ")
            ));
        }
    }
}
