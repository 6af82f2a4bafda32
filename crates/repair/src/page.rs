//! Repairs one page: plan, rewrite and inspect again, until nothing more can be done.

use std::collections::BTreeSet;
use std::io;
use std::path::{Path, PathBuf};

use url::Url;
use urlmeta_extract::{Depth, Html, opening};
use urlmeta_model::{Impact, Level, PlatformChoice, Probe, Source as FieldSource, address};
use urlmeta_rules::Rule;
use urlmeta_rules::TagName;
use urlmeta_rules::claims::claims;
use urlmeta_rules::fix::{Change, Fix, Hints, ImageSwap, Value};
use urlmeta_rules::page_rules::{image_insecure, local_address, placeholder_address};
use urlmeta_rules::platforms::rules::TAG_MISSING;
use urlmeta_rules::platforms::{self, Platform, strictest};
use urlmeta_rules::{Analysis, Document, Leftover, leftover};

use crate::files::MAX_PAGE_BYTES;
use crate::inspection;
use crate::outcome::{Edit, ReasonToLeave};
use crate::rewrite::Source;
use crate::{Build, Copies, Role, files, twins};

/// A tag that is added can push another past a platform's limit, which takes a further round.
const MAX_ROUNDS: usize = 6;
/// The guesses that only repeat the page: its heading, its opening paragraph, and the type that its tags imply.
const SAFE_GUESSES: [TagName; 5] = [
    TagName::Title,
    TagName::Meta("og:title"),
    TagName::Meta("description"),
    TagName::Meta("og:description"),
    TagName::Meta("og:type"),
];

pub struct RepairSettings {
    /// Empty for the default ones.
    pub platforms: Vec<PlatformChoice>,
    pub default_image: Option<Probe>,
    pub writes: bool,
}

pub struct Repair<'a> {
    pub build: &'a Build,
    pub copies: &'a Copies,
    pub settings: &'a RepairSettings,
    pub url: &'a Url,
    pub path: &'a Path,
    /// The faults that are to stay on this page.
    pub ignored: Vec<&'static Rule>,
}

#[derive(Default)]
pub struct Repaired {
    /// As it is afterwards. `None` where it could not be read.
    pub page: Option<Analysis>,
    pub role: Role,
    pub edits: Vec<Edit>,
    /// How many of its compressed copies are written anew.
    pub twins: usize,
    /// A compressed copy that still shows another card.
    pub stale_twin: Option<PathBuf>,
    pub obstacle: Option<ReasonToLeave>,
}

impl Repair<'_> {
    pub fn run(&self) -> Repaired {
        let body = match self.read() {
            Ok(body) => body,
            Err(obstacle) => return Repaired { obstacle: Some(obstacle), ..Repaired::default() },
        };
        let before = self.inspect(&body);
        let role = self.role(&body, &before);
        let mut repaired = Repaired { role, ..Repaired::default() };
        let stale_twin = || twins::stale_twin(self.path, self.url, &body);
        let outcome = self.repair(&body, &before, role).and_then(|rewritten| match rewritten {
            Some((new_body, after, edits)) => {
                repaired.twins = self.write(&body, &new_body, &inspection::images(&after.document))?;
                repaired.edits = edits;
                Ok(Some(after))
            }
            None if stale_twin().is_some() => {
                repaired.twins = self.write(&body, &body, &[])?;
                Ok(None)
            }
            None => Ok(None),
        });
        match outcome {
            Ok(after) => Repaired { page: after.or(Some(before)), ..repaired },
            Err(obstacle) => {
                Repaired { page: Some(before), obstacle: Some(obstacle), stale_twin: stale_twin(), ..repaired }
            }
        }
    }

    /// What the page would become, or `None` if it would stay as it is. Nothing is read from its file, or written.
    pub fn rewritten(&self, body: &[u8]) -> Option<Vec<u8>> {
        let before = self.inspect(body);
        let role = self.role(body, &before);
        self.repair(body, &before, role).ok()?.map(|(body, ..)| body)
    }

    fn read(&self) -> Result<Vec<u8>, ReasonToLeave> {
        files::read(self.path, MAX_PAGE_BYTES).map_err(|error| match error.kind() {
            io::ErrorKind::FileTooLarge => ReasonToLeave::TooLarge,
            reason => ReasonToLeave::Unreadable(reason),
        })
    }

    fn role(&self, body: &[u8], seen: &Analysis) -> Role {
        self.build.shells.role(self.path, self.url, body, seen.document.content.observations.text_bytes)
    }

    /// Returns how many twins change. The images go first, so that no page ever names a file that is not there.
    fn write(&self, old: &[u8], new: &[u8], images: &[Url]) -> Result<usize, ReasonToLeave> {
        if files::is_through_link(self.path, &self.copies.folder.root) {
            return Err(ReasonToLeave::Link);
        }
        let update = self.build.prepare(self.path, old, new, images)?;
        let twins = update.twins();
        let unwritable = |error: io::Error| ReasonToLeave::Unwritable(error.kind());
        images.iter().try_for_each(|image| self.copies.put_to_use(image)).map_err(unwritable)?;
        self.build.write(update, self.settings.writes).map_err(unwritable)?;
        Ok(twins)
    }

    /// The result is one that a further round leaves alone, so a second run changes nothing.
    fn repair(&self, body: &[u8], before: &Analysis, role: Role) -> Result<Option<Rewritten>, ReasonToLeave> {
        let Some((mut body, mut edits)) = self.round(body, before, role)? else { return Ok(None) };
        for _ in 0..MAX_ROUNDS {
            let after = self.inspect(&body);
            if after.document.content.observations.encoding != before.document.content.observations.encoding {
                return Err(ReasonToLeave::Unsettled);
            }
            let Some((next, more)) = self.round(&body, &after, role)? else {
                let gains_an_error = !errors(&after).is_subset(&errors(before));
                return if gains_an_error { Err(ReasonToLeave::WouldWorsen) } else { Ok(Some((body, after, edits))) };
            };
            body = next;
            edits.extend(more);
        }
        Err(ReasonToLeave::Unsettled)
    }

    fn round(&self, body: &[u8], seen: &Analysis, role: Role) -> Result<Option<Round>, ReasonToLeave> {
        if !self.needs_repair(seen) {
            return Ok(None);
        }
        let content = &seen.document.content;
        let source = Source::new(body, &content.observations.encoding, &content.tags, self.is_xml())?;
        let hints = Hints { is_top_outside_head: !source.top.is_in_head, ..self.hints(body, seen) };
        let mut fix = Fix::plan(seen, &hints);
        fix.changes.retain(|change| suits(role, change.name));
        let (new_body, edits) = source.rewrite(&worth_making(&fix.changes));
        Ok((new_body != body).then_some((new_body, edits)))
    }

    fn needs_repair(&self, page: &Analysis) -> bool {
        let mut faults = page.diagnosis.diagnostics.iter();
        !page.is_redirect_stub()
            && faults.any(|fault| fault.impact() != Impact::Cosmetic && !self.ignored.contains(&fault.rule))
    }

    fn hints(&self, body: &[u8], seen: &Analysis) -> Hints {
        let page = &seen.document.content;
        let mut hints = Hints {
            ignored: self.ignored.clone(),
            default_image: self.settings.default_image.clone(),
            image_swaps: inspection::images(&seen.document)
                .iter()
                .filter_map(|image| self.image_swap(image, page))
                .collect(),
            own_address: Some(self.own_address(&seen.document)),
            ..Hints::default()
        };
        if page.sources.description.is_none() {
            let card = urlmeta_extract::read(self.html(body), Depth::Card);
            hints.opening = opening::paragraph(&card).unwrap_or_default();
        }
        hints
    }

    /// As the page spells it, such as without `.html`, or else as the site does.
    fn own_address(&self, page: &Document) -> String {
        let folder = &self.copies.folder;
        let addresses = claims(page).into_iter().filter_map(|claim| address::resolve(Some(self.url), claim.written));
        // An address on another host, such as a development server's, still shows the spelling.
        let mut on_site =
            addresses.map(|url| if url.origin() == folder.base.origin() { url } else { folder.at_path_of(&url) });
        let own = on_site.find(|url| folder.is_address_of(url, self.path));
        own.unwrap_or_else(|| self.build.address_of(self.url, self.path)).into()
    }

    fn image_swap(&self, image: &Url, page: &urlmeta_extract::Document) -> Option<ImageSwap> {
        let (url, wrong_address) = self.in_folder(image)?;
        let check = self.copies.check(&url);
        if check.probe.error.is_some() {
            return None;
        }
        let is_to_be_adopted = page.sources.image != Some(FieldSource::Og) && page.metadata.image == image.as_str();
        let is_unfit = is_to_be_adopted && !strictest::is_sound(&check.probe);
        let is_wanted = |rule: &&Rule| !self.ignored.contains(rule);
        let fault = strictest::why_dropped(&check.probe, &self.platforms()).or(is_unfit.then_some(&TAG_MISSING));
        let copy = |cause| Some((self.copies.fit_beside(&self.copies.folder.file_for(&url)?).ok()?, cause));
        let moved = || wrong_address.filter(is_wanted).map(|cause| (check.probe.clone(), cause));
        let (image_swap, cause) = fault.filter(is_wanted).and_then(copy).or_else(moved)?;
        Some(ImageSwap { replaces: image.to_string(), image: image_swap, cause })
    }

    /// The folder's own address for an image, and the fault of the one that the page gives, if that differs.
    fn in_folder(&self, image: &Url) -> Option<(Url, Option<&'static Rule>)> {
        let folder = &self.copies.folder;
        let mut url = folder.base.clone();
        url.set_path(image.path());
        url.set_query(image.query());
        if folder.holds(image) {
            let is_insecure = image.scheme() == "http" && url.scheme() == "https";
            return Some(if is_insecure { (url, Some(&image_insecure::RULE)) } else { (image.clone(), None) });
        }
        let rule = match leftover(image, self.url)? {
            Leftover::Local => &local_address::RULE,
            Leftover::Placeholder => &placeholder_address::RULE,
            Leftover::Staging => return None,
        };
        // A development server may have served the site from its root.
        if folder.file_for(&url).is_none() {
            url.set_path(&format!("{}{}", folder.base.path(), image.path().trim_start_matches('/')));
        }
        Some((url, Some(rule)))
    }

    fn inspect(&self, body: &[u8]) -> Analysis {
        inspection::inspect(self.html(body), self.copies, &self.settings.platforms)
    }

    fn platforms(&self) -> Vec<&'static Platform> {
        platforms::chosen(&self.settings.platforms)
    }

    fn html<'a>(&'a self, body: &'a [u8]) -> Html<'a> {
        Html { body, url: self.url, charset: None, is_xml: self.is_xml() }
    }

    fn is_xml(&self) -> bool {
        self.path.extension().is_some_and(|ending| ending.eq_ignore_ascii_case("xhtml"))
    }
}

/// A page's new bytes, and the edits that made them.
type Round = (Vec<u8>, Vec<Edit>);
/// A page's new bytes, what they show, and how they came about.
type Rewritten = (Vec<u8>, Analysis, Vec<Edit>);

/// Each rule that gives an error, with its subject.
fn errors(page: &Analysis) -> BTreeSet<(&'static Rule, String)> {
    let errors = page.diagnosis.diagnostics.iter().filter(|fault| fault.level == Level::Error);
    errors.map(|error| (error.rule, error.subject.to_string())).collect()
}

/// An address in a file that answers for many routes would make all of them one link.
fn suits(role: Role, name: TagName) -> bool {
    match name {
        TagName::Meta("og:url") | TagName::Canonical => role == Role::Page,
        // A shell's heading is a loading notice.
        TagName::Title => role != Role::Shell,
        TagName::Meta(_) => true,
    }
}

/// Those that invent nothing. A tag that no platform misses is added only along with one that some platform does.
fn worth_making(changes: &[Change]) -> Vec<&Change> {
    let is_known = |change: &&Change| match change.value {
        Value::Sure(_) | Value::Removed => true,
        Value::Guess(_) => SAFE_GUESSES.contains(&change.name),
        Value::Unknown => false,
    };
    let mut known: Vec<&Change> = changes.iter().filter(is_known).collect();
    if known.iter().all(|change| change.cause.is_none()) {
        return Vec::new();
    }
    let adds_tags = known.iter().any(|change| change.cause == Some(&TAG_MISSING));
    known.retain(|change| match change.name {
        _ if change.cause.is_some() => true,
        // It would be for an image that the page does not have.
        TagName::Meta("twitter:card") => false,
        _ => adds_tags || !change.replaces.is_empty(),
    });
    known
}
