//! Deploys to AWS with the SAM and AWS command lines.

mod cloud;
pub mod deploy;
pub mod destroy;
pub mod functions;
mod parameters;
mod probe;
mod stack;
mod stacks;
pub mod template;
pub mod upload;

pub use self::cloud::{Cloud, LOCAL_ACCOUNT, Machine, ThisMachine};
pub use self::stack::Stack;
pub use self::stacks::{BUDGET_REGION, Stacks};
