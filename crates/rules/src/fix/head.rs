//! The snippet for a page's `<head>`.

use url::Url;
use urlmeta_extract::{Declarations, decode_entities};
use urlmeta_model::text::{escape, meta_tag};
use urlmeta_model::{Details, Element, Field, Page, Source, Tag};

use crate::platforms;

const HEADING: &str = "<!-- Put these at the top of the head, in place of any tags with the same names. -->\n";

/// What a tag can be filled with.
enum Value {
    Declared(String),
    Guess(String),
    Unknown,
}

struct Snippet<'a> {
    details: &'a Details,
    declarations: Declarations<'a>,
    text: String,
}

/// Empty where nothing is missing or wrong.
pub(crate) fn snippet(page: &Page, details: &Details) -> String {
    let mut snippet = Snippet { details, declarations: Declarations::of(details), text: String::new() };
    let value = |field| match (page.sources.get(field), decode_entities(&page.metadata.text(field))) {
        (None, _) => Value::Unknown,
        (Some(Source::Derived), text) => Value::Guess(text),
        (_, text) => Value::Declared(text),
    };
    let or_guess = |field, guess: &str| match value(field) {
        Value::Unknown => Value::Guess(guess.to_owned()),
        known => known,
    };

    if snippet.declarations.elements(Element::Title).all(|title| title.tag.value.is_empty()) {
        snippet.write(value(Field::Title), |title| format!("<title>{}</title>", escape(title)));
    }
    if snippet.written("description").is_none() {
        snippet.meta("description", value(Field::Description));
    }
    snippet.ensure("og:title", value(Field::Title));
    snippet.ensure("og:description", value(Field::Description));
    snippet.image(page);
    let own_address = if page.final_url.starts_with("http") { page.final_url.as_str() } else { "" };
    snippet.ensure("og:url", or_guess(Field::CanonicalUrl, own_address));
    snippet.ensure(
        "og:type",
        or_guess(Field::Type, if page.metadata.published_at.is_empty() { "website" } else { "article" }),
    );
    snippet.ensure("og:site_name", value(Field::SiteName));
    if page.metadata.r#type.eq_ignore_ascii_case("article") && page.sources.published_at != Some(Source::Og) {
        snippet.meta("article:published_time", value(Field::PublishedAt));
    }
    if page.sources.author == Some(Source::Derived) {
        snippet.meta("author", value(Field::Author));
    }
    // The card is a choice of layout and no claim about the page.
    let card = snippet.written("twitter:card").map_or(fitting_card(page), |tag| &tag.value);
    snippet.ensure("twitter:card", Value::Declared(card.to_owned()));
    for key in ["twitter:title", "twitter:description", "twitter:image"] {
        let own = snippet.written(key).and_then(|tag| {
            if is_address(key) { snippet.absolute(&tag.value) } else { Some(decode_entities(&tag.value)) }
        });
        if let Some(own) = own {
            snippet.ensure(key, Value::Declared(own));
        }
    }
    if snippet.text.is_empty() { snippet.text } else { format!("{HEADING}{}", snippet.text) }
}

impl<'a> Snippet<'a> {
    fn image(&mut self, page: &Page) {
        let url = &page.metadata.image;
        let probe = self.details.probes.iter().find(|probe| probe.url == *url);
        if url.is_empty() || probe.is_some_and(|probe| probe.error.is_some()) {
            self.meta("og:image", Value::Unknown);
            return;
        }
        if let Some(rest) = url.strip_prefix("http:")
            && page.final_url.starts_with("https:")
        {
            self.meta("og:image", Value::Guess(format!("https:{rest}")));
            return;
        }
        // These describe the image tag before them, so they go wherever that does.
        if self.ensure("og:image", Value::Declared(url.clone())) {
            if let Some((width, height)) = probe.and_then(|probe| probe.width.zip(probe.height)) {
                self.meta("og:image:width", Value::Declared(width.to_string()));
                self.meta("og:image:height", Value::Declared(height.to_string()));
            }
            if !page.metadata.image_alt.is_empty() {
                self.meta("og:image:alt", Value::Declared(decode_entities(&page.metadata.image_alt)));
            }
        }
    }

    /// Writes the tag unless the page has it in a form that every platform reads, and says whether it did.
    fn ensure(&mut self, key: &str, value: Value) -> bool {
        let is_sound = self.written(key).is_some_and(|tag| is_read_everywhere(tag, key));
        if !is_sound {
            self.meta(key, value);
        }
        !is_sound
    }

    fn written(&self, key: &str) -> Option<&'a Tag> {
        let mut tags = self.declarations.metas(key).map(|meta| meta.tag).filter(|tag| !tag.value.is_empty());
        if key == "twitter:card" { tags.next_back() } else { tags.next() }
    }

    fn absolute(&self, written: &str) -> Option<String> {
        self.declarations.address(written).map(String::from)
    }

    fn meta(&mut self, key: &str, value: Value) {
        self.write(value, |content| meta_tag(key, content));
    }

    /// A value cannot end its comment, because its brackets are escaped.
    fn write(&mut self, value: Value, tag: impl Fn(&str) -> String) {
        self.text += &match value {
            Value::Declared(text) => format!("{}\n", tag(&text)),
            Value::Guess(text) if !text.is_empty() => format!("<!-- Check this guess: {} -->\n", tag(&text)),
            _ => format!("<!-- Fill in: {} -->\n", tag("")),
        };
    }
}

fn is_read_everywhere(tag: &Tag, key: &str) -> bool {
    let checks = platforms::ALL.iter().flat_map(|platform| platform.page_checks);
    let is_well_placed = checks.filter_map(|check| check.limit.placement()).all(|placement| placement.allows(tag));
    let is_well_formed = if is_address(key) {
        Url::parse(&tag.value).is_ok_and(|url| url.scheme().starts_with("http"))
    } else {
        decode_entities(&tag.value) == tag.value
    };
    let is_plainly_named = tag.key == key && tag.name.is_none();
    is_plainly_named && is_well_placed && is_well_formed
}

/// The large card, unless the image is missing or is known not to fill it.
fn fitting_card(page: &Page) -> &'static str {
    let size = page.audit.image.as_ref().and_then(|image| image.width.zip(image.height));
    let fills_large_card = size.is_none_or(|(width, height)| width >= 300 && height >= 157 && width > height);
    if fills_large_card && !page.metadata.image.is_empty() { "summary_large_image" } else { "summary" }
}

fn is_address(key: &str) -> bool {
    key.ends_with(":image") || key.ends_with(":url")
}
