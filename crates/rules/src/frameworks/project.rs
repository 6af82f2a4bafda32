//! What one page shows of the project that built it: the framework, and the values that belong in its settings.

use url::{Position, Url};
use urlmeta_model::{Element, Source, address};

use super::recognition::{path_before_assets, recognise};
use super::spec::Framework;
use crate::claims::claims;
use crate::document::Document;
use crate::evidence::Evidence;
use crate::signs::hosts::{is_temporary, is_unpublished, leftover};
use crate::signs::locales::corrected;

pub struct Project {
    pub framework: Option<&'static Framework>,
    /// The page's own address.
    pub page: Url,
    /// Where the site is published. `None` for a copy under development that does not say.
    pub(crate) origin: Option<String>,
    /// The path that the site lives under, without a last slash.
    pub(crate) base: String,
    pub(crate) image: Option<SharedImage>,
    /// Those of the page itself, and not of its preview tags.
    pub(crate) title: String,
    pub(crate) description: String,
    /// Its og:locale, as that should be written.
    pub(crate) locale: Option<String>,
    pub(crate) has_preview_tags: bool,
    pub(crate) has_tags_after_head: bool,
}

pub(crate) struct SharedImage {
    /// From the site's root, or in full for one that is elsewhere.
    pub address: String,
    pub size: Option<(u32, u32)>,
}

impl Project {
    pub(crate) fn new(document: &Document, evidence: &Evidence) -> Self {
        let content = &document.content;
        let page = &content.url;
        let framework = recognise(content);
        let claimed = claims(document).into_iter().find_map(|claim| claim.url.ok());
        let base = framework.and_then(|framework| path_before_assets(content, framework));
        let base = base.or_else(|| path_left_out(page, claimed.as_ref()?)).unwrap_or_default();
        let declarations = content.declarations();
        let title = declarations.elements(Element::Title).next();
        let description = declarations.metas("description").next();
        let is_declared = matches!(content.sources.image, Some(Source::Og | Source::Twitter));
        let image = address::resolve(Some(page), &content.metadata.image).filter(|_| is_declared).map(|image| {
            let probe = evidence.image(image.as_str()).map(|check| &check.probe);
            SharedImage {
                address: from_root(&image, page, claimed.as_ref(), base),
                size: probe.and_then(|probe| probe.width.zip(probe.height)),
            }
        });
        Self {
            framework,
            page: page.clone(),
            origin: public_origin(page, claimed.as_ref()),
            base: base.to_owned(),
            image,
            title: title.map(|title| title.tag.value.clone()).unwrap_or_default(),
            description: description.map(|meta| meta.tag.value.clone()).unwrap_or_default(),
            locale: corrected(&content.metadata.locale),
            has_preview_tags: content.observations.has_preview_tags,
            has_tags_after_head: declarations.metas("og:title").any(|meta| !meta.tag.in_head),
        }
    }
}

fn public_origin(page: &Url, claimed: Option<&Url>) -> Option<String> {
    let is_published = |url: &&Url| !is_unpublished(url) && leftover(url, page).is_none();
    let named = claimed.filter(|_| is_unpublished(page)).filter(is_published);
    named.or(Some(page).filter(|page| !is_temporary(page))).map(|url| url.origin().ascii_serialization())
}

/// A build that does not know its address writes each page's path from the site's root, on some other host.
fn path_left_out<'a>(page: &'a Url, claimed: &Url) -> Option<&'a str> {
    let is_telling = claimed.path() != "/" && !address::is_same_site(page, claimed);
    page.path().strip_suffix(claimed.path()).filter(|_| is_telling)
}

fn from_root(image: &Url, page: &Url, claimed: Option<&Url>, base: &str) -> String {
    let path = &image[Position::BeforePath..Position::AfterQuery];
    let under_base = path.strip_prefix(base).filter(|rest| rest.starts_with('/'));
    let is_on_site = image.origin() == page.origin() || claimed.is_some_and(|own| own.origin() == image.origin());
    let is_left_over = leftover(image, page).is_some();
    match under_base {
        _ if path.starts_with("//") => image.to_string(),
        Some(rest) if is_on_site || is_left_over => rest.to_owned(),
        None if is_left_over => path.to_owned(),
        _ => image.to_string(),
    }
}
