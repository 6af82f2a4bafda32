//! What npm and pip call the machine that a binary is for.

use std::env::consts::{ARCH, OS};

use anyhow::{Context, Result, bail};

const GLIBC_VERSION_START: &[u8] = b"\0GLIBC_2.";
/// What Rust's own library needs.
const OLDEST_GLIBC: u32 = 17;

pub(super) struct PlatformTags {
    /// Node's `process.platform` and `process.arch`.
    pub node: &'static str,
    /// A wheel's platform tag.
    pub wheel: String,
}

impl PlatformTags {
    /// `binary` is one for this machine.
    pub fn for_binary(binary: &[u8]) -> Result<Self> {
        let linux = || glibc_needed(binary).map(|minor| format!("manylinux_2_{minor}_{ARCH}"));
        let (node, wheel) = match (OS, ARCH) {
            ("linux", "x86_64") => ("linux-x64", linux()?),
            ("linux", "aarch64") => ("linux-arm64", linux()?),
            // The oldest systems that Rust builds for by default.
            ("macos", "x86_64") => ("darwin-x64", "macosx_10_12_x86_64".to_owned()),
            ("macos", "aarch64") => ("darwin-arm64", "macosx_11_0_arm64".to_owned()),
            ("windows", "x86_64") => ("win32-x64", "win_amd64".to_owned()),
            _ => bail!("there are no packages for {OS} on {ARCH}"),
        };
        Ok(Self { node, wheel })
    }
}

/// The minor number of the newest symbol version that the binary names. pip then refuses it on an older system.
fn glibc_needed(binary: &[u8]) -> Result<u32> {
    let minor_at = |start: usize| {
        let rest = &binary[start + GLIBC_VERSION_START.len()..];
        let digits = rest.iter().take_while(|byte| byte.is_ascii_digit()).count();
        String::from_utf8_lossy(&rest[..digits]).parse::<u32>().ok()
    };
    let newest = memchr::memmem::find_iter(binary, GLIBC_VERSION_START).filter_map(minor_at).max();
    Ok(newest.context("the binary is not linked to glibc, which the Linux packages are for")?.max(OLDEST_GLIBC))
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_newest_version_counts() {
        assert_eq!(super::glibc_needed(b"\0GLIBC_2.2.5\0GLIBC_2.34\0GLIBC_2.9\0").unwrap(), 34);
        assert!(super::glibc_needed(b"\0musl\0").is_err());
    }
}
