//! What a Rust target means to the hosts.

use std::fmt;

use crate::Result;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum System {
    Windows,
    Linux,
    MacOs,
    Android,
    Ios,
}

#[derive(Clone, Copy)]
pub struct Platform {
    pub system: System,
    /// ARM64, or else x86-64.
    pub is_arm: bool,
    is_msvc: bool,
}

impl Platform {
    pub fn of(target: &str) -> Result<Self> {
        let unknown = || {
            format!(
                "{target:?} is no x86_64 or aarch64 target for Windows, Linux, macOS, Android or iOS"
            )
        };
        let words = Vec::from_iter(target.split('-'));
        let is_arm = match words[0] {
            "x86_64" => false,
            "aarch64" => true,
            _ => return Err(unknown()),
        };
        let system = match words[1..] {
            [_, "windows", _] => System::Windows,
            ["linux", "android"] => System::Android,
            [_, "linux", _] => System::Linux,
            ["apple", "darwin"] => System::MacOs,
            ["apple", "ios"] if is_arm => System::Ios,
            _ => return Err(unknown()),
        };
        Ok(Self { system, is_arm, is_msvc: target.ends_with("-msvc") })
    }

    pub fn is_desktop(self) -> bool {
        matches!(self.system, System::Windows | System::Linux | System::MacOs)
    }

    pub fn shared_library(self) -> &'static str {
        match self.system {
            System::Windows => "haulcraft_ffi.dll",
            System::MacOs | System::Ios => "libhaulcraft_ffi.dylib",
            System::Linux | System::Android => "libhaulcraft_ffi.so",
        }
    }

    pub fn static_library(self) -> &'static str {
        if self.is_msvc { "haulcraft_ffi.lib" } else { "libhaulcraft_ffi.a" }
    }

    /// Its runtime identifier, such as `win-x64`.
    pub fn dotnet_name(self) -> String {
        let system = match self.system {
            System::Windows => "win",
            System::Linux => "linux",
            System::MacOs => "osx",
            System::Android => "android",
            System::Ios => "ios",
        };
        format!("{system}-{}", if self.is_arm { "arm64" } else { "x64" })
    }
}

impl fmt::Display for Platform {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str(&self.dotnet_name())
    }
}
