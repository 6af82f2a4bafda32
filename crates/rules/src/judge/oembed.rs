//! Finds where a platform shows the oEmbed document's title or picture, and the tags have another.

use url::Url;
use urlmeta_extract::decode_entities;
use urlmeta_model::text::excerpt;

use super::findings::Findings;
use super::reading::{Found, Origin, Part, Reader};
use crate::diagnostic::Diagnostic;
use crate::platforms::limits::Cost;
use crate::platforms::rules::OEMBED_DIFFERS;
use crate::signs::titles::letters;

/// `shown` is what the platform takes for `part`.
pub(super) fn compare_with_tags<'a>(reader: Reader<'_, 'a>, part: Part, shown: Found<'a>, findings: &mut Findings) {
    let key = match part {
        Part::Title if shown.origin == Origin::Oembed => "og:title",
        Part::Image if shown.origin == Origin::Oembed => "og:image",
        _ => return,
    };
    let is_same = |written: &str| match part {
        Part::Image => {
            let declared = reader.declarations().address(written);
            declared.zip(reader.address(&shown)).is_none_or(|(one, other)| picture_name(&one) == picture_name(&other))
        }
        // One of the two often has the site's name after it.
        _ => {
            let [one, other] = [written, &decode_entities(shown.written)].map(letters);
            one.contains(&other) || other.contains(&one)
        }
    };
    if !reader.has_meta(key) || reader.metas(key).any(|tag| is_same(&tag.value)) {
        return;
    }
    let message = format!(
        "{} takes its {} from the page's oEmbed document, which has \"{}\", and not from {key}.",
        reader.platform.name,
        part.name(),
        excerpt(shown.written, 200)
    );
    let diagnostic = Diagnostic::new(&OEMBED_DIFFERS, message).about(part.subject());
    findings.add(diagnostic, Cost::Nothing, part.order(reader.platform).source);
}

/// The file's name without its type, and without what WordPress adds for a smaller copy, as in `quay-600x315.jpg`.
fn picture_name(url: &Url) -> &str {
    let name = url.path().rsplit('/').next().unwrap_or_default();
    let stem = name.split('.').next().unwrap_or_default();
    let is_size =
        |word: &str| word == "scaled" || word.split('x').filter(|side| side.parse::<u32>().is_ok()).count() == 2;
    stem.rsplit_once('-').filter(|(_, last)| is_size(last)).map_or(stem, |(start, _)| start)
}
