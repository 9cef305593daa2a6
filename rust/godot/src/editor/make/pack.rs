//! Reads a folder of animation files, as Mixamo gives them, onto a humanoid.

use godot::classes::{AnimationMixer, ClassDb, DirAccess, GltfDocument, GltfState, ResourceLoader};
use godot::prelude::*;
use melee_core::authoring::humanoid::{BodySide, retarget};
use melee_core::authoring::model::Motion;

use super::Report;
use super::clips::{ClipOrigin, Clips};
use super::nodes::Scratch;
use super::subject::Subject;
use crate::animation::animation_of;
use crate::glue::descendants;

const MOST_FILES: usize = 500;
/// Frames a second, as Mixamo's files have them.
const RATE: f64 = 30.0;
/// Seconds below which a clip is only a pose.
const SHORTEST: f64 = 0.1;

pub fn add(folder: &str, subject: &Subject, clips: &mut Clips, report: &mut Report) -> Result<(), String> {
    let figure = subject.figure().map_err(|problem| format!("{problem} A folder's clips need a humanoid too."))?;
    let files = files_in(folder)?;
    let (before, mut unread) = (clips.all.len(), Vec::new());
    for file in &files {
        let mut read = || {
            let scene = open(&GString::from(folder).path_join(file))?;
            let source = Subject::of(&scene.0).ok()?;
            let from = source.figure().ok()?;
            for (name, mixer, animation) in clips_in(&scene.0, &file.get_basename().to_string()) {
                let motion = retarget(
                    from,
                    &source.model.sample(&from.rig, &mixer, &animation, RATE),
                    figure,
                    BodySide::Right,
                    subject.scale(),
                );
                clips.names.push(name.clone());
                clips.add(subject, name, motion, ClipOrigin::Folder);
            }
            Some(())
        };
        unread.extend(read().is_none().then(|| format!("\"{file}\"")));
    }
    let cure = "Each file needs a humanoid skeleton, and has to be imported as a scene.";
    if clips.all.len() == before {
        return Err(format!("No clip could be read from {folder}. {cure}"));
    } else if let Some(first) = unread.first() {
        report.missing.push(format!("{} of the folder's files cannot be used, such as {first}. {cure}", unread.len()));
    }
    Ok(())
}

fn files_in(folder: &str) -> Result<Vec<GString>, String> {
    let access = DirAccess::open(folder)
        .ok_or_else(|| format!("{folder} is not a folder. Choose the one that has the animation files."))?;
    // An exported game has only their import records.
    let mut files: Vec<GString> =
        access.get_files().as_slice().iter().map(|file| file.trim_suffix(".import")).collect();
    files.retain(|file| ["fbx", "glb", "gltf"].contains(&file.get_extension().to_lower().to_string().as_str()));
    files.sort_by_cached_key(|file| file.get_basename().to_string());
    files.dedup();
    match files.len() {
        0 => Err(format!("{folder} has no .fbx, .glb or .gltf file. Choose the folder that has the animation files.")),
        count if count > MOST_FILES => {
            Err(format!("{folder} has {count} files. Choose a folder with at most {MOST_FILES}."))
        }
        _ => Ok(files),
    }
}

/// A file that the project has not imported is read as it is.
fn open(path: &GString) -> Option<Scratch> {
    let imported = ResourceLoader::singleton().exists(path).then(|| try_load::<PackedScene>(path).ok()).flatten();
    let node = imported.map_or_else(
        || {
            let kind = if path.get_extension().to_lower() == "fbx" { "FBX" } else { "GLTF" };
            let make = |class: &str| ClassDb::singleton().instantiate(&format!("{kind}{class}"));
            let (mut document, state) =
                (make("Document").try_to::<Gd<GltfDocument>>().ok()?, make("State").try_to::<Gd<GltfState>>().ok()?);
            (document.append_from_file(path, &state) == godot::global::Error::OK)
                .then(|| document.generate_scene(&state))?
        },
        |scene| scene.instantiate(),
    );
    node?.try_cast().map(Scratch).map_err(Gd::free).ok()
}

/// A file's one clip goes by the file's name.
fn clips_in(scene: &Node, stem: &str) -> Vec<(String, Gd<AnimationMixer>, Gd<godot::classes::Animation>)> {
    let mut all = Vec::new();
    for mixer in descendants::<AnimationMixer>(scene).into_iter().take(1) {
        let names = mixer.get_animation_list();
        // Mixamo leaves an empty take beside its own.
        let is_take = |name: &&GString| **name == "mixamo_com" || !names.contains("mixamo_com");
        let found = names
            .as_slice()
            .iter()
            .filter(is_take)
            .filter_map(|name| Some((name.to_string(), animation_of(&mixer, &name.into())?)));
        let moving = found.filter(|it| (SHORTEST..=Motion::LONGEST).contains(&it.1.get_length().into()));
        all.extend(moving.map(|(name, animation)| (name, mixer.clone(), animation)));
    }
    if let [(name, ..)] = &mut all[..] {
        stem.clone_into(name);
    }
    all
}
