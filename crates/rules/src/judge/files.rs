//! What a platform makes of a link that leads to a file and not to a page.

use urlmeta_model::text::excerpt;
use urlmeta_model::{Card, ImageFormat};

use super::markup_limits::not_https;
use super::obstacles::{self, Stop};
use super::page_limits::file_ending;
use super::preview::{Judged, Preview};
use crate::diagnostic::Diagnostic;
use crate::evidence::LinkedFile;
use crate::platforms::limits::{Cost, ImageLimit, PageLimit};
use crate::platforms::rules::PAGE_FORMAT;
use crate::platforms::spec::{FileKind, FilePreview};
use crate::platforms::{Platform, Reference};

/// Where no source says what the platform does, the verdict has no card, no finding, and a note that says so.
pub(crate) fn file(platform: &'static Platform, file: &LinkedFile, stops: &[Stop]) -> Judged {
    let name = platform.name;
    let label = excerpt(file.media_type.as_deref().unwrap_or("no type"), 100);
    let mut findings = obstacles::findings(platform, stops);
    let mut preview = Preview::bare_link(platform);
    let file_name = || excerpt(file.url.path().rsplit('/').next().unwrap_or_default(), 200);
    let https_only = platform.page_checks.iter().find(|check| matches!(check.limit, PageLimit::HttpsOnly));
    if let Some(check) = https_only
        && let Some(url) = [&file.shared, &file.url].into_iter().find(|url| url.scheme() == "http")
    {
        findings.add(not_https(name, url.as_str()), check.cost, check.source);
    }
    match shown_as(platform, file) {
        Some((FilePreview::NamedPicture, _)) => {
            preview.card = Card::Large;
            preview.title = file_name();
            preview.image = file.url.to_string();
            preview
                .notes
                .push(format!("The link leads to an image, which {name} shows with the file's name for a title."));
        }
        Some((FilePreview::NameAndSize, _)) => {
            preview.card = Card::Text;
            preview.title = file_name();
            preview.notes.push(format!("The link leads to a PDF, for which {name} shows the file's name and size."));
        }
        Some((FilePreview::TypeOnly, _)) => preview.notes.push(format!(
            "The link leads to a file ({label}). {name} stores only its type, and leaves the rest to the client."
        )),
        Some((FilePreview::Picture, _)) => {
            preview.card = Card::Large;
            preview.image = file.url.to_string();
            preview.notes.push(format!("The link leads to an image, which {name} shows on its own."));
        }
        Some((FilePreview::Player, _)) => {
            preview.card = Card::Text;
            preview.notes.push(format!("The link leads to a file ({label}), which {name} shows in a player."));
        }
        Some((FilePreview::BareLink, source)) => {
            let message = format!("The link leads to a file ({label}), for which {name} shows only the address.");
            preview.notes.push(message.clone());
            let fix = "For a card, share a page that has preview tags and links to the file.";
            findings.add(Diagnostic::new(&PAGE_FORMAT, message).with_fix(fix), Cost::Card, source);
        }
        None => preview.notes.push(format!(
            "The link leads to a file ({label}). No source says what {name} shows for one, so no card is predicted."
        )),
    }
    findings.applied_to(preview)
}

fn shown_as(platform: &Platform, file: &LinkedFile) -> Option<(FilePreview, Reference)> {
    for check in platform.page_checks {
        if let PageLimit::NoFileEnding(endings) = check.limit
            && file_ending(&file.shared, endings).is_some()
        {
            return Some((FilePreview::BareLink, check.source));
        }
    }
    let (family, subtype) =
        file.media_type.as_deref().and_then(|media_type| media_type.split_once('/')).unwrap_or_default();
    let kind = match family {
        "image" if takes_format(platform, subtype) => FileKind::Image,
        "video" => FileKind::Video,
        "audio" => FileKind::Audio,
        _ if subtype == "pdf" && platform.files.iter().any(|(kind, ..)| *kind == FileKind::Pdf) => FileKind::Pdf,
        _ => FileKind::Other,
    };
    platform.files.iter().find(|(known, ..)| *known == kind).map(|&(_, preview, source)| (preview, source))
}

fn takes_format(platform: &Platform, subtype: &str) -> bool {
    let subtype = match subtype {
        "jpg" => "jpeg",
        "x-icon" => "ico",
        other => other,
    };
    let is_it = |format: &ImageFormat| format.as_str().eq_ignore_ascii_case(subtype);
    platform.image_checks.iter().all(|check| match check.limit {
        ImageLimit::FormatIn(formats) if check.source.is_authoritative() => formats.iter().any(is_it),
        ImageLimit::NotNamedSvg => !subtype.starts_with("svg"),
        _ => true,
    })
}
