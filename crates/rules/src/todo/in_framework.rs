//! Says where in the owner's framework a cause is mended, with the lines to paste there.

use std::sync::Arc;

use url::Url;
use urlmeta_model::text::{escape, excerpt, printable};

use super::causes::{ALL_TAGS, Cause, TWITTER_CARD};
use crate::diagnosis::Diagnosis;
use crate::frameworks::spec::{Fault, Paste, Syntax};
use crate::frameworks::{Framework, Project};
use crate::platforms::rules::IMAGE_RATIO;
use crate::platforms::strictest;
use crate::remedy::{Goal, TagEdit, TagName};
use crate::rule::Subject;

/// For a site that has no picture yet.
const NEW_IMAGE: &str = "/og.png";
/// Longer than any platform shows.
const MAX_TEXT_CHARS: usize = 300;
const MAIN_TAGS: [&str; 6] = ["og:title", "og:description", "description", "og:url", "og:image", "twitter:card"];

/// What a cause asks of a project, whichever framework that turns out to have.
#[derive(Clone)]
pub struct Need {
    fault: Fault,
    /// The keys of the tags to write.
    tags: Vec<&'static str>,
    /// Of the page. A site's rule knows none.
    project: Option<Arc<Project>>,
}

pub(super) struct Directions {
    /// Sentences, and then any lines to paste.
    pub text: String,
    pub docs: &'static str,
}

impl Need {
    pub(super) fn new(cause: &Cause<'_>, diagnosis: Option<&Diagnosis>) -> Option<Self> {
        let project = diagnosis.and_then(|diagnosis| diagnosis.project.as_ref());
        let lead = cause.lead();
        let is_locale = |edit: &TagEdit| matches!(edit, TagEdit::Set(TagName::Meta("og:locale"), _));
        let has = |is_so: fn(&Project) -> bool| project.is_some_and(|project| is_so(project));
        let needs_large_card =
            lead.is(&IMAGE_RATIO) && diagnosis.is_some_and(|it| it.needs_only_large_card(&lead.value));
        let (fault, mut tags) = match (lead.remedy.goal, cause.subject) {
            (Goal::SetSiteAddress, _) if has(|project| project.image.is_some()) => {
                (Fault::NoSiteAddress, vec!["og:url", "og:image"])
            }
            (Goal::SetSiteAddress, _) => (Fault::NoSiteAddress, vec!["og:url"]),
            (Goal::CompleteAddress, Subject::Image) => (Fault::RelativeImage, vec!["og:image"]),
            // The size to declare is that of a file which is yet to be made.
            (Goal::CorrectImageSize, _) if diagnosis.is_some_and(has_unfit_image) => return None,
            (Goal::DeclareImageSize | Goal::CorrectImageSize, _) => (Fault::NoImageSize, vec!["og:image:width"]),
            (Goal::AddTag, Subject::Tag("og:image")) => (Fault::NoImage, cause.missing_tags()),
            (Goal::AddTag, ALL_TAGS) => (Fault::NoTags, cause.missing_tags()),
            (Goal::AddTag, _) => (Fault::MissingTag, cause.missing_tags()),
            (_, subject) if subject == TWITTER_CARD || needs_large_card => (Fault::MissingTag, vec!["twitter:card"]),
            (Goal::OwnTitle, _) => (Fault::InheritedTitle, vec!["og:title"]),
            (Goal::NameOwnPage, _) => (Fault::InheritedAddress, vec!["og:url"]),
            (Goal::Prerender, _) if has(|project| !project.has_preview_tags) => {
                (Fault::TagsInBrowser, MAIN_TAGS.to_vec())
            }
            (Goal::Prerender, _) => (Fault::SharedShell, MAIN_TAGS.to_vec()),
            (Goal::MoveToHead, _) if has(|project| project.has_tags_after_head) => (Fault::StreamedTags, Vec::new()),
            (Goal::RewriteTag, _) if lead.remedy.edits.iter().any(is_locale) => (Fault::Locale, vec!["og:locale"]),
            (Goal::ReplaceStarterText, _) => (Fault::StarterText, replaced_texts(&lead.remedy.edits)),
            _ => return None,
        };
        // A new image would otherwise bring findings of its own.
        if tags.contains(&"og:image") && !matches!(fault, Fault::NoSiteAddress | Fault::RelativeImage) {
            tags.extend(["og:image:width", "twitter:card"]);
        }
        Some(Self { fault, tags, project: project.cloned() })
    }

    /// `signed` is a page of the same site that shows its framework, and `example` one that has the fault.
    pub(super) fn directions(&self, signed: &Project, example: &Url) -> Option<Directions> {
        let framework = signed.framework?;
        let guide_for = |fault| framework.guides.iter().find(|guide| guide.mends.contains(&fault));
        // A framework that renders nothing in the browser only lacks the tags.
        let without_scripts = || guide_for(Fault::NoTags).filter(|_| self.fault == Fault::TagsInBrowser);
        let guide = guide_for(self.fault).or_else(without_scripts)?;
        let mut writer = LineWriter { need: self, signed, example, lines: Vec::new(), used: UsedValues::default() };
        guide.pastes.iter().for_each(|paste| writer.paste(paste));
        let mut sentences = vec![format!("In {}, {}", framework.name, guide.words)];
        sentences.extend(writer.remarks(framework));
        sentences.push(format!("See {}", guide.docs));
        writer.lines.insert(0, sentences.join(" "));
        Some(Directions { text: writer.lines.join("\n"), docs: guide.docs })
    }
}

/// With no edit, the starter's words are the end of a title.
fn replaced_texts(edits: &[TagEdit]) -> Vec<&'static str> {
    let text_in = |edit: &TagEdit| match edit {
        TagEdit::Replace { key, .. } if key.ends_with("description") => "og:description",
        _ => "og:title",
    };
    if edits.is_empty() { vec!["og:title"] } else { edits.iter().map(text_in).collect() }
}

fn has_unfit_image(diagnosis: &Diagnosis) -> bool {
    diagnosis.diagnostics.iter().any(|fault| fault.needs(Goal::FitImage) && !fault.is_moot)
}

struct LineWriter<'a> {
    need: &'a Need,
    signed: &'a Project,
    example: &'a Url,
    lines: Vec<String>,
    used: UsedValues,
}

/// What the reader must be told about the lines.
#[derive(Default)]
struct UsedValues {
    new_image: bool,
    empty_text: bool,
    unknown_origin: bool,
    unknown_size: bool,
}

impl<'a> LineWriter<'a> {
    fn paste(&mut self, paste: &Paste) {
        let mut lines = Vec::new();
        for (tags, template) in paste.lines {
            if tags.is_empty() || tags.iter().any(|tag| self.need.tags.contains(tag)) {
                lines.extend(self.fill(template, paste.syntax));
            }
        }
        if !lines.is_empty() {
            self.lines.push(comment(paste.place, paste.syntax));
            self.lines.extend(lines);
        }
    }

    /// In one pass, so that no value is taken for a name.
    fn fill(&mut self, template: &str, syntax: Syntax) -> Option<String> {
        let mut line = String::new();
        for (index, piece) in template.split('@').enumerate() {
            line += &if index % 2 == 0 { piece.to_owned() } else { self.value(piece, syntax)? };
        }
        Some(line)
    }

    fn value(&mut self, name: &str, syntax: Syntax) -> Option<String> {
        let page = self.need.project.as_deref();
        let locale = || page?.locale.as_deref();
        match name {
            "origin" => self.origin(),
            "site" => Some(self.origin()? + &as_address(self.base())),
            "route" => {
                let route =
                    page.map_or(self.example, |page| &page.page).path().strip_prefix(self.base())?.trim_matches('/');
                (!route.is_empty()).then(|| as_address(route))
            }
            "image" => Some(self.image("")),
            "image_path" => Some(self.image(self.base())),
            "image_url" => {
                let image = self.image(self.base());
                Some(if image.starts_with('/') { self.origin()? + &image } else { image })
            }
            "width" => Some(self.size()?.0.to_string()),
            "height" => Some(self.size()?.1.to_string()),
            "title" => Some(self.text(page.map(|page| &*page.title), syntax)),
            "description" => Some(self.text(page.map(|page| &*page.description), syntax)),
            "locale" => locale().map(str::to_owned),
            "language_tag" => Some(locale()?.replace('_', "-")),
            "language" => locale()?.split('_').next().map(str::to_owned),
            _ => unreachable!("a framework's definition names the unknown value {name}"),
        }
    }

    fn project(&self) -> &'a Project {
        self.need.project.as_deref().unwrap_or(self.signed)
    }

    /// The page that shows the framework may show the site's path too, where this one does not.
    fn base(&self) -> &'a str {
        if self.project().base.is_empty() { &self.signed.base } else { &self.project().base }
    }

    fn origin(&mut self) -> Option<String> {
        let origin = self.project().origin.as_ref().or(self.signed.origin.as_ref());
        self.used.unknown_origin |= origin.is_none();
        origin.map(|origin| as_address(origin))
    }

    fn image(&mut self, base: &str) -> String {
        let image = self.project().image.as_ref();
        self.used.new_image |= image.is_none();
        let address = image.map_or(NEW_IMAGE, |image| &image.address);
        as_address(&if address.starts_with('/') { format!("{base}{address}") } else { address.to_owned() })
    }

    fn size(&mut self) -> Option<(u32, u32)> {
        let new = strictest::image();
        let size = self.project().image.as_ref().map_or(Some((new.width, new.height)), |image| image.size);
        self.used.unknown_size |= size.is_none();
        size
    }

    fn text(&mut self, text: Option<&str>, syntax: Syntax) -> String {
        // What a starter or a shell says is not the page's own.
        let is_own = !matches!(self.need.fault, Fault::StarterText | Fault::SharedShell);
        let text = text.filter(|_| is_own).unwrap_or_default();
        self.used.empty_text |= text.is_empty();
        as_text(text, syntax)
    }

    fn remarks(&self, framework: &Framework) -> Vec<String> {
        let mut remarks = Vec::new();
        if !self.lines.is_empty() {
            remarks.push("The lines below replace any that set the same things.".to_owned());
            if let Some(folder) = framework.public_folder.filter(|_| self.used.new_image) {
                remarks.push(format!("Save the picture as {folder}{}.", NEW_IMAGE.trim_start_matches('/')));
            }
            if self.used.empty_text {
                remarks.push("Write your own words between the empty quotation marks.".to_owned());
            }
            if self.need.fault == Fault::NoImageSize {
                remarks.push("A page with another picture needs that picture's size.".to_owned());
            }
        }
        if self.used.unknown_origin {
            let remark = "This copy does not show the site's public address, so lines that need it are left out.";
            remarks.push(remark.to_owned());
        }
        if self.used.unknown_size {
            remarks.push("The image was not measured, so the lines for its size are left out.".to_owned());
        }
        remarks
    }
}

fn comment(text: &str, syntax: Syntax) -> String {
    match syntax {
        Syntax::JavaScript => format!("// {text}"),
        Syntax::Settings => format!("# {text}"),
        Syntax::Markup => format!("<!-- {text} -->"),
        Syntax::Jsx => format!("{{/* {text} */}}"),
    }
}

/// With nothing left in it that could end a string or begin a template's code, in any syntax.
fn as_address(address: &str) -> String {
    let mut safe = String::new();
    for byte in address.bytes() {
        if byte.is_ascii_alphanumeric() || b"-._~:/?&=%+,@[]".contains(&byte) {
            safe.push(byte.into());
        } else {
            safe += &format!("%{byte:02X}");
        }
    }
    safe
}

/// For a place between double quotation marks.
fn as_text(text: &str, syntax: Syntax) -> String {
    let text = printable(&excerpt(text, MAX_TEXT_CHARS));
    match syntax {
        // The string may be inside a `<script>`.
        Syntax::JavaScript | Syntax::Settings => {
            text.replace('\\', "\\\\").replace('"', "\\\"").replace('<', "\\u003c")
        }
        // Templates run what is in braces, and Vite fills in `%NAME%`.
        Syntax::Markup | Syntax::Jsx => {
            escape(&text).replace('{', "&#123;").replace('}', "&#125;").replace('%', "&#37;")
        }
    }
}
