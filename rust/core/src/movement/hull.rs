use glam::{Mat3A, Vec3};
use serde::{Deserialize, Serialize};

use crate::geometry::Bounds;

/// The upright cylinder that stands for a body's shapes among other fighters, in world metres.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Hull {
    /// The middle of its base, in the body's own space.
    pub base: Vec3,
    /// 0 for a body with no shape.
    pub radius: f32,
    pub height: f32,
}

impl Hull {
    /// `shapes` is the box round a body's shapes in its own space, and `basis` turns and scales that.
    pub fn round(shapes: Option<Bounds>, basis: Mat3A) -> Self {
        let Some(shapes) = shapes else { return Self::default() };
        let size = shapes.half_size() * Vec3::new(basis.x_axis.length(), basis.y_axis.length(), basis.z_axis.length());
        Self { base: shapes.centre().with_y(shapes.min.y), radius: size.x.max(size.z), height: size.y * 2.0 }
    }
}
