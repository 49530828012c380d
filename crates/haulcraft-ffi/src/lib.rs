//! Haulcraft as a C library. `include/haulcraft.h` is generated from this crate, and its opening
//! comment is the safety contract of every function here.
//!
//! Everything is reachable as JSON through [`hc_execute`] and [`hc_query`]. What a game does each
//! frame has typed calls, which fill the caller's buffers.

#![allow(unsafe_code, reason = "this crate is the boundary")]
#![allow(non_camel_case_types, reason = "types are named as C sees them")]
#![allow(clippy::missing_safety_doc, reason = "the header states one contract for all")]

mod argument;
mod call;
mod content;
mod craft;
mod economy;
mod effect;
mod event;
mod export;
mod frame;
mod handle;
mod recording;
mod replica;
mod saves;
mod seam;
mod status;
mod text;

use std::ffi::c_char;

pub use self::call::*;
pub use self::content::*;
pub use self::craft::*;
pub use self::economy::*;
pub use self::effect::*;
pub use self::event::*;
pub use self::export::*;
pub use self::frame::*;
pub use self::recording::*;
pub use self::replica::*;
pub use self::saves::*;
pub use self::seam::*;
pub use self::status::*;
pub use self::text::hc_text;

/// Goes up whenever this header gains something. Nothing in it is ever changed or removed.
pub const HC_ABI_VERSION: u32 = 2;

/// The HC_ABI_VERSION that the library was built with. It must be at least the header's.
#[unsafe(no_mangle)]
pub extern "C" fn hc_abi_version() -> u32 {
    HC_ABI_VERSION
}

/// The library's version, such as "0.1.0".
#[unsafe(no_mangle)]
pub extern "C" fn hc_version() -> *const c_char {
    concat!(env!("CARGO_PKG_VERSION"), "\0").as_ptr().cast()
}
