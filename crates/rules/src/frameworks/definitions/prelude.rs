//! What every definition uses.

pub(super) use crate::frameworks::spec::Fault::*;
pub(super) use crate::frameworks::spec::Sign::*;
pub(super) use crate::frameworks::spec::Syntax::*;
pub(super) use crate::frameworks::spec::{Fault, Framework, Guide, Paste};

/// What one guide mends where the owner writes every tag by hand.
pub(super) const FAULTS_OF_TAGS: &[Fault] =
    &[RelativeImage, NoImage, NoImageSize, NoTags, MissingTag, InheritedTitle, InheritedAddress, Locale, StarterText];

// The tags that a line writes.
pub(super) const ALWAYS: &[&str] = &[];
pub(super) const TITLE: &[&str] = &["og:title"];
pub(super) const DESCRIPTION: &[&str] = &["og:description", "description"];
pub(super) const OG_DESCRIPTION: &[&str] = &["og:description"];
pub(super) const META_DESCRIPTION: &[&str] = &["description"];
pub(super) const URL: &[&str] = &["og:url"];
pub(super) const IMAGE: &[&str] = &["og:image"];
pub(super) const ADDRESSES: &[&str] = &["og:url", "og:image"];
pub(super) const SIZE: &[&str] = &["og:image:width"];
pub(super) const CARD: &[&str] = &["twitter:card"];
pub(super) const LOCALE: &[&str] = &["og:locale"];
