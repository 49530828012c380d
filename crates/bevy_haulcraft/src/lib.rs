//! [Haulcraft](haulcraft) in a Bevy app.
//!
//! Add a [`HaulcraftPlugin`], give entities a [`Haul`] of an actor, a container, a bench, a
//! pickup or a robot, act through the [`Haulcraft`] resource, and read
//! [`EconomyEvent`]s and [`Cue`]s. Every rule is the library's: this crate only keeps entities and
//! the economy in step.

#![forbid(unsafe_code)]
#![warn(missing_debug_implementations)]

mod asset;
mod component;
mod link;
mod mended;
mod message;
mod mirror;
mod place;
mod plugin;
mod reflect;
mod resource;
mod stash;
mod sync;

pub use asset::{ContentAsset, ContentHandle};
pub use component::{Definition, Haul, Linked};
pub use haulcraft;
pub use message::{ContentApplied, Cue, EconomyEvent, Refused};
pub use place::Axes;
pub use plugin::{HaulcraftPlugin, HaulcraftSystems};
pub use resource::{Haulcraft, content_ready};
pub use stash::StationStash;

/// What most games use, from this crate and from the library.
pub mod prelude {
    pub use haulcraft::prelude::*;

    pub use crate::{
        Axes, ContentApplied, Cue, EconomyEvent, Haul, Haulcraft, HaulcraftPlugin,
        HaulcraftSystems, Linked, Refused, StationStash, content_ready,
    };
}

// The guide is this crate's readme, whose path Cargo rewrites in the package.
#[cfg(doctest)]
#[doc = include_str!(concat!("../", env!("CARGO_PKG_README")))]
struct Guide;
