//! Declares what a query answers.

use serde::Serialize;
use serde_json::Map;

use super::Json;

/// Declares a table of an answer: the type and the doc of each key, with how it is found. `of`
/// makes one from the arguments in brackets. It begins with the keys of another answer after `..`,
/// and leaves out those of the `optional` ones that are none.
macro_rules! answer {
    (
        $(#[doc = $doc:literal])*
        $name:ident($($argument:ident: $given:ty),*) {
            $(..$base:ty = $inherited:expr,)?
            $($(#[doc = $field_doc:literal])* $field:ident: $kind:ty = $value:expr,)*
        }
        $(optional {
            $($(#[doc = $optional_doc:literal])* $optional:ident: $some:ty = $maybe:expr,)*
        })?
    ) => {
        $(#[doc = $doc])*
        #[derive(serde::Serialize)]
        #[serde(transparent)]
        pub(crate) struct $name(pub $crate::command::answer::Keys);

        impl $name {
            pub(crate) fn of($($argument: $given),*) -> Self {
                let mut keys = $crate::command::answer::Keys::default();
                $(keys.0.extend(<$base>::from($inherited).0.0);)?
                $(keys.put::<$kind>(stringify!($field), &$value);)*
                $($(if let Some(value) = $maybe {
                    keys.put::<$some>(stringify!($optional), &value);
                })*)?
                Self(keys)
            }
        }

        impl From<$name> for $crate::command::Json {
            fn from(answer: $name) -> Self {
                Self::Object(answer.0.0)
            }
        }

        describe!($name => Declaration::record(
            written!($(#[doc = $doc])* $name),
            &[$(written!($(#[doc = $field_doc])* $field: $kind)),*],
            &[$($(written!($(#[doc = $optional_doc])* $optional: $some)),*)?],
        )$(.extending::<$base>())?);
    };
}

/// The keys of an answer, with their values.
#[derive(Default, Serialize)]
#[serde(transparent)]
pub(crate) struct Keys(pub Map<String, Json>);

impl Keys {
    pub fn put<T: Serialize>(&mut self, key: &str, value: &T) {
        self.insert(key, serde_json::json!(value));
    }

    /// Apart from `put`, so that it is not compiled again for each type.
    #[inline(never)]
    fn insert(&mut self, key: &str, value: Json) {
        self.0.insert(key.into(), value);
    }
}

/// An answer that is a table of values by name.
#[derive(Serialize)]
#[serde(transparent, bound = "")]
pub(crate) struct ByName<T>(Keys, std::marker::PhantomData<T>);

impl<N: ToString, T: Serialize> FromIterator<(N, T)> for ByName<T> {
    fn from_iter<I: IntoIterator<Item = (N, T)>>(entries: I) -> Self {
        let mut keys = Keys::default();
        for (name, value) in entries {
            keys.put(&name.to_string(), &value);
        }
        Self(keys, std::marker::PhantomData)
    }
}

impl<T> From<ByName<T>> for Json {
    fn from(table: ByName<T>) -> Self {
        Self::Object(table.0.0)
    }
}

#[cfg(feature = "schema")]
const _: () = {
    use crate::base::description::{Describe, Type};

    impl<T: Describe> Describe for ByName<T> {
        const TYPE: Type = Type::Table(&T::TYPE);
    }
};
