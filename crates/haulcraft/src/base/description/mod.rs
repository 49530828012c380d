//! The names, types, defaults and docs of what is read and written, as data.
//!
//! The macros here describe a type where it is declared. Without the feature `schema` they add
//! nothing to it.

#[cfg(feature = "schema")]
mod declaration;
#[cfg(feature = "schema")]
pub(crate) mod schema;

#[cfg(feature = "schema")]
pub use self::declaration::{Case, Declaration, Field, Shape, Type};
#[cfg(feature = "schema")]
pub(crate) use self::declaration::{Describe, Written};

/// Describes a type by an expression that gives its `Declaration`.
macro_rules! describe {
    ($name:ty => $declaration:expr) => {
        #[cfg(feature = "schema")]
        const _: () = {
            #[allow(unused_imports, reason = "for the expression")]
            use $crate::base::description::*;

            impl Describe for $name {
                const TYPE: Type = Type::Named(|| $declaration);
            }
        };
    };
    // A type that is written in any one of several forms.
    ($(#[doc = $doc:literal])* $name:ident = $($form:ty)|+ $(, or $word:literal)*) => {
        describe!($name => Declaration::new(
            stringify!($name),
            concat!($($doc),*),
            Shape::Alias(Type::Either(&[$(<$form>::TYPE,)+ $(Type::Word($word),)*])),
        ));
    };
}

/// The text of a doc comment, given attributes of any sort.
#[cfg(feature = "schema")]
macro_rules! doc_text {
    (doc = $text:literal) => {
        concat!($text, "\n")
    };
    ($($other:tt)*) => {
        ""
    };
}

/// The arguments of `#[serde(..)]`, given attributes of any sort.
#[cfg(feature = "schema")]
macro_rules! serde_text {
    (serde($($words:tt)*)) => { stringify!($($words)*,) };
    ($($other:tt)*) => { "" };
}

/// A name with its attributes and, if it is a field, its type.
#[cfg(feature = "schema")]
macro_rules! written {
    ($(#[$($attribute:tt)*])* $name:ident $(: $kind:ty)?) => {
        const {
            Written {
                name: stringify!($name),
                doc: concat!($(doc_text!($($attribute)*)),*),
                serde: concat!($(serde_text!($($attribute)*)),*),
                kind: [$(<$kind>::TYPE,)? Type::Any][0],
            }
        }
    };
}

/// Declares a struct or an enum as it stands, and describes it as serde reads or writes it.
/// An enum's words must be in `snake_case`.
macro_rules! described {
    (
        $(#[$($outer:tt)*])*
        $vis:vis struct $name:ident {
            $($(#[$($inner:tt)*])* $field_vis:vis $field:ident: $kind:ty,)*
        }
    ) => {
        $(#[$($outer)*])*
        $vis struct $name {
            $($(#[$($inner)*])* $field_vis $field: $kind,)*
        }

        describe!($name => Declaration::of_struct(
            written!($(#[$($outer)*])* $name),
            &[$(written!($(#[$($inner)*])* $field: $kind)),*],
        ));
    };
    (
        $(#[$($outer:tt)*])*
        $vis:vis enum $name:ident {$(
            $(#[$($inner:tt)*])*
            $variant:ident $(($value:ty))? $({ $($field:ident: $kind:ty),* $(,)? })? $(= $number:literal)?,
        )*}
    ) => {
        $(#[$($outer)*])*
        $vis enum $name {
            $($(#[$($inner)*])* $variant $(($value))? $({ $($field: $kind),* })? $(= $number)?,)*
        }

        describe!($name => Declaration::of_enum(
            written!($(#[$($outer)*])* $name),
            &[$((
                written!($(#[$($inner)*])* $variant),
                &[$(written!(_value: $value))? $($(written!($field: $kind)),*)?],
            )),*],
        ));
    };
}

// Last, since it uses the macros.
#[cfg(feature = "schema")]
mod values;
