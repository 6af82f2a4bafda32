//! Says where in the owner's framework a cause is mended, with the lines to paste there.

use std::sync::Arc;

use urlmeta_model::text::{escape, excerpt, printable};

use super::causes::{Cause, TWITTER_CARD};
use crate::frameworks::spec::{Fault, Paste, Syntax};
use crate::frameworks::{Framework, Project};
use crate::platforms::strictest;
use crate::remedy::{Goal, TagEdit, TagName};
use crate::rule::Subject;

/// For a site that has no picture yet.
const NEW_IMAGE: &str = "/og.png";
/// Longer than any platform shows.
const MAX_TEXT_CHARS: usize = 300;
const MAIN_TAGS: [&str; 5] = ["og:title", "og:description", "og:url", "og:image", "twitter:card"];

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
    pub(super) fn new(cause: &Cause<'_>, project: Option<&Arc<Project>>) -> Option<Self> {
        let lead = cause.lead();
        let is_locale = |edit: &TagEdit| matches!(edit, TagEdit::Set(TagName::Meta("og:locale"), _));
        let has = |is_so: fn(&Project) -> bool| project.is_some_and(|project| is_so(project));
        let (fault, mut tags) = match (lead.remedy.goal, cause.subject) {
            (Goal::SetSiteAddress, _) if has(|project| project.image.is_some()) => {
                (Fault::NoSiteAddress, vec!["og:url", "og:image"])
            }
            (Goal::SetSiteAddress, _) => (Fault::NoSiteAddress, vec!["og:url"]),
            (Goal::CompleteAddress, Subject::Image) => (Fault::RelativeImage, vec!["og:image"]),
            (Goal::DeclareImageSize | Goal::CorrectImageSize, _) => (Fault::NoImageSize, vec!["og:image:width"]),
            (Goal::AddTag, Subject::Tag("og:image")) => (Fault::NoImage, cause.missing_tags()),
            (Goal::AddTag, _) => (Fault::NoTags, cause.missing_tags()),
            (_, TWITTER_CARD) => (Fault::NoTags, vec!["twitter:card"]),
            (Goal::OwnTitle, _) => (Fault::InheritedTitle, vec!["og:title"]),
            (Goal::NameOwnPage, _) => (Fault::InheritedAddress, vec!["og:url"]),
            (Goal::Prerender, _) if has(|project| !project.has_preview_tags) => {
                (Fault::TagsInBrowser, MAIN_TAGS.to_vec())
            }
            (Goal::Prerender, _) => (Fault::SharedShell, MAIN_TAGS.to_vec()),
            (Goal::MoveToHead, _) if has(|project| project.has_tags_after_head) => (Fault::StreamedTags, Vec::new()),
            (Goal::RewriteTag, _) if lead.remedy.edits.iter().any(is_locale) => (Fault::Locale, vec!["og:locale"]),
            (Goal::ReplaceStarterText, Subject::Title) => (Fault::StarterText, vec!["og:title"]),
            (Goal::ReplaceStarterText, Subject::Description) => (Fault::StarterText, vec!["og:description"]),
            (Goal::ReplaceStarterText, _) => (Fault::StarterText, vec!["og:title", "og:description"]),
            _ => return None,
        };
        // A new image would otherwise bring findings of its own.
        if tags.contains(&"og:image") && !matches!(fault, Fault::NoSiteAddress | Fault::RelativeImage) {
            tags.extend(["og:image:width", "twitter:card"]);
        }
        Some(Self { fault, tags, project: project.cloned() })
    }

    /// `signed` is a page of the same site that shows its framework.
    pub(super) fn directions(&self, signed: &Project) -> Option<Directions> {
        let framework = signed.framework?;
        let recipe = framework.recipes.iter().find(|recipe| recipe.mends.contains(&self.fault))?;
        let mut writer = LineWriter { need: self, signed, lines: Vec::new(), used: UsedValues::default() };
        recipe.pastes.iter().for_each(|paste| writer.paste(paste));
        let mut sentences = vec![format!("In {}, {}", framework.name, recipe.words)];
        sentences.extend(writer.remarks(framework));
        sentences.push(format!("See {}", recipe.docs));
        writer.lines.insert(0, sentences.join(" "));
        Some(Directions { text: writer.lines.join("\n"), docs: recipe.docs })
    }
}

struct LineWriter<'a> {
    need: &'a Need,
    signed: &'a Project,
    lines: Vec<String>,
    used: UsedValues,
}

/// What the reader must be told about the lines.
#[derive(Default)]
struct UsedValues {
    new_image: bool,
    empty_text: bool,
    unknown_origin: bool,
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
                let route = page?.page.path().strip_prefix(self.base())?.trim_matches('/');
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

    /// A page that signs alone for its site is the home page.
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

    fn size(&self) -> Option<(u32, u32)> {
        let new = strictest::image();
        self.project().image.as_ref().map_or(Some((new.width, new.height)), |image| image.size)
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
