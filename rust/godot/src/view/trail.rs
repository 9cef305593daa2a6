use std::rc::Rc;

use godot::classes::notify::Node3DNotification;
use godot::classes::{Material, MeshInstance3D};
use godot::init::is_main_thread;
use godot::prelude::*;
use melee_core::id::Id;

use super::Feel;
use super::trail_mesh::TrailStyle;
use crate::classes::warnings;
use crate::glue::{Handle, NodeRef, amount, setters};
use crate::world::Membership;

/// Draws the arc that a weapon sweeps while one of its windows is open.
///
/// Put it under a [MeleeWeapon], or under a fighter to serve all of its weapons. Hide it to switch it off.
#[derive(GodotClass)]
#[class(tool, init, base = Node3D)]
pub struct CombatTrail {
    /// The trail's colour. Its outer rim is whiter.
    #[export_group(name = "Look")]
    #[export]
    #[init(val = Color::from_rgb(0.42, 0.76, 1.0))]
    #[var(set)]
    color: Color,
    /// How long each part of the trail takes to fade.
    #[export(range = (0.02, 1.0, 0.01, or_greater, suffix = "s"))]
    #[init(val = 0.25)]
    #[var(set)]
    lifetime: f32,
    /// The share of the weapon's length that leaves a trail, from the tip.
    #[export(range = (0.05, 1.0, 0.01))]
    #[init(val = 0.85)]
    #[var(set)]
    width_ratio: f32,
    /// Replaces the built-in material. `UV.x` runs from 0 at the blade to 1 where the trail has faded,
    /// `UV.y` from 0 at the tip to 1 toward the hand, and `COLOR` is [member color].
    #[export]
    #[var(set)]
    material: Option<Gd<Material>>,

    /// Also draws behind the blade during cone and volume windows, from where it is in each frame.
    #[export_group(name = "Windows")]
    #[export]
    pub(super) all_modes: bool,

    pub(super) canvas: NodeRef<MeshInstance3D>,
    host: Option<Id>,
    membership: Membership,
    base: Base<Node3D>,
}

#[godot_api]
impl CombatTrail {
    /// Whether any of the trail is left to see.
    #[func]
    fn is_drawing(&self) -> bool {
        self.feel().is_some_and(|feel| feel.trails.is_drawing(self.base().id()))
    }

    /// Removes what has been drawn so far.
    #[func]
    fn clear(&self) {
        self.feel().inspect(|feel| feel.trails.clear(self.base().id()));
    }
}

setters! {
    CombatTrail,
    restyle: color: Color, lifetime: f32, width_ratio: f32, material: Option<Gd<Material>>;
}

impl CombatTrail {
    fn feel(&self) -> Option<Rc<Feel>> {
        Some(self.membership.world()?.shared_part())
    }

    pub(super) fn style(&self) -> TrailStyle {
        TrailStyle {
            color: self.color,
            life: amount(self.lifetime).clamp(0.001, 60.0),
            width: amount(self.width_ratio).min(1.0),
            material: self.material.clone(),
        }
    }

    /// From another thread, a change shows only once the trail has faded.
    fn restyle(&self) {
        is_main_thread().then(|| self.feel()).flatten().inspect(|it| it.trails.restyle(self.base().id(), self.style()));
    }
}

#[godot_api]
impl INode3D for CombatTrail {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }

    fn on_notification(&mut self, what: Node3DNotification) {
        match what {
            Node3DNotification::ENTER_TREE => {
                let this = self.to_gd();
                if let Some(world) = self.membership.join(&this) {
                    self.host = world.part::<Feel>().trails.hosts.add(&this);
                }
            }
            Node3DNotification::EXIT_TREE => {
                if let Some((world, host)) = self.membership.leave().zip(self.host) {
                    world.part::<Feel>().trails.hosts.remove(host, self.base().id());
                    world.part::<Feel>().trails.clear(self.base().id());
                }
            }
            _ => {}
        }
    }
}
