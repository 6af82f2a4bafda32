//! Results as CSV: RFC 4180, readable by Excel, and inert in any spreadsheet or CI log.

use std::borrow::Cow;
use std::io::{self, Write};

use crate::{Failure, Field, Page, UrlResult, Verdict, runners};

/// The columns of [`Writer::new`]. A test in `urlmeta-rules` holds them to its list of default platforms.
const PLATFORM_IDS: &[&str] = &[
    "facebook", "x", "linkedin", "slack", "discord", "whatsapp", "imessage", "telegram", "mastodon", "bluesky",
    "google",
];
const LEADING: [&str; 5] = ["url", "ok", "status", "finalUrl", "score"];
const TRAILING: [&str; 9] = [
    "indexable",
    "missingEssential",
    "warnings",
    "imageWidth",
    "imageHeight",
    "imageBytes",
    "elapsedMs",
    "errorCode",
    "errorMessage",
];
/// Excel spills a longer cell into the rows below it.
const MAX_CELL_CHARS: usize = 16_000;

/// Writes a header row, then a row for each result.
pub struct Writer<W: Write> {
    rows: Rows<W>,
    platforms: Vec<&'static str>,
}

impl<W: Write> Writer<W> {
    /// With a column for every platform.
    pub fn new(output: W) -> io::Result<Self> {
        Self::with_platforms(output, PLATFORM_IDS.to_vec())
    }

    /// With a column for each of these platform ids.
    pub fn with_platforms(output: W, platforms: Vec<&'static str>) -> io::Result<Self> {
        let mut rows = Rows::new(output)?;
        rows.write(columns().chain(platforms.iter().copied()).chain(["previewScore"]))?;
        Ok(Self { rows, platforms })
    }

    /// Writes one row, and flushes it.
    pub fn write(&mut self, result: &UrlResult) -> io::Result<()> {
        let cells = columns().map(|column| match result {
            UrlResult::Page(page) => page_cell(page, column),
            UrlResult::Failure(failure) => failure_cell(failure, column),
        });
        let verdicts = self.platforms.iter().map(|&id| result.platforms()?.get(id).map(verdict_cell));
        let score = match result {
            UrlResult::Page(page) => page.todo.as_ref().map(|list| list.score),
            UrlResult::Failure(failure) => Some(failure.todo.as_ref().map_or(0, |list| list.score)),
        };
        self.rows
            .write(cells.chain(verdicts).chain([score.map(|score| score.to_string())]).map(Option::unwrap_or_default))
    }
}

/// Rows of any text, in the same dialect.
#[doc(hidden)]
pub struct Rows<W: Write>(W);

impl<W: Write> Rows<W> {
    pub fn new(mut output: W) -> io::Result<Self> {
        // Without a byte-order mark Excel reads the file in the local code page.
        output.write_all("\u{feff}".as_bytes())?;
        Ok(Self(output))
    }

    pub fn write(&mut self, cells: impl IntoIterator<Item = impl AsRef<str>>) -> io::Result<()> {
        let cells =
            cells.into_iter().map(|cell| inert(&crate::text::excerpt(cell.as_ref(), MAX_CELL_CHARS)).into_owned());
        let mut row = csv::WriterBuilder::new().terminator(csv::Terminator::CRLF).from_writer(Vec::new());
        row.write_record(cells)?;
        let row = row.into_inner().map_err(|error| error.into_error())?;
        self.0.write_all(runners::defuse(&String::from_utf8_lossy(&row), runners::spaced).as_bytes())?;
        self.0.flush()
    }
}

/// `text: image-too-heavy, title-cut`.
fn verdict_cell(verdict: &Verdict) -> String {
    let rules = verdict.rules();
    if rules.is_empty() { verdict.card.to_string() } else { format!("{}: {}", verdict.card, rules.join(", ")) }
}

fn columns() -> impl Iterator<Item = &'static str> {
    LEADING.into_iter().chain(Field::ALL.iter().map(|field| field.as_str())).chain(TRAILING)
}

fn page_cell(page: &Page, column: &str) -> Option<String> {
    let audit = &page.audit;
    Some(match column {
        "url" => page.url.clone(),
        "ok" => page.ok.to_string(),
        "status" => page.status.to_string(),
        "finalUrl" => page.final_url.clone(),
        "score" => audit.score.to_string(),
        "indexable" => audit.indexable.to_string(),
        "missingEssential" => audit.missing_essential.iter().map(|key| key.as_str()).collect::<Vec<_>>().join(", "),
        "warnings" => audit.warnings.iter().map(|warning| warning.rule.as_str()).collect::<Vec<_>>().join(", "),
        "imageWidth" => audit.image.as_ref()?.width?.to_string(),
        "imageHeight" => audit.image.as_ref()?.height?.to_string(),
        "imageBytes" => audit.image.as_ref()?.bytes?.to_string(),
        "elapsedMs" => page.elapsed_ms.to_string(),
        _ => page.metadata.text(*Field::ALL.iter().find(|field| field.as_str() == column)?).into_owned(),
    })
}

fn failure_cell(failure: &Failure, column: &str) -> Option<String> {
    Some(match column {
        "url" => failure.url.clone(),
        "ok" => failure.ok.to_string(),
        "status" => failure.error.status?.to_string(),
        "elapsedMs" => failure.elapsed_ms.to_string(),
        "errorCode" => failure.error.code.to_string(),
        "errorMessage" => failure.error.message.clone(),
        _ => return None,
    })
}

/// Puts an apostrophe before whatever a spreadsheet would run.
///
/// Where the list separator is a semicolon, Excel starts a new cell after each one, so those places count too.
fn inert(cell: &str) -> Cow<'_, str> {
    let is_formula =
        |text: &str| text.trim_start_matches([' ', '"']).starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
    if !cell.split(';').any(is_formula) {
        return Cow::Borrowed(cell);
    }
    let parts: Vec<String> =
        cell.split(';').map(|part| if is_formula(part) { format!("'{part}") } else { part.to_owned() }).collect();
    Cow::Owned(parts.join(";"))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;

    use super::*;
    use crate::{ErrorCode, UrlError};

    fn written(results: &[UrlResult]) -> String {
        let mut output = Vec::new();
        let mut writer = Writer::new(&mut output).unwrap();
        for result in results {
            writer.write(result).unwrap();
        }
        drop(writer);
        String::from_utf8(output).unwrap()
    }

    fn titled(title: &str) -> UrlResult {
        let mut page = Page::default();
        page.metadata.title = title.into();
        UrlResult::Page(Box::new(page))
    }

    fn cell(text: &str, row: usize, column: &str) -> String {
        let mut reader = csv::Reader::from_reader(text.as_bytes());
        let index = reader.headers().unwrap().iter().position(|name| name == column).unwrap();
        reader.records().nth(row).unwrap().unwrap()[index].to_owned()
    }

    #[test]
    fn pages_and_failures_share_the_columns() {
        let failure = Failure::new("x y".into(), 3, UrlError::new(ErrorCode::InvalidUrl, "No."));
        let text = written(&[titled("Café, \"open\""), UrlResult::Failure(failure)]);
        assert!(text.starts_with("\u{feff}url,ok,") && text.ends_with(",3,INVALID_URL,No.,,,,,,,,,,,,0\r\n"));
        assert_eq!(cell(&text, 0, "title"), "Café, \"open\"");
        assert_eq!(cell(&text, 1, "url"), "x y");
    }

    #[rstest]
    #[case("=1+1", "'=1+1")]
    #[case("+1", "'+1")]
    #[case("-1", "'-1")]
    #[case("@SUM(A1)", "'@SUM(A1)")]
    #[case("\t=1", "' =1")]
    #[case("a;=1", "a;'=1")]
    #[case("a = b; c", "a = b; c")]
    fn formulas_stay_text(#[case] title: &str, #[case] expected: &str) {
        assert_eq!(cell(&written(&[titled(title)]), 0, "title"), expected);
    }
}
