//! Named enums, which GDScript completes and the help lists. gdext has no attribute for them.

use godot::meta::ClassId;
use godot::meta::shape::{EnumeratorShape, GodotShape};
use godot::prelude::*;
use godot::register::private::constant::{ConstantKind, ExportConstant, IntegerConstant};

/// Declares an enum of a class, and `<Class><Enum>`, the type of its values. That takes any number, as the engine's do.
/// A field that it is `for` has `#[var(get)]`. Its folder's `register_enums` lists each.
macro_rules! choices {
    ($class:ident.$name:ident $(for $field:ident)? { $($(#[doc = $doc:tt])+ $constant:ident = $value:expr,)+ }) => {
        pastey::paste! {
            #[derive(Clone, Copy, Debug, Default, PartialEq)]
            pub struct [<$class $name>](pub i32);

            impl $class {
                $(pub const $constant: [<$class $name>] = [<$class $name>]($value);)+
            }

            #[godot_api(secondary)]
            impl $class {
                // These give the help their comments, and nothing else.
                $($(#[doc = $doc])+ #[cfg(false)] #[constant] const $constant: i32 = 0;)+

                // GDScript goes by the getter's type, and gdext's own returns a number.
                $(#[func]
                fn [<get_ $field>](&self) -> [<$class $name>] {
                    self.$field
                })?
            }

            // As in `setters!`.
            $(#[expect(non_upper_case_globals)]
            impl [<__godot_ $class _Funcs>] {
                pub const [<get_ $field>]: &str = stringify!([<get_ $field>]);
            })?

            impl [<$class $name>] {
                const ALL: &[(&str, i32)] = &[$((stringify!($constant), $class::$constant.0)),+];

                pub fn register() {
                    $crate::glue::register_enum($class::class_id(), stringify!($name), Self::ALL);
                }
            }

            impl GodotConvert for [<$class $name>] {
                type Via = i32;

                fn godot_shape() -> godot::meta::shape::GodotShape {
                    $crate::glue::enum_shape(concat!(stringify!($class), ".", stringify!($name)), Self::ALL)
                }
            }

            impl ToGodot for [<$class $name>] {
                type Pass = godot::meta::conv::ByValue;

                fn to_godot(&self) -> i32 {
                    self.0
                }
            }

            impl FromGodot for [<$class $name>] {
                fn try_from_godot(number: i32) -> Result<Self, ConvertError> {
                    Ok(Self(number))
                }
            }

            impl From<[<$class $name>]> for i32 {
                fn from(choice: [<$class $name>]) -> i32 {
                    choice.0
                }
            }

            impl godot::register::property::SimpleVar for [<$class $name>] {}
            impl godot::register::property::Export for [<$class $name>] {}
        }
    };
}
pub(crate) use choices;

pub fn register_enum(class: ClassId, name: &str, constants: &[(&str, i32)]) {
    let enumerators = constants.iter().map(|(name, value)| IntegerConstant::new(name, *value)).collect();
    ExportConstant::new(class, ConstantKind::Enum { name: name.into(), enumerators }).register();
}

pub fn enum_shape(name: &'static str, constants: &[(&'static str, i32)]) -> GodotShape {
    let enumerators = constants.iter().map(|(name, value)| EnumeratorShape::new_int(name, (*value).into())).collect();
    GodotShape::Enum { variant_type: VariantType::INT, enumerators, godot_name: Some(name.into()), is_bitfield: false }
}
