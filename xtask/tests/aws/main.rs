//! The AWS deployment, under emulation. The ignored tests need what `cargo xtask test` installs and builds.
#![cfg(target_os = "linux")]

mod dynamodb;
mod lambda;
mod process;
mod site;
mod smoke;
mod templates;
