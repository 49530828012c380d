/// Implements `Debug` through public getters, for a type that borrows a whole economy.
macro_rules! debug_by_getters {
    ($name:ident: $($getter:ident),*) => {
        impl std::fmt::Debug for $name<'_> {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.debug_struct(stringify!($name))
                    $(.field(stringify!($getter), &self.$getter()))*
                    .finish_non_exhaustive()
            }
        }
    };
}
pub(crate) use debug_by_getters;
