//! The AWS deployment, under emulation. The ignored tests need what `cargo xtask test` installs and builds.
#![cfg(target_os = "linux")]

mod deploy;
mod dynamodb;
mod lambda;

mod site;
mod smoke;
mod templates;
mod unfurl;
