//! Builds a fighter round an imported model, and notes what it guessed.

mod arms;
mod baking;
mod body;
mod choices;
mod clips;
mod hands;
mod library;
mod moves;
mod nodes;
mod pack;
mod ragdoll;
mod reading;
mod subject;

use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;
use melee_core::authoring::humanoid::BodyJoint;
use melee_core::authoring::model::{Dummy, names};

use self::arms::Armament;
pub use self::choices::{Choices, FighterRole};
use self::clips::Clips;
use self::library::Style;
use self::moves::MovePlan;
use self::nodes::{Builder, instantiate};
pub use self::ragdoll::add_ragdoll;
use self::subject::Subject;
use crate::classes::mixer_of;
use crate::glue::{Handle, strings};

/// What the dialog shows, and what it lets a person correct.
#[derive(Default)]
struct Report {
    guessed: Vec<String>,
    missing: Vec<String>,
    found: VarDictionary,
}

pub fn make_fighter(model: Option<Gd<PackedScene>>, choices: Result<Choices, String>) -> VarDictionary {
    let mut report = Report::default();
    let made = choices.and_then(|choices| {
        let problem = "The model is not a 3D scene. Choose an imported .glb, .gltf, .fbx or .blend.";
        let mut builder = Builder::round(model.as_ref().and_then(instantiate).ok_or(problem)?, choices.role);
        build(&mut builder, &choices, &mut report).inspect_err(|_| builder.body.clone().free())?;
        Ok(builder.body)
    });
    let Report { guessed, missing, found: mut result } = report;
    result.set("fighter", &made.as_ref().ok().cloned().to_variant());
    result.set("guessed", &strings(&guessed));
    result.set("missing", &strings(&made.err().into_iter().chain(missing).collect::<Vec<_>>()));
    result
}

fn build(builder: &mut Builder, choices: &Choices, report: &mut Report) -> Result<(), String> {
    let mut subject = Subject::as_chosen(&builder.model, &choices.bones, choices.hand)?;
    list_bones(&subject, report);
    if !choices.bones.is_empty() {
        subject.check_joints()?;
    }
    let mixer = mixer_of(&builder.body.clone().upcast());
    // Its clips are those of every style at once.
    let is_mannequin = builder.model.get_scene_file_path() == format!("{}/mannequin.glb", library::FOLDER).as_str();
    let mut clips = Clips::of(&subject, mixer.as_ref().filter(|_| !is_mannequin), choices);
    // A tree plays only what it has states for.
    let takes_clips = mixer.as_ref().is_none_or(|mixer: &Gd<AnimationMixer>| mixer.recast::<AnimationTree>().is_none());
    if !choices.folder.is_empty() {
        let problem = "It has an AnimationTree, which cannot take a folder's clips. Choose the model itself.";
        takes_clips.then_some(()).ok_or(problem)?;
        pack::add(&choices.folder, &subject, &mut clips, report)?;
    }
    report.found.set("clip_names", &strings(&clips.names));
    clips.cast_roles(&subject, choices)?;
    let own = moves::own_attacks(&subject, &clips, choices)?;
    if own.is_empty() {
        subject.figure().map_err(|problem| format!("{problem} It has no clip in which it attacks, either."))?;
    }
    let of_names =
        || names::style_of(own.iter().filter(|it| it.is_on_a_button()).map(|it| clips.all[it.clip].name.as_str()));
    let name = choices.style.as_deref().unwrap_or_else(|| match of_names() {
        "sword" if subject.has_shield => "shield",
        other => other,
    });
    let hand = choices.hand.unwrap_or_else(|| arms::weapon_hand(&own, name));
    let style = subject
        .figure()
        .ok()
        .filter(|_| takes_clips)
        .and_then(|_| Style::load(name, hand).map_err(|it| report.missing.push(it)).ok());
    style.iter().for_each(|_| report.found.set("style", name));
    subject.follow_held_weapon(hand);
    let mut plan = MovePlan { arms: Armament::of(&subject, style.as_ref(), &own, hand), moves: Vec::new() };
    let dummy = Dummy::for_height(subject.height);
    plan.add_own(&subject, &clips, &own);
    plan.drop_misses(&clips, dummy, body::radius(&subject) * moves::SLIMMEST, report);
    if let Some(style) = &style {
        clips.fill_roles(&subject, style);
        plan.add_library(&subject, &mut clips, style);
    }
    let radius = plan.aim(&subject, &mut clips, dummy, report);
    if plan.moves.is_empty() {
        return Err(
            "None of its attacks can reach a target in front of it. Choose other attacks, or another hand.".into()
        );
    }
    subject.settle(builder, report);
    body::add_shape(builder, &subject, radius);
    let wrists = plan.build_weapons(builder, &subject);
    let player = mixer.and_then(|mixer| mixer.recast());
    let baked = takes_clips.then(|| baking::bake(builder, &subject, &mut clips, player, &wrists)).flatten();
    if let Some((library, travels)) = baked {
        let body = &mut *builder.body.bind_mut();
        (body.clip_library, body.use_root_motion) = (Some(library), travels);
    }
    plan.build_moves(builder, &clips);
    body::set_up(builder, &subject, choices.role, clips.roles.contains_key("guard"));
    body::set_clips(builder, &subject, &clips, style.as_ref());
    clips.describe(style.as_ref(), report);
    plan.describe(&clips, dummy, report);
    Ok(())
}

fn list_bones(subject: &Subject, report: &mut Report) {
    let (bones, mut found) = (&subject.model.rig.bones, VarDictionary::new());
    for joint in BodyJoint::main() {
        let bone = subject.joints.get(&joint).and_then(|bone| bones.get(*bone));
        found.set(joint.to_string(), bone.map_or("", |bone| &bone.name));
    }
    report.found.set("bones", &found);
    report.found.set("bone_names", &strings(&bones.iter().skip(1).map(|bone| &bone.name).collect::<Vec<_>>()));
}

fn counted(count: usize, thing: &str) -> String {
    format!("{count} {thing}{}", if count == 1 { "" } else { "s" })
}
