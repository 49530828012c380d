//! Other games' recipes as Haulcraft content.
//!
//! Each importer gives an [`Import`]: a content file, and a [`Report`] of all that the file does not carry.
//!
//! ```no_run
//! use haulcraft_import::{Minecraft, factoriolab};
//!
//! let import = Minecraft::new().pack("client.jar").pack("my_pack").items("items.json").import()?;
//! std::fs::write("minecraft.toml", import.to_toml())?;
//! eprintln!("{}", import.report());
//!
//! std::fs::write("factorio.json", factoriolab("data.json")?.to_json())?;
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

#![forbid(unsafe_code)]

mod book;
mod error;
mod factoriolab;
mod minecraft;
mod render;
mod report;
mod text;

pub use book::Import;
pub use error::Error;
pub use factoriolab::factoriolab;
pub use minecraft::Minecraft;
pub use report::{Finding, Report};
