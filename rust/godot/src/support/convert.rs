use glam::{Affine3A, Quat, Vec3};
use godot::prelude::*;

pub trait ToGlam {
    type Glam;
    fn glam(self) -> Self::Glam;
}

impl ToGlam for Vector3 {
    type Glam = Vec3;
    fn glam(self) -> Vec3 {
        Vec3::new(self.x, self.y, self.z)
    }
}

impl ToGlam for Quaternion {
    type Glam = Quat;
    fn glam(self) -> Quat {
        glam::Vec4::new(self.x, self.y, self.z, self.w).try_normalize().map_or(Quat::IDENTITY, Quat::from_vec4)
    }
}

impl ToGlam for Transform3D {
    type Glam = Affine3A;
    fn glam(self) -> Affine3A {
        let [x, y, z] = self.basis.to_cols().map(|axis| axis.glam().into());
        Affine3A::from_cols(x, y, z, self.origin.glam().into())
    }
}

pub trait ToEngine {
    type Engine;
    fn engine(self) -> Self::Engine;
}

impl ToEngine for Vec3 {
    type Engine = Vector3;
    fn engine(self) -> Vector3 {
        Vector3::new(self.x, self.y, self.z)
    }
}

impl ToEngine for Affine3A {
    type Engine = Transform3D;
    fn engine(self) -> Transform3D {
        let [x, y, z, origin] =
            [self.x_axis, self.y_axis, self.z_axis, self.translation].map(|column| Vec3::from(column).engine());
        Transform3D::new(Basis::from_cols(x, y, z), origin)
    }
}

/// A setting that cannot be negative, made safe to compute with. NaN counts as 0.
pub fn amount(value: f32) -> f32 {
    if value > 0.0 { value.min(1e12) } else { 0.0 }
}

/// A factor on a clip's speed. It is never 0, so that every action ends.
pub fn speed(value: f32) -> f32 {
    amount(value).clamp(0.01, 1000.0)
}

/// For `#[serde(with)]`.
pub mod name_as_text {
    use godot::builtin::StringName;
    use serde::{Deserialize, Deserializer, Serializer};

    pub fn serialize<S: Serializer>(name: &StringName, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(&name.to_string())
    }

    pub fn deserialize<'de, D: Deserializer<'de>>(deserializer: D) -> Result<StringName, D::Error> {
        Ok(StringName::from(&String::deserialize(deserializer)?))
    }
}
