//! The nodes that show each fighter, which are looked for again only when something has changed.

use std::cell::{Cell, RefCell};
use std::rc::Rc;

use godot::classes::{AnimationMixer, AnimationTree};
use godot::prelude::*;
use melee_core::action::ClipCue;
use melee_core::id::{Id, Name, Table};

use super::body::CombatCharacterBody;
use super::mixer::{find_mixer, likeliest};
use super::ragdoll::{pass_through_own_bones, set_limp};
use crate::animation::{BorrowedMixer, DrivenMixer, clip_length, observer_of, watch};
use crate::glue::{Handle, NodeRef, Pruned, descendants, in_tree, look_up, prune, string_name};
use crate::world::World;

#[derive(Default)]
pub struct FighterModel {
    pub mixer: Cell<NodeRef<AnimationMixer>>,
    /// These two are taken out while they run the mixer, which may run scripts.
    pub driven: Cell<Option<Box<DrivenMixer>>>,
    pub borrowed: Cell<Option<Box<BorrowedMixer>>>,
    /// The take for which the waist was last looked for.
    pub bent_in: Cell<Option<u32>>,
    /// The model has gained a skeleton or a modifier.
    pub outgrown: Cell<bool>,
    /// What a restore has left it to show, before anything else.
    pub restored: Cell<Option<Box<Option<ClipCue>>>>,
    /// The weapons that it carried when they were last sorted into held and stowed, and the one in hand then.
    pub(super) inventory: RefCell<(Vec<Id>, Option<Id>)>,
}

#[derive(Default)]
pub struct FighterModels {
    all: Pruned<Rc<FighterModel>>,
    /// The fighter that was last found to use each mixer.
    users: Pruned<Id>,
    /// The bodies that must look for their mixers again.
    touched: RefCell<Table<()>>,
    /// The trees under each body that has some, and whether each was active, which gives no sign.
    trees: RefCell<Table<Vec<(Id, bool)>>>,
}

impl FighterModels {
    pub fn get(&self, fighter: Id) -> Option<Rc<FighterModel>> {
        self.all.borrow().0.get(&fighter).cloned()
    }

    pub fn of(&self, fighter: Id) -> Rc<FighterModel> {
        self.get(fighter).unwrap_or_else(|| {
            let (all, limit) = &mut *self.all.borrow_mut();
            prune(all, limit);
            all.entry(fighter).or_default().clone()
        })
    }

    /// A body that is hit before its first step has not looked for its mixer yet.
    pub fn mixer_of(&self, fighter: Id) -> Option<Gd<AnimationMixer>> {
        self.get(fighter)
            .and_then(|it| it.mixer.get().get())
            .or_else(|| find_mixer(&look_up::<CombatCharacterBody>(fighter)?, None))
    }

    /// `None` for an empty name. A clip that is `needed` and missing is reported once.
    pub fn clip_length(&self, world: &World, fighter: Id, clip: &Name, needed: bool) -> Option<f64> {
        let mixer = (!clip.is_empty()).then(|| self.mixer_of(fighter))?;
        let length = mixer.as_ref().and_then(|mixer| {
            let observer = observer_of(world, mixer.id());
            let known = observer.as_ref().and_then(|it| Some(it.try_borrow_mut().ok()?.clip_length(mixer, clip)));
            known.unwrap_or_else(|| clip_length(mixer, &string_name(clip)))
        });
        if length.is_none() && needed {
            let problem = match mixer {
                Some(mixer) => format!("\"{}\" has no clip named \"{clip}\". Choose one of its clips, or leave the name empty.", mixer.get_name()),
                None => "it names clips, but has no AnimationPlayer or AnimationTree. Add a model that has one, or set animation_mixer.".to_owned(),
            };
            world.report_once(fighter, &problem);
        }
        length
    }

    pub fn touch(&self, body: Id) {
        self.touched.borrow_mut().insert(body, ());
    }

    /// A mixer has entered the tree, perhaps away from the fighter that it was under.
    pub fn notice_mixer(&self, mixer: Id) {
        self.users.borrow().0.get(&mixer).inspect(|user| self.touch(**user));
    }

    pub fn set_mixer(&self, world: &World, fighter: Id, mixer: Option<Gd<AnimationMixer>>) {
        let (model, id) = (self.of(fighter), mixer.as_ref().map(Gd::id));
        if model.mixer.replace(NodeRef::of(id)).id() != id {
            drop((model.driven.take(), model.borrowed.take()));
        }
        let (users, limit) = &mut *self.users.borrow_mut();
        prune(users, limit);
        users.extend(id.map(|id| (id, fighter)));
        mixer.as_ref().map(|mixer| watch(world, mixer));
        world
            .fight
            .edit(|sim| sim.set_mixer(fighter, id, mixer.is_some_and(|it| it.recast::<AnimationTree>().is_some())));
    }

    /// A body has left the tree. If it comes back in another world, that one moves it.
    pub(super) fn hand_back(&self, body: Id) {
        self.trees.borrow_mut().swap_remove(&body);
        if let Some(model) = self.get(body) {
            drop((model.mixer.take(), model.driven.take(), model.restored.take()));
        }
    }

    /// Has each body whose model may have changed find its mixer. It may run scripts.
    pub fn refit(&self, world: &World) {
        let has_changed =
            |(tree, active): &(Id, bool)| look_up::<AnimationMixer>(*tree).is_none_or(|it| it.is_active() != *active);
        self.trees.borrow().iter().filter(|it| it.1.iter().any(has_changed)).for_each(|it| self.touch(*it.0));
        for body in self.touched.take().into_keys().filter_map(in_tree::<CombatCharacterBody>) {
            let (id, named) = (body.id(), body.bind().animation_mixer.in_tree());
            let all = if named.is_some() { Vec::new() } else { descendants::<AnimationMixer>(body.upcast_ref()) };
            let trees = all.iter().filter(|mixer| mixer.recast::<AnimationTree>().is_some());
            let trees: Vec<_> = trees.map(|tree| (tree.id(), tree.is_active())).collect();
            _ = if trees.is_empty() {
                self.trees.borrow_mut().swap_remove(&id)
            } else {
                self.trees.borrow_mut().insert(id, trees)
            };
            let (mixer, model) = (named.or_else(|| likeliest(&all)), self.of(id));
            let is_new = model.mixer.get().id() != mixer.as_ref().map(Gd::id) || mixer.is_none();
            self.set_mixer(world, id, mixer);
            // A named mixer that is out of the tree may come back.
            body.bind().animation_mixer.id().inspect(|named| _ = self.users.borrow_mut().0.insert(*named, id));
            if is_new {
                pass_through_own_bones(&body);
                // One that was revived in a pool could not get up there.
                if !world.fight.read(|sim| sim.is_dead(id)) {
                    set_limp((&body).into(), false);
                }
            }
        }
    }
}
