//! Uses the public Rust items of release 0.1.0 as an outside program would.
//!
//! A change that needs an edit here breaks someone's program. Struct literals, patterns without `..` and matches
//! without a catch-all arm are deliberate: they stop compiling when an exhaustive type gains a member.

mod api;
mod engine;
mod enums;
mod exhaustive_structs;
mod functions;
mod open_structs;
mod service;
mod traits;
