//! Has the mixers of bodies show what the simulation has chosen.

use std::cell::RefCell;

use godot::classes::Node3D;
use melee_core::action::{ClipCue, Takes};
use melee_core::id::{Id, Table};
use melee_core::sim::Models;
use melee_core::sim::{Fighter, Showing};

use crate::animation::{Arms, Carriers, DrivenMixer, Legs, Waist, bone_of};
use crate::classes::{CombatCharacterBody, FighterModel, FighterModels, weapons_of, windows_of};
use crate::glue::{Handle, in_tree, name_of};
use crate::world::World;

/// The bodies that have been restored since the last drawn frame.
#[derive(Default)]
pub(super) struct Unposed(pub RefCell<Table<()>>);

/// Lets `work` run a body's mixer, which is taken over if need be. It may run scripts.
fn drive(world: &World, fighter: Id, work: impl FnOnce(&FighterModel, &mut DrivenMixer)) {
    let models = world.part::<FighterModels>();
    let (Some(model), mut is_new) = (models.get(fighter), false) else { return };
    let mixer = model.mixer.get();
    let take_over = || {
        is_new = true;
        Some(DrivenMixer::take_over(world, &mixer.get()?).into())
    };
    let Some(mut driven) = mixer.is_in_tree().then(|| model.driven.take().or_else(take_over)).flatten() else {
        return models.touch(fighter);
    };
    if model.outgrown.take() && !std::mem::replace(&mut is_new, true) {
        driven.survey();
    }
    if is_new {
        let note = |Fighter { setup, .. }: &mut Fighter| {
            (setup.model.taken_over, setup.model.has_modifiers) = (true, driven.skeletons.have_modifiers())
        };
        world.fight.edit(|sim| sim.fighters.get_mut(&fighter).map(note));
    }
    driven.skeletons.catch_up(world.frames.get());
    if let Some(cue) = model.restored.take() {
        Option::as_ref(&cue).inspect(|cue| find_joints(world, fighter, &model, &mut driven, cue));
        driven.snap(Option::as_ref(&cue));
    }
    work(&model, &mut driven);
    model.driven.set(Some(driven).filter(|it| it.mixer == model.mixer.get()));
}

/// Finds where a fighter bends to swing the weapon in hand. The last swing's waist stays until that is straight again.
fn find_joints(world: &World, fighter: Id, model: &FighterModel, driven: &mut DrivenMixer, cue: &ClipCue) {
    let find = || {
        let (body, [low, high]) = (in_tree::<CombatCharacterBody>(fighter)?, world.heights(fighter)?);
        let weapon = in_tree(world.fight.read(|sim| sim.fighters.get(&fighter)?.weapon)?)?;
        Waist::of(&body.recast()?, &weapon, body.bind().facing(), body.get_global_position().y + low, high - low)
    };
    if cue.tilt.to != 0.0 && model.bent_in.replace(Some(cue.take)) != Some(cue.take) {
        driven.waist = None;
        driven.waist = find();
    }
    if driven.legs.as_ref().map(|legs| legs.1) != cue.legs.0.first().map(|_| cue.take) {
        driven.legs = None;
        driven.legs = cue.legs.0.first().map(|_| (find_legs(world, fighter, driven, cue), cue.take).into());
    }
    match cue.carriage {
        Some(carriage) => _ = find_arms(world, fighter, driven, carriage.height),
        None => driven.arms = None,
    }
}

fn find_legs(world: &World, fighter: Id, driven: &DrivenMixer, cue: &ClipCue) -> Option<Legs> {
    let (body, [low, high]) = (in_tree::<Node3D>(fighter)?, world.heights(fighter)?);
    let mut weapons = weapons_of(&body.clone().upcast());
    weapons.retain(|weapon| windows_of(weapon, None).iter().any(|it| name_of(&it.bind().animation) == cue.clip));
    let carriers = Carriers::under(&body);
    let bones = weapons.iter().filter_map(|it| carriers.chain(&it.clone().upcast()).find_map(|node| bone_of(&node)));
    let striking: Vec<String> = bones.map(|(skeleton, bone)| skeleton.get_bone_name(bone).to_string()).collect();
    Legs::of(&driven.mixer.get()?, &cue.legs.0.first()?.clip, body.get_global_position().y + low, high - low, &striking)
}

fn find_arms(world: &World, fighter: Id, driven: &mut DrivenMixer, height: f32) -> Option<()> {
    let weapon = world.fight.read(|sim| sim.fighters.get(&fighter)?.weapon);
    if driven.arms.as_ref().is_none_or(|arms| arms.1 != weapon) {
        driven.arms = None;
        let body = in_tree::<CombatCharacterBody>(fighter)?;
        let arms = Arms::of(&body.recast()?, weapon.and_then(in_tree).as_ref(), body.bind().facing(), height);
        driven.arms = Some((arms, weapon).into());
    }
    let striker = world.fight.read(|sim| sim.body(fighter)?.looking.as_ref()?.striker)?;
    driven.arms.as_mut().map(|arms| arms.0.swing(striker))
}

pub(super) fn straighten_arms(world: &World, fighter: Id) {
    drive(world, fighter, |_, driven| driven.straighten());
}

pub(super) fn show(world: &World, showing: &Showing, delta: f32) {
    drive(world, showing.fighter, |model, driven| {
        showing.takes.last().inspect(|cue| find_joints(world, showing.fighter, model, driven, cue));
        let mixer = driven.mixer.id();
        driven.show(showing, || {
            world.fight.read(|sim| sim.playbacks.get(&mixer?).map(|it| it.is_near_window(delta))) == Some(true)
        });
    });
}

/// A frame is about to be drawn. On a screen that is faster than physics, it is `ahead` seconds past the last tick.
pub(super) fn draw_fighters(world: &World, ahead: Option<f64>) {
    let has_cue = |body: &Id| world.fight.read(|sim| sim.fighters.get(body).is_some_and(Fighter::has_clip));
    world.part::<Unposed>().0.take().into_keys().filter(has_cue).for_each(|body| drive(world, body, |_, _| {}));
    let due: Vec<(Id, Option<Takes>)> = world.fight.read(|sim| {
        let may_be_due = |it: &Fighter| it.setup.model.taken_over && (it.setup.model.has_modifiers || ahead.is_some());
        let driven = sim.fighters.iter().filter(|it| may_be_due(it.1) && it.1.running_body().is_some());
        let all =
            driven.map(|(id, it)| (*id, it.setup.model.has_modifiers, ahead.and_then(|_| it.smooth_takes().cloned())));
        all.filter(|it| it.1 || it.2.is_some()).map(|it| (it.0, it.2)).collect()
    });
    for (fighter, takes) in due {
        drive(world, fighter, |_, driven| {
            let takes = driven.skeletons.begin_frame().then_some(takes).flatten();
            let Some((takes, cue)) = takes.as_ref().and_then(|takes| Some((takes, takes.last()?))) else { return };
            let time = cue.time + cue.rate * ahead.unwrap_or_default();
            if driven.preview(takes, time) {
                world.fight.edit(|sim| {
                    sim.fighters.get_mut(&fighter).map(|it| it.setup.model.previewed = Some((cue.take, time)))
                });
            }
        });
    }
}
