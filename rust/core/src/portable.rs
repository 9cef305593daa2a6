//! Functions that give the same bits on every platform, as the standard library's do not. `clippy.toml` bans those.

use libm::Libm;

pub trait Portable: Sized {
    fn sine(self) -> Self;
    fn cosine(self) -> Self;
    fn sine_cosine(self) -> (Self, Self);
    fn tangent(self) -> Self;
    fn arctangent(self, x: Self) -> Self;
    fn exponential(self) -> Self;
    fn hypotenuse(self, other: Self) -> Self;
    fn power(self, exponent: i32) -> Self;
}

macro_rules! implement {
    ($($float:ty),+) => {$(
        impl Portable for $float {
            fn sine(self) -> Self {
                Libm::<Self>::sin(self)
            }
            fn cosine(self) -> Self {
                Libm::<Self>::cos(self)
            }
            fn sine_cosine(self) -> (Self, Self) {
                Libm::<Self>::sincos(self)
            }
            fn tangent(self) -> Self {
                Libm::<Self>::tan(self)
            }
            fn arctangent(self, x: Self) -> Self {
                Libm::<Self>::atan2(self, x)
            }
            fn exponential(self) -> Self {
                Libm::<Self>::exp(self)
            }
            fn hypotenuse(self, other: Self) -> Self {
                Libm::<Self>::hypot(self, other)
            }
            #[inline]
            fn power(self, exponent: i32) -> Self {
                if exponent == 2 { self * self } else { Libm::<Self>::pow(self, exponent as Self) }
            }
        }
    )+};
}

implement!(f32, f64);
