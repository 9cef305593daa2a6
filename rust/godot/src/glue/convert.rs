use glam::{Affine3A, Quat, Vec3};
use godot::classes::Engine;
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

/// A setting of either sign, made safe to compute with. NaN counts as 0.
pub fn signed(value: f32) -> f32 {
    if value.is_nan() { 0.0 } else { value.clamp(-1e5, 1e5) }
}

/// A count from a setting. Negative ones are 0.
pub fn count(value: i64) -> u32 {
    value.clamp(0, i32::MAX.into()) as u32
}

/// The real seconds in some game seconds. Slow motion does not slow the player's hands.
pub fn unscaled(delta: f32) -> f32 {
    let scale = Engine::singleton().get_time_scale() as f32;
    if scale > 0.0 { delta / scale } else { 0.0 }
}

pub fn strings(texts: &[impl ToString]) -> PackedStringArray {
    texts.iter().map(|text| GString::from(&text.to_string())).collect()
}

/// The entries of a dictionary that are numbers, by their keys' text.
pub fn numbers(dictionary: &VarDictionary) -> Vec<(melee_core::id::Name, f32)> {
    let number =
        |(key, value): (Variant, Variant)| Some((key.to_string().into(), signed(value.try_to_relaxed().ok()?)));
    dictionary.iter_shared().filter_map(number).collect()
}

/// The one of `all` that a setting's number stands for, in their order.
pub fn nth<T: Copy>(all: &[T], number: impl Into<i32>) -> Option<T> {
    all.get(usize::try_from(number.into()).ok()?).copied()
}

/// What the engine has put in a dictionary under a key.
pub fn entry<T: FromGodot>(dictionary: &VarDictionary, key: &str) -> Option<T> {
    dictionary.get_or_nil(&super::string_name(key)).try_to_relaxed().ok()
}
