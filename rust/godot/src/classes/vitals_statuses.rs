//! The statuses of a `CombatVitals`, as scripts see them and as they show.

use godot::classes::node::InternalMode;
use godot::classes::{BoneAttachment3D, Skeleton3D};
use godot::obj::WithBaseField;
use godot::prelude::*;
use melee_core::defence::{Payload, Status};
use melee_core::id::Name;
use melee_core::sim::Stature;

use super::status::{CombatStatus, StatusEffects};
use super::vitals::CombatVitals;
use crate::animation::bones_to;
use crate::glue::{Handle, NodeRef, ToEngine, ToGlam, descendants, name_of, numbers, report, string_name};
use crate::world::World;

#[godot_api(secondary)]
impl CombatVitals {
    /// Builds a status up as a hit would, `times` over. Its damage is credited to the `giver`, if there is one.
    #[func]
    fn add_status(&self, status: Option<Gd<CombatStatus>>, giver: Option<Gd<Node>>, #[opt(default = 1.0)] times: f32) {
        let Some(status) = status else {
            return report(&self.base(), "add_status() was given null. Pass a CombatStatus.");
        };
        let tuning = status.bind().tuning(self.membership.world().as_deref());
        let passing = Payload { resistances: numbers(&self.resistances), ..Payload::default() }.passing(&tuning.name);
        let amount = tuning.build_up * passing * crate::glue::amount(times);
        self.edit(|row| row.statuses.add(tuning, amount, giver.map(|it| it.id())));
    }

    /// Ends a status and its build-up, or with no name all of them.
    #[func]
    fn clear_status(&self, #[opt(default = "")] status: GString) {
        self.edit(|row| row.statuses.clear(&status.to_string()));
    }

    /// The names of the statuses that have set in.
    #[func]
    fn get_statuses(&self) -> PackedStringArray {
        self.seat.read(|row| row.statuses.active().map(|it| it.tuning.name.as_str().into()).collect())
    }

    /// How often a status lies on it, or 0.
    #[func]
    fn get_status_stacks(&self, status: StringName) -> u32 {
        self.with_status(&status, |it| it.stacks)
    }

    /// The share of the way to setting in that a status has gone.
    #[func]
    fn get_status_build_up(&self, status: StringName) -> f32 {
        self.with_status(&status, |it| it.build_up)
    }

    /// Seconds until a status ends, or 0.
    #[func]
    fn get_status_time_left(&self, status: StringName) -> f32 {
        self.with_status(&status, |it| it.left)
    }
}

impl CombatVitals {
    fn with_status<T: Default>(&self, name: &StringName, look: impl FnOnce(&Status) -> T) -> T {
        self.seat.read(|row| row.statuses.get(&name_of(name)).map(look).unwrap_or_default())
    }

    /// A status has gone from one number of stacks to another. It runs scripts, so the caller holds no borrow.
    pub fn announce_status(world: &World, this: NodeRef<Self>, status: &Name, before: u32, stacks: u32) {
        if stacks == 0 {
            let shown =
                this.get().map(|mut it| Vec::from_iter(it.bind_mut().effects.extract_if(.., |it| it.0 == *status)));
            shown.into_iter().flatten().filter_map(|it| it.1.get()).for_each(|mut effect| effect.queue_free());
            this.emit("status_ended", vslice![string_name(status)]);
        } else if stacks > before {
            (before == 0).then(|| Self::show_status(world, this, status));
            this.emit("status_started", vslice![string_name(status), stacks]);
        }
    }

    fn show_status(world: &World, this: NodeRef<Self>, status: &Name) -> Option<()> {
        let known = world.part::<StatusEffects>().0.borrow().get(status).cloned();
        let scene = known.unwrap_or_else(|| CombatStatus::effect_of(status)).filter(|it| it.can_instantiate())?;
        let owner = this.in_tree()?.get_parent()?.id();
        let stature = world.fight.read(|sim| sim.stature(owner, world.arena().host));
        let mut effect = scene.instantiate()?.try_cast::<Node3D>().map_err(Gd::free).ok()?;
        let Some((mut vitals, owner)) = this.get().and_then(|it| Some((it.clone(), it.get_parent()?))) else {
            effect.free();
            return None;
        };
        effect.set_scale(Vector3::ONE * stature.height.max(0.01) / Stature::USUAL.height);
        effect.set_position(Vector3::UP * stature.sole);
        let (mut parent, effect) = on_hips(&owner, &mut effect).unwrap_or((owner, effect));
        vitals.bind_mut().effects.push((status.clone(), NodeRef::of(effect.id())));
        parent.add_child_ex(&effect).internal(InternalMode::BACK).done();
        Some(())
    }
}

/// Hangs an effect on the bone at which its owner's skeleton first forks three ways, so that it falls with the body. Returns
/// that skeleton, and the node to add to it.
fn on_hips(owner: &Gd<Node>, effect: &mut Gd<Node3D>) -> Option<(Gd<Node>, Gd<Node3D>)> {
    let place = owner.recast::<Node3D>()?.get_global_transform() * effect.get_transform();
    let skeleton = descendants::<Skeleton3D>(owner).into_iter().next()?;
    let forks = (0..skeleton.get_bone_count()).filter(|bone| skeleton.get_bone_children(*bone).len() >= 3);
    let hips = forks
        .filter(|bone| skeleton.get_bone_global_rest(*bone).origin != Vector3::ZERO)
        .min_by_key(|bone| bones_to(&skeleton, *bone).len())?;
    let frame = skeleton.get_global_transform() * skeleton.get_bone_global_rest(hips);
    effect.set_transform(Some((frame.glam().inverse() * place.glam()).engine()).filter(Transform3D::is_finite)?);
    let mut holder = BoneAttachment3D::new_alloc();
    holder.set_bone_name(&skeleton.get_bone_name(hips));
    holder.add_child(&*effect);
    Some((skeleton.upcast(), holder.upcast()))
}
