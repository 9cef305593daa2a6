use glam::Vec3;
use serde::Serialize;

/// The way that a model looks when it is not turned. The numbers are public.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Front {
    #[default]
    MinusZ = 1,
    PlusZ = 2,
}

impl Front {
    /// The setting that leaves the choice to a neighbour.
    pub const AUTO: i32 = 0;

    /// `None` for [`Self::AUTO`]. An unknown number counts as the default.
    pub fn of(setting: i32) -> Option<Self> {
        (setting != Self::AUTO).then_some(if setting == Self::PlusZ as i32 { Self::PlusZ } else { Self::MinusZ })
    }

    /// The front of a node whose own +Z is `z_axis`.
    pub fn along(self, z_axis: Vec3) -> Vec3 {
        if self == Self::PlusZ { z_axis } else { -z_axis }
    }
}
