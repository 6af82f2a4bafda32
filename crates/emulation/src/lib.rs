//! Real server processes on loopback. Each stops when it is dropped.
#![cfg(unix)]

mod database;
mod function;
mod server;

pub use database::{CACHE_TABLE, Database, TABLE};
pub use function::{Function, event, posting};
pub use server::{Server, free_address};

/// Lets a server read loopback sites.
pub const ALLOW_PRIVATE: [(&str, &str); 2] = [("APP_ENV", "test"), ("ALLOW_PRIVATE_ADDRESSES", "true")];
