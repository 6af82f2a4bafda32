//! The plan for og:url and the canonical link.

use url::Url;
use urlmeta_extract::Declaration;
use urlmeta_model::address;

use super::planner::{Correction, Planner};
use super::{Name, Value};
use crate::canonical::is_same_address;
use crate::registry::page::{canonical_broken, canonical_elsewhere, local_address, staging_address};
use crate::registry::platform::TAG_MISSING;

const OG_URL: Name = Name::Meta("og:url");

impl<'a> Planner<'a> {
    pub(super) fn own_addresses(&mut self) {
        let link = self.taken(Name::Canonical);
        match self.taken(OG_URL) {
            Some(old) => self.mend(OG_URL, old, self.address_correction(OG_URL, old)),
            None if self.is_read("og:url") => {
                let sound_link = link.filter(|link| self.flaw(Name::Canonical, &link.tag.value).is_none());
                let value = match sound_link.and_then(|link| self.declarations.address(&link.tag.value)) {
                    Some(url) if self.hints.own_address.is_none() => Value::Sure(url.into()),
                    _ => self.own_address(),
                };
                self.add(OG_URL, value, Some(&TAG_MISSING));
            }
            None => {}
        }
        let Some(link) = link else { return };
        if let Some(correction) = self.address_correction(Name::Canonical, link) {
            self.mend(Name::Canonical, link, Some(correction));
        } else if self.hints.own_address.is_some()
            && link.tag.in_head
            && address::is_relative(&link.tag.value)
            && let Some(url) = self.declarations.address(&link.tag.value)
        {
            // Search engines resolve it, but advise against it.
            self.changes.push(self.in_place_of(Name::Canonical, &[link], Value::Sure(url.into()), None));
        }
    }

    fn address_correction(&self, name: Name, old: Declaration<'_>) -> Option<Correction> {
        let written = &old.tag.value;
        let resolved = self.declarations.address(written);
        if let Some(flaw) = self.flaw(name, written) {
            let value = match flaw.rule {
                // A canonical link may name another page, or a PDF, as the original.
                rule if *rule == canonical_elsewhere::RULE && name == Name::Canonical => return None,
                rule if *rule == local_address::RULE => self.own_address(),
                // The address may be right, and the page behind it at fault.
                rule if [&canonical_broken::RULE, &canonical_elsewhere::RULE, &staging_address::RULE]
                    .contains(&rule) =>
                {
                    self.guessed_address()
                }
                _ => Value::Unknown,
            };
            return Some((value, flaw.rule));
        }
        let is_relative = address::is_relative(written);
        let is_sound = if is_relative { name == Name::Canonical } else { resolved.is_some() };
        if is_sound {
            return None;
        }
        let is_own = |url: &Url| is_same_address(url.as_str(), &self.page.final_url);
        let value = resolved.filter(is_own).map_or_else(|| self.own_address(), |url| Value::Sure(url.into()));
        Some((value, &canonical_broken::RULE))
    }

    fn own_address(&self) -> Value {
        self.hints.own_address.clone().map_or_else(|| self.guessed_address(), Value::Sure)
    }

    /// The address that was requested may be a preview's, or have a visitor's query.
    fn guessed_address(&self) -> Value {
        let requested = &self.page.final_url;
        if requested.starts_with("http") { Value::Guess(requested.clone()) } else { Value::Unknown }
    }
}
