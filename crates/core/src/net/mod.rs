//! Every outbound request: vetted, pinned to the vetted address, and bounded in size.

mod allowance;
mod body;
mod classify;
mod client;
mod dns;
mod fault;
mod folder;
mod guard;
mod halt;
mod image;
mod oembed;
mod once;
mod page;
mod patience;
mod probe;
mod refusal;
mod robots;
mod slots;
mod tls;
mod visit;

#[cfg(test)]
mod tests;

pub(crate) use allowance::Allowance;
pub(crate) use client::Network;
pub(crate) use dns::Resolver;
pub(crate) use folder::Folder;
pub(crate) use guard::Guard;
pub(crate) use halt::{Closure, Halt};
pub(crate) use once::OnceMap;
pub(crate) use page::Document;
pub(crate) use patience::Pauses;
pub(crate) use probe::{Probe, ProbeFault};
pub(crate) use refusal::has_challenge_header;
pub(crate) use robots::RobotsFiles;
pub(crate) use slots::HostSlots;
pub(crate) use visit::{Agent, Visit, is_attachment, media_type};
