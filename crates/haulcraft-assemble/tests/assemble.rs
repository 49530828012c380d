//! What lands in a game's folder. `.ci/bindings` runs the guides from such folders.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

/// Any file stands in for the library. Gives the error, if there is one.
fn assemble(host: &str, game: &Path, target: &str) -> Result<(), String> {
    let mut command = Command::new(env!("CARGO_BIN_EXE_haulcraft-assemble"));
    command.arg(host).arg(game).args(["--target", target, "--library", "Cargo.toml"]);
    let output = command.output().unwrap();
    if output.status.success() { Ok(()) } else { Err(String::from_utf8(output.stderr).unwrap()) }
}

fn everything_under(folder: &Path) -> Vec<PathBuf> {
    let mut all = Vec::new();
    for entry in fs::read_dir(folder).unwrap() {
        let path = entry.unwrap().path();
        if path.is_dir() {
            all.extend(everything_under(&path));
        }
        all.push(path);
    }
    all
}

#[test]
fn a_unity_package_gathers_its_targets_and_gives_every_asset_a_guid_of_its_own() {
    let game = tempfile::tempdir().unwrap();
    let package = game.path().join("Packages/com.haulcraft.economy");
    for (target, library, setting) in [
        ("x86_64-pc-windows-msvc", "win-x64/haulcraft_ffi.dll", "Standalone: Win64"),
        ("x86_64-unknown-linux-gnu", "linux-x64/libhaulcraft_ffi.so", "OS: Linux"),
        ("aarch64-apple-darwin", "osx-arm64/libhaulcraft_ffi.dylib", "CPU: ARM64"),
        ("aarch64-linux-android", "android-arm64/libhaulcraft_ffi.so", "Android: Android"),
        ("aarch64-apple-ios", "ios-arm64/libhaulcraft_ffi.a", "iPhone: iOS"),
    ] {
        assemble("unity", game.path(), target).unwrap();
        let meta = fs::read_to_string(package.join(format!("Plugins/{library}.meta"))).unwrap();
        assert!(meta.contains(setting), "{meta}");
    }

    let is_meta = |path: &PathBuf| path.extension().is_some_and(|ending| ending == "meta");
    let (metas, assets): (Vec<_>, Vec<_>) =
        everything_under(&package).into_iter().partition(is_meta);
    let guids = BTreeSet::from_iter(assets.iter().map(|asset| {
        let meta = fs::read_to_string(format!("{}.meta", asset.display())).unwrap();
        meta.lines().find(|line| line.starts_with("guid: ")).unwrap().to_owned()
    }));
    assert_eq!((guids.len(), metas.len()), (assets.len(), assets.len()));
    assert!(package.join("Plugins/win-x64/haulcraft_ffi.dll").is_file());
    assert!(package.join("Runtime/Economy.cs").is_file());
}

#[test]
fn the_library_has_its_targets_name_and_the_games_own_files_stay() {
    for (host, library) in [
        ("godot", "addons/haulcraft/native/win-x64/haulcraft_ffi.dll"),
        ("love", "haulcraft_ffi.dll"),
        ("c", "haulcraft/haulcraft_ffi.lib"),
    ] {
        let game = tempfile::tempdir().unwrap();
        fs::write(game.path().join("game.toml"), "mine").unwrap();
        for _ in 0..2 {
            assemble(host, game.path(), "x86_64-pc-windows-msvc").unwrap();
        }
        assert_eq!(fs::read(game.path().join(library)).unwrap(), fs::read("Cargo.toml").unwrap());
        assert_eq!(fs::read_to_string(game.path().join("game.toml")).unwrap(), "mine");
    }
}

#[test]
fn a_target_that_a_host_lacks_is_refused_before_anything_is_written() {
    let game = tempfile::tempdir().unwrap();
    for (host, target, cause) in [
        ("love", "aarch64-apple-ios", "no package for that host on ios-arm64"),
        ("unity", "aarch64-unknown-linux-gnu", "no package for that host on linux-arm64"),
        ("godot", "wasm32-unknown-unknown", "is no x86_64 or aarch64 target"),
        ("c", "", "is no x86_64 or aarch64 target"),
    ] {
        let error = assemble(host, game.path(), target).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
    assert_eq!(everything_under(game.path()).len(), 0);
}
