//! Puts Haulcraft's native library and a binding into a game's folder.

mod folder;
mod library;
mod platform;
mod unity;

use std::path::{Path, PathBuf};
use std::process::ExitCode;

use clap::{Parser, ValueEnum};

use self::folder::Folder;
use self::platform::{Platform, System};

type Result<T = ()> = std::result::Result<T, String>;

const CSHARP: &str = "bindings/csharp/com.haulcraft.economy";

/// Builds Haulcraft's native library, and puts it with a binding into a game's folder.
///
/// It replaces its own files and deletes nothing, so run it once for each target.
#[derive(Parser)]
struct Arguments {
    /// What the game is made with
    host: Host,
    /// The game's folder, which is made if it is not there
    folder: PathBuf,
    /// A Rust target, such as x86_64-pc-windows-msvc [default: this computer]
    #[arg(long)]
    target: Option<String>,
    /// The Cargo profile to build with
    #[arg(long, default_value = "release")]
    profile: String,
    /// A library that is already built for the target, in place of building one
    #[arg(long, value_name = "FILE", conflicts_with = "profile")]
    library: Option<PathBuf>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Host {
    /// A package in Packages/com.haulcraft.economy
    Unity,
    /// A project in addons/haulcraft, for Godot 4 or any .NET program
    #[value(alias = "dotnet")]
    Godot,
    /// The module and the library, for LÖVE or plain LuaJIT
    #[value(alias = "lua")]
    Love,
    /// The header and the static library, in haulcraft
    C,
}

/// A path from the root of the repository.
fn source(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

/// Gives what is left for the user to do.
fn assemble(arguments: &Arguments) -> Result<&'static str> {
    let Arguments { host, folder, target, profile, library } = arguments;
    let platform = Platform::of(&target.clone().map_or_else(library::own_target, Ok)?)?;
    let is_served = match host {
        Host::Unity => unity::serves(platform),
        Host::Godot | Host::Love => platform.is_desktop(),
        Host::C => true,
    };
    if !is_served {
        return Err(format!("there is no package for that host on {platform}"));
    }

    let is_static = *host == Host::C || platform.system == System::Ios;
    let name = if is_static { platform.static_library() } else { platform.shared_library() };
    let library = match library {
        Some(given) if given.is_file() => given.clone(),
        Some(given) => return Err(format!("{} is not a file", given.display())),
        None => library::build(target.as_deref(), profile, name)?,
    };

    let game = Folder::new(folder);
    match host {
        Host::Unity => {
            unity::assemble(
                &game.join("Packages/com.haulcraft.economy"),
                platform,
                &library,
                name,
            )?;
            Ok("Unity finds the package when it next opens the project.")
        }
        Host::Godot => {
            let addon = game.join("addons/haulcraft");
            addon.copy_all(&source(CSHARP).join("Runtime"), |file| file.ends_with(".cs"))?;
            addon.copy_all(&source("crates/haulcraft-assemble/godot"), |_| true)?;
            addon.copy(&library, &format!("native/{}/{name}", platform.dotnet_name()))?;
            // Otherwise Godot would take each source for one of the game's scripts.
            addon.write(".gdignore", "")?;
            addon.add_licences()?;
            Ok("The game's .csproj needs: <Import Project=\"addons/haulcraft/Haulcraft.props\" />")
        }
        Host::Love => {
            let module = game.join("haulcraft");
            module.copy_all(&source("bindings/lua/haulcraft"), |file| file.ends_with(".lua"))?;
            module.add_licences()?;
            game.copy(&source("bindings/lua/haulcraft.lua"), "haulcraft.lua")?;
            game.copy(&library, name)?;
            Ok("Ship the library beside the .love file, and not inside it.")
        }
        Host::C => {
            let own = game.join("haulcraft");
            own.copy(&source("crates/haulcraft-ffi/include/haulcraft.h"), "haulcraft.h")?;
            own.copy(&library, name)?;
            own.add_licences()?;
            Ok("The header and the static library are in its folder `haulcraft`.")
        }
    }
}

fn main() -> ExitCode {
    let arguments = Arguments::parse();
    match assemble(&arguments) {
        Ok(next) => {
            eprintln!("Added Haulcraft to {}. {next}", arguments.folder.display());
            ExitCode::SUCCESS
        }
        Err(why) => {
            eprintln!("error: {why}");
            ExitCode::from(2)
        }
    }
}
