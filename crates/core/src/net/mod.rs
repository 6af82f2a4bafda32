//! Every outbound request: vetted, pinned to the vetted address, and bounded in size.

mod body;
mod classify;
mod client;
mod dns;
mod fault;
mod guard;
mod image;
mod page;
mod refusal;
mod slots;
mod svg;
mod tls;
mod visit;

#[cfg(test)]
mod tests;

pub(crate) use client::Network;
pub(crate) use dns::Resolver;
pub(crate) use guard::Guard;
pub(crate) use image::{Probe, ProbeFault};
pub(crate) use page::Document;
pub(crate) use refusal::{has_challenge_header, is_challenge_script, is_challenge_title};
pub(crate) use slots::HostSlots;
pub(crate) use visit::Visit;
