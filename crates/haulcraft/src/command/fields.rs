//! Declares the struct behind one verb or query.

/// Declares a struct with public fields, `new` for the required ones and a builder method for each
/// of the `optional` ones. An argument is `impl Into<Field>`, unless `= Type` names another.
/// `-> Type` after its name says what a query answers, or what a verb's outcome has as its value.
macro_rules! fields {
    (
        $(#[doc = $doc:literal])*
        $name:ident $(-> $gives:ty)? {
            $(
                $(#[doc = $needed_doc:literal])* $(#[serde($default:ident)])?
                $needed:ident: $kind:ty $(= $argument:ty)?,
            )*
        }
        $(optional {
            $($(#[doc = $field_doc:literal])* $field:ident: $stored:ty $(= $given:ty)?,)*
        })?
    ) => {
        $(#[doc = $doc])*
        #[derive(Clone, Debug, PartialEq)]
        #[non_exhaustive]
        #[must_use]
        pub struct $name {
            $($(#[doc = $needed_doc])* pub $needed: $kind,)*
            $($(
                $(#[doc = $field_doc])*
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
                $(#[doc = $field_doc])*
                pub fn $field(mut self, $field: argument!($stored $(, $given)?)) -> Self {
                    self.$field = Some(Into::into($field));
                    self
                }
            )*)?
        }

        $crate::base::record::serde_by_fields! {
            $name { $($needed $(= $default)?),* } optional { $($($field),*)? }
        }

        $(impl $crate::command::Gives for $name {
            type Output = $gives;
        })?

        describe!($name => Declaration::record(
            written!($(#[doc = $doc])* $name),
            &[$(written!($(#[doc = $needed_doc])* $(#[serde($default)])? $needed: $kind)),*],
            &[$($(written!($(#[doc = $field_doc])* $field: $stored)),*)?],
        )$(.giving::<$gives>())?);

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
