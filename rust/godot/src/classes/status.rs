use std::cell::RefCell;
use std::sync::Mutex;

use godot::classes::IResource;
use godot::prelude::*;
use godot::register::info::PropertyInfo;
use melee_core::defence::StatusTuning;
use melee_core::id::{Id, Name};
use rustc_hash::FxHashMap;

use super::inspector::inspect;
use crate::glue::{Handle, amount, count, exists, look_up, name_of};
use crate::world::World;

/// Something that hits build up on a target and that then lasts a while, such as poison or frost.
///
/// List it in the `statuses` of a [MeleeWeapon] or an [AttackTraceNotify]. Ready ones are in
/// `res://addons/melee_kit/statuses`.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct CombatStatus {
    /// Statuses of one name share their build-up and their stacks. Resistances go by it too.
    #[export]
    #[init(val = "status".into())]
    pub name: StringName,
    /// How long it lasts. Setting in again starts that anew.
    #[export(range = (0.0, 60.0, 0.1, or_greater, suffix = "s"))]
    #[init(val = 5.0)]
    pub duration: f32,
    /// How often it can lie on one target at once. Its factors and its damage count for each stack.
    #[export(range = (1.0, 100.0, 1.0))]
    #[init(val = 1)]
    pub max_stacks: i64,
    /// A 3D scene that is shown on the target meanwhile, made for one that is 1.8 m tall.
    #[export]
    #[var(set)]
    pub effect: Option<Gd<PackedScene>>,

    /// The share of the way to setting in that each hit goes. At 1 the first hit does it.
    #[export_group(name = "Build-Up")]
    #[export(range = (0.0, 1.0, 0.01))]
    #[init(val = 1.0)]
    pub build_up: f32,
    /// The share that is lost in each second, from 2 s after the last hit.
    #[export(range = (0.0, 1.0, 0.01, or_greater, suffix = "/s"))]
    #[init(val = 0.1)]
    pub build_up_decay: f32,

    /// Health that it takes whenever it sets in.
    #[export_group(name = "Damage")]
    #[export(range = (0.0, 100.0, 0.1, or_greater))]
    pub burst_damage: f32,
    /// Health that it takes as it lasts. No guard or dodge stops that, and it does not stagger.
    #[export(range = (0.0, 50.0, 0.1, or_greater, suffix = "/s"))]
    pub damage_per_second: f32,
    /// How often that is dealt, as a hit from whoever gave the status.
    #[export(range = (0.05, 5.0, 0.05, or_greater, suffix = "s"))]
    #[init(val = 0.5)]
    pub interval: f32,
    /// The type of its damage, for [member CombatVitals.resistances].
    #[export]
    pub damage_type: StringName,

    /// Multiplies the target's [member CombatCharacterBody.time_scale].
    #[export_group(name = "Changes")]
    #[export(range = (0.05, 3.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    pub speed_scale: f32,
    /// Multiplies the damage of the target's own weapons.
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    pub damage_scale: f32,
    /// Multiplies the damage that the target takes.
    #[export(range = (0.0, 3.0, 0.01, or_greater))]
    #[init(val = 1.0)]
    pub damage_taken_scale: f32,
    /// The target is helpless meanwhile.
    #[export]
    pub stuns: bool,
    base: Base<Resource>,
}

/// The effect of each status that has been given in a world.
#[derive(Default)]
pub(super) struct StatusEffects(pub RefCell<FxHashMap<Name, Option<Gd<PackedScene>>>>);

/// Every status that has been given an effect. One may be loaded on any thread.
static WITH_EFFECTS: Mutex<Vec<Id>> = Mutex::new(Vec::new());

#[godot_api]
impl CombatStatus {
    #[func]
    fn set_effect(&mut self, effect: Option<Gd<PackedScene>>) {
        self.effect = effect;
        if let Ok(mut all) = WITH_EFFECTS.lock() {
            let id = self.base().id();
            all.retain(|it| *it != id && exists(*it));
            all.push(id);
        }
    }
}

impl CombatStatus {
    /// For a status that was given in another process.
    pub(super) fn effect_of(name: &Name) -> Option<Gd<PackedScene>> {
        let all = WITH_EFFECTS.lock().ok()?.clone();
        all.into_iter().filter_map(look_up::<Self>).find(|it| name_of(&it.bind().name) == *name)?.bind().effect.clone()
    }

    /// The `world` in which it is about to be given learns its effect.
    pub(super) fn tuning(&self, world: Option<&World>) -> StatusTuning {
        let name = name_of(&self.name);
        world.map(|world| world.part::<StatusEffects>().0.borrow_mut().insert(name.clone(), self.effect.clone()));
        StatusTuning {
            name,
            build_up: amount(self.build_up),
            decay: amount(self.build_up_decay),
            duration: amount(self.duration),
            max_stacks: count(self.max_stacks).min(100),
            speed_scale: amount(self.speed_scale),
            damage_scale: amount(self.damage_scale),
            damage_taken_scale: amount(self.damage_taken_scale),
            stuns: self.stuns,
            damage_type: name_of(&self.damage_type),
            burst_damage: amount(self.burst_damage),
            damage_per_second: amount(self.damage_per_second),
            interval: amount(self.interval),
        }
    }
}

#[godot_api]
impl IResource for CombatStatus {
    fn on_validate_property(&self, property: &mut PropertyInfo) {
        inspect(&self.base(), property);
    }
}
