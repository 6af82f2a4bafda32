//! Results for a person to read.

use std::io::{self, Write};

use anstyle::Style;
use urlmeta_model::text::{byte_size, excerpt, printable};
use urlmeta_model::{Failure, Field, FieldAudit, FieldStatus, ImageInfo, Importance, Level, Page, Summary, UrlResult};

use super::Report;
use super::style::{ERROR, FAINT, GOOD, NOTE, PLAIN, STRONG, WARNING};

const LABEL_WIDTH: usize = 14;
const SOURCE_WIDTH: usize = 8;
/// Where values start: after the margin, the mark, the label and the source.
const VALUE_COLUMN: usize = 4 + LABEL_WIDTH + 1 + SOURCE_WIDTH + 1;
const METER_WIDTH: usize = 20;
const MAX_VALUE_CHARS: usize = 400;

pub struct Text {
    width: usize,
    text: String,
}

impl Report for Text {
    fn add(&mut self, result: &UrlResult) -> io::Result<()> {
        match result {
            UrlResult::Page(page) => self.page(page),
            UrlResult::Failure(failure) => self.failure(failure),
        }
        self.flush()?;
        // Held back, so that it only ever comes between two things.
        self.text.push('\n');
        Ok(())
    }

    fn finish(&mut self, Summary { requested, succeeded, failed }: Summary) -> io::Result<()> {
        if requested == 1 {
            return Ok(());
        }
        let style = if failed > 0 { ERROR } else { PLAIN };
        self.line(format!(
            "{STRONG}{requested} inspected:{STRONG:#} {succeeded} read, {style}{failed} failed{style:#}"
        ));
        self.flush()
    }
}

impl Text {
    pub fn new() -> Self {
        let columns = terminal_size::terminal_size_of(io::stdout()).map_or(100, |(width, _)| usize::from(width.0));
        Self { width: columns.clamp(50, 120), text: String::new() }
    }

    fn page(&mut self, page: &Page) {
        let audit = &page.audit;
        self.line(format!("{STRONG}{}{STRONG:#}", printable(&page.url)));
        let is_elsewhere = page.final_url.starts_with("http")
            && page.final_url.trim_end_matches('/') != page.url.trim().trim_end_matches('/');
        if is_elsewhere {
            self.line(format!("{FAINT}→ {}{FAINT:#}", printable(&page.final_url)));
        }
        let style = match audit.score {
            80.. => GOOD,
            51.. => WARNING,
            _ => ERROR,
        };
        let filled = usize::from(audit.score) * METER_WIDTH / 100;
        let meter =
            format!("{style}{}{style:#}{FAINT}{}{FAINT:#}", "━".repeat(filled), "─".repeat(METER_WIDTH - filled));
        let counts = format!("{} published, {} inferred, {} missing", audit.published, audit.inferred, audit.missing);
        self.line(format!("\n  {style}{}{style:#}/100  {meter}  {FAINT}{counts}{FAINT:#}\n", audit.score));

        audit.fields.iter().for_each(|field| self.field(page, field));
        if !audit.json_ld.types.is_empty() {
            let lead = format!("    {:LABEL_WIDTH$} {:SOURCE_WIDTH$} ", "JSON-LD", "");
            self.wrapped(&lead, VALUE_COLUMN, FAINT, &audit.json_ld.types.join(", "));
        }
        for warning in &audit.warnings {
            let style = if warning.level == Level::Error { ERROR } else { WARNING };
            self.line(format!("\n  {style}{}{style:#} {FAINT}{}{FAINT:#}", warning.level, warning.rule));
            self.wrapped("    ", 4, PLAIN, &warning.message);
        }
    }

    fn field(&mut self, page: &Page, field: &FieldAudit) {
        let (style, mark) = match field.status {
            FieldStatus::Published => (GOOD, '✓'),
            FieldStatus::Inferred => (WARNING, '~'),
            FieldStatus::Missing if field.importance == Importance::Essential => (ERROR, '✗'),
            FieldStatus::Missing if field.scored => (WARNING, '✗'),
            FieldStatus::Missing => (FAINT, '-'),
        };
        let source = field.source.map_or("missing", |source| source.as_str());
        let source_style = if field.status == FieldStatus::Published { NOTE } else { FAINT };
        let lead = format!(
            "  {style}{mark}{style:#} {:LABEL_WIDTH$} {source_style}{source:SOURCE_WIDTH$}{source_style:#} ",
            field.label
        );
        let value = excerpt(&page.metadata.text(field.key), MAX_VALUE_CHARS);
        let tag = if field.tag.contains(' ') { format!("<{}>", field.tag) } else { field.tag.clone() };
        let indent = " ".repeat(VALUE_COLUMN);
        match field.status {
            FieldStatus::Missing if field.importance == Importance::Essential => {
                self.wrapped(&lead, VALUE_COLUMN, PLAIN, &format!("Add {tag}. {}", field.hint))
            }
            FieldStatus::Missing if field.scored => self.wrapped(&lead, VALUE_COLUMN, FAINT, &format!("Add {tag}")),
            FieldStatus::Missing => self.wrapped(&lead, VALUE_COLUMN, FAINT, "Not scored"),
            FieldStatus::Inferred => {
                self.wrapped(&lead, VALUE_COLUMN, PLAIN, &value);
                self.wrapped(&indent, VALUE_COLUMN, FAINT, &format!("A guess; add {tag}"));
            }
            FieldStatus::Published => self.wrapped(&lead, VALUE_COLUMN, PLAIN, &value),
        }
        if let Some(image) =
            page.audit.image.as_ref().filter(|image| field.key == Field::Image && image.width.is_some())
        {
            self.wrapped(&indent, VALUE_COLUMN, FAINT, &image_facts(image));
        }
    }

    fn failure(&mut self, failure: &Failure) {
        self.line(format!("{STRONG}{}{STRONG:#}", excerpt(&failure.url, MAX_VALUE_CHARS)));
        self.line(format!("\n  {ERROR}failed{ERROR:#} {FAINT}{}{FAINT:#}", failure.error.code));
        self.wrapped("    ", 4, PLAIN, &failure.error.message);
    }

    /// Writes `lead`, which is `indent` columns wide, and then `text` wrapped beside it.
    fn wrapped(&mut self, lead: &str, indent: usize, style: Style, text: &str) {
        // An address stays in one piece, so that it can be clicked or copied.
        let options = textwrap::Options::new(self.width - indent)
            .break_words(!text.contains("://"))
            .word_splitter(textwrap::WordSplitter::NoHyphenation);
        let margin = " ".repeat(indent);
        for (index, line) in textwrap::wrap(&printable(text), options).iter().enumerate() {
            self.line(format!("{}{style}{line}{style:#}", if index == 0 { lead } else { &margin }));
        }
    }

    fn line(&mut self, line: String) {
        self.text += &line;
        self.text.push('\n');
    }

    fn flush(&mut self) -> io::Result<()> {
        anstream::stdout().write_all(std::mem::take(&mut self.text).as_bytes())
    }
}

fn image_facts(image: &ImageInfo) -> String {
    let size = image.width.zip(image.height).map(|(width, height)| format!("{width} × {height}"));
    [size, image.bytes.map(byte_size), image.content_type.clone()].into_iter().flatten().collect::<Vec<_>>().join(", ")
}
