//! What urlmeta knows about the tools that sites are built with: how each shows itself, and where a change is made in it.

mod definitions;
mod project;
mod recognition;
pub mod spec;

pub use definitions::ALL;
pub use project::Project;
pub use spec::Framework;
