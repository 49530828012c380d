//! The Unity package, whose every file and folder needs a `.meta` beside it.

use std::path::Path;

use xxhash_rust::xxh3::xxh3_128;

use crate::folder::{Folder, LICENCES};
use crate::platform::{Platform, System};
use crate::{CSHARP, Result, source};

const PLAIN: &str = "DefaultImporter:\n  externalObjects: {}\n";

/// Unity 2021, which the package is for, has no player for these two on ARM.
pub fn serves(platform: Platform) -> bool {
    !(platform.is_arm && matches!(platform.system, System::Windows | System::Linux))
}

pub fn assemble(package: &Folder, platform: Platform, library: &Path, name: &str) -> Result {
    package.copy_all(&source(CSHARP), |_| true)?;
    package.join("Runtime").copy_all(&source(CSHARP).join("Runtime"), |_| true)?;
    package.add_licences()?;
    for licence in LICENCES {
        write_meta(package, licence, PLAIN)?;
    }

    let folder = format!("Plugins/{}", platform.dotnet_name());
    for path in ["Plugins", &folder] {
        write_meta(package, path, &format!("folderAsset: yes\n{PLAIN}"))?;
    }
    let path = format!("{folder}/{name}");
    package.copy(library, &path)?;
    write_meta(package, &path, &import_settings(platform))
}

/// The GUID comes from the path, so that assembling again changes nothing in version control.
fn write_meta(package: &Folder, path: &str, importer: &str) -> Result {
    let guid = xxh3_128(format!("com.haulcraft.economy/{path}").as_bytes());
    let meta = format!("fileFormatVersion: 2\nguid: {guid:032x}\n{importer}");
    package.write(&format!("{path}.meta"), meta)
}

/// Switches the library on for one player, and for the editor on that system. All else is off.
fn import_settings(platform: Platform) -> String {
    let (player, editor) = match platform.system {
        System::Windows => ("Standalone: Win64", Some("Windows")),
        System::Linux => ("Standalone: Linux64", Some("Linux")),
        System::MacOs => ("Standalone: OSXUniversal", Some("OSX")),
        System::Android => ("Android: Android", None),
        System::Ios => ("iPhone: iOS", None),
    };
    let cpu = match (platform.is_arm, platform.system) {
        (true, _) => "ARM64",
        (false, System::Android) => "X86_64",
        (false, _) => "x86_64",
    };
    let (in_editor, os) = (u8::from(editor.is_some()), editor.unwrap_or("AnyOS"));
    format!(
        "\
PluginImporter:
  externalObjects: {{}}
  serializedVersion: 2
  isPreloaded: 0
  isOverridable: 0
  platformData:
  - first:
      Any:
    second:
      enabled: 0
      settings: {{}}
  - first:
      Editor: Editor
    second:
      enabled: {in_editor}
      settings:
        CPU: {cpu}
        DefaultValueInitialized: true
        OS: {os}
  - first:
      {player}
    second:
      enabled: 1
      settings:
        CPU: {cpu}
"
    )
}
