//! Declares the struct behind one verb or query.

/// Declares a struct with public fields, `new` for the required ones and a builder method for each
/// of the `optional` ones. An argument is `impl Into<Field>`, unless `= Type` names another.
macro_rules! fields {
    (
        $(#[$doc:meta])*
        $name:ident {
            $(
                $(#[doc = $needed_doc:literal])* $(#[serde($default:ident)])?
                $needed:ident: $kind:ty $(= $argument:ty)?,
            )*
        }
        $(optional {
            $($(#[$field_doc:meta])* $field:ident: $stored:ty $(= $given:ty)?,)*
        })?
    ) => {
        $(#[$doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #[must_use]
        pub struct $name {
            $($(#[doc = $needed_doc])* pub $needed: $kind,)*
            $($(
                $(#[$field_doc])*
                pub $field: Option<$stored>,
            )*)?
        }

        impl $name {
            /// With its required fields.
            #[allow(clippy::new_without_default, reason = "it may come to need arguments")]
            pub fn new($($needed: argument!($kind $(, $argument)?)),*) -> Self {
                Self { $($needed: Into::into($needed),)* $($($field: None,)*)? }
            }

            $($(
                $(#[$field_doc])*
                pub fn $field(mut self, $field: argument!($stored $(, $given)?)) -> Self {
                    self.$field = Some(Into::into($field));
                    self
                }
            )*)?
        }

        $crate::base::record::serde_by_fields! {
            $name { $($needed $(= $default)?),* } optional { $($($field),*)? }
        }

        #[allow(unused_variables, reason = "it may have no fields")]
        impl $crate::command::mention::Mentions for $name {
            fn mentions<'a>(
                &'a self,
                _: &'static str,
                found: &mut $crate::command::mention::Mentioned<'a>,
            ) {
                $(self.$needed.mentions(stringify!($needed), found);)*
                $($(self.$field.mentions(stringify!($field), found);)*)?
            }
        }
    };
}

macro_rules! argument {
    ($stored:ty) => { impl Into<$stored> };
    ($stored:ty, $given:ty) => { $given };
}
