//! Vitals that show a health which the game's own code keeps.

use godot::obj::WithBaseField;
use godot::prelude::*;

use super::vitals::CombatVitals;
use crate::glue::{Handle, NodeRef, Roster};

#[derive(Default)]
pub struct Mirrors(pub(super) Roster<CombatVitals>);

impl Mirrors {
    /// It runs scripts, so the caller holds no borrow.
    pub fn follow(&self) {
        self.0.handles().into_iter().for_each(|vitals| _ = CombatVitals::follow_source(vitals));
    }
}

impl CombatVitals {
    pub(super) fn push_source(&self) {
        let has_source = self.health_source.id().is_some();
        self.seat.edit(|row| row.vitals.is_mirror = has_source);
        if let Some(world) = self.membership.world() {
            let mirrors = &world.part::<Mirrors>().0;
            if has_source { mirrors.add(&self.to_gd()) } else { mirrors.remove(self.base().id()) }
        }
    }

    fn complain(this: NodeRef<Self>, problem: &str) -> Option<()> {
        this.get()?.bind().membership.world().map(|world| world.report_once(this.id().unwrap_or_default(), problem))
    }

    /// The number in the source's property that a setting names.
    fn read_source(this: NodeRef<Self>, setting: fn(&Self) -> &StringName) -> Option<f32> {
        let (source, property) = this.get().map(|it| (it.bind().health_source.get(), setting(&it.bind()).clone()))?;
        let number = source.filter(|_| !property.is_empty())?.get(&property).try_to_relaxed::<f32>().ok();
        number.filter(|it| it.is_finite()).or_else(|| {
            let cure = "Set health_property and max_health_property to the names that it has.";
            Self::complain(this, &format!("its health_source has no number called \"{property}\". {cure}")).and(None)
        })
    }

    pub(super) fn follow_source(this: NodeRef<Self>) -> Option<()> {
        if this.get()?.bind().health_source.get().is_none() {
            // With its source freed, it keeps the health itself.
            this.get()?.bind_mut().set_health_source(None);
        }
        let max = Self::read_source(this, |it| &it.max_health_property).filter(|max| *max > 0.0);
        let health = Self::read_source(this, |it| &it.health_property)?;
        Self::change(this.get()?, |vitals| {
            max.into_iter().for_each(|max| vitals.health.set_max(max));
            vitals.health.set(health);
        });
        Some(())
    }

    /// Passes on a change that the kit has made, as by healing or a restore. A source that has more than its maximum keeps it.
    pub(super) fn write_source(this: NodeRef<Self>, health: f32) -> Option<()> {
        let own = Self::read_source(this, |it| &it.health_property)?;
        let (mut source, property, max) = {
            let (node, health) = (this.get()?, this.get()?.bind().vitals().health);
            let vitals = node.bind();
            (vitals.health_source.get()?, vitals.health_property.clone(), health.max())
        };
        (own.min(max).max(0.0) != health).then(|| source.set(&property, &health.to_variant()))
    }

    /// Returns the health that is left. A whole number is owed the fractions, until they add up.
    pub(super) fn wound(this: NodeRef<Self>, damage: f32, is_lethal: bool) -> Option<f32> {
        let (mut source, method) =
            this.get().and_then(|it| Some((it.bind().health_source.get()?, it.bind().damage_method.clone())))?;
        let property = this.get()?.bind().health_property.clone();
        let damage = if source.get(&property).get_type() == VariantType::INT {
            let total = damage + this.get()?.bind().fraction_owed;
            let whole = (total + 1e-3).floor();
            this.get()?.bind_mut().fraction_owed = total - whole;
            whole
        } else {
            damage
        };
        let mute = |is_muted| this.get().map(|mut it| std::mem::replace(&mut it.bind_mut().is_muted, is_muted));
        let was_muted = mute(true)?;
        if method.is_empty() || damage == 0.0 {
            let health = Self::read_source(this, |it| &it.health_property);
            health.and_then(|health| Self::write_source(this, (health - damage).max(0.0)));
        } else if source.has_method(&method) {
            // The engine logs whatever goes wrong inside a script.
            _ = source.try_call(&method, vslice![damage]);
        } else {
            Self::complain(
                this,
                &format!("its health_source has no method \"{method}\". Correct damage_method, or empty it."),
            );
        }
        is_lethal.then(|| Self::write_source(this, 0.0));
        mute(was_muted);
        Self::read_source(this, |it| &it.health_property)
    }
}
