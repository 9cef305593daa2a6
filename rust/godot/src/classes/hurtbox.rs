use godot::classes::Area3D;
use godot::classes::IArea3D;
use godot::prelude::*;

use super::warnings::warnings;

/// A zone of a target, such as its head, that takes more or less damage.
///
/// Put it under a `BoneAttachment3D`, with a collision shape, on a layer that weapons target.
#[derive(GodotClass)]
#[class(tool, init, base = Area3D)]
pub struct CombatHurtbox {
    /// Multiplies the damage of a hit that touches this zone first.
    #[export(range = (0.0, 4.0, 0.05, or_greater))]
    #[init(val = 1.0)]
    pub damage_scale: f32,
    base: Base<Area3D>,
}

#[godot_api]
impl IArea3D for CombatHurtbox {
    fn get_configuration_warnings(&self) -> PackedStringArray {
        warnings(self.to_gd())
    }
}
