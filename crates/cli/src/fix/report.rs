//! What `urlmeta fix` changed or would change, and what is left to do.

use std::cmp::Reverse;
use std::path::Path;

use urlmeta_core::survey::BuildFolder;
use urlmeta_model::text::{excerpt, printable, weight};
use urlmeta_repair::{Copies, Edit};
use urlmeta_report::extent::Extent;
use urlmeta_report::finding::Finding;
use urlmeta_report::formats::words::counted;
use urlmeta_report::gate::Gate;
use urlmeta_report::outcome::Outcome;
use urlmeta_report::site::Site;
use urlmeta_rules::Rule;
use urlmeta_rules::platforms::rules::TAG_MISSING;

use super::changes::{ChangeReason, Changes, Tally};
use crate::check::reports::text::write_finding;
use crate::fix_args::FixArgs;
use crate::image::shaping_in_words;
use crate::output::sheet::Sheet;
use crate::output::style::{ERROR, FAINT, GOOD, NOTE, PLAIN, STRONG, WARNING};

const MAX_VALUE_CHARS: usize = 200;
const MAX_LISTED_IMAGES: usize = 20;

pub fn render(
    args: &FixArgs,
    folder: &BuildFolder,
    changes: &Changes,
    copies: &Copies,
    site: &Site,
    is_finished: bool,
) -> String {
    let mut sheet = Sheet::for_stdout();
    let name = |path: &Path| printable(&path.strip_prefix(&folder.root).unwrap_or(path).to_string_lossy());
    let mut causes: Vec<_> = changes.causes.iter().collect();
    causes.sort_by_key(|(rule, cause)| (rule.is_none(), Reverse(cause.pages)));
    for (rule, cause) in causes {
        write_cause(&mut sheet, if args.write { "fixed" } else { "to fix" }, *rule, cause, &name);
    }
    let images = write_copies(&mut sheet, copies, &name);
    write_dependants(&mut sheet, changes, &name);

    let file_of = |address: &str| Some(name(&folder.file_for(&address.parse().ok()?)?));
    let check = Extent { target: String::new(), scope: None, stopped_by: None, admits: &|_| true, file_of: &file_of };
    let outcome = Outcome::new(site, &check, &Gate { fail_on: None, baseline: None });
    let left: Vec<&Finding<'_>> = outcome.findings.iter().filter(|finding| !finding.is_folded()).collect();
    let notes = notes(changes, copies, &name);
    if !left.is_empty() || !notes.is_empty() {
        sheet.line(format!("{STRONG}Left to do{STRONG:#}\n"));
    }
    for finding in &left {
        write_finding(&mut sheet, finding);
    }
    for note in &notes {
        sheet.wrapped(&format!("{WARNING}note{WARNING:#} "), 5, PLAIN, note);
    }
    let lacks_images = left.iter().any(|finding| finding.rule == TAG_MISSING.id && finding.subject == "og:image");
    let needs_default = lacks_images && args.default_image.is_none();
    if needs_default {
        sheet.line(format!("{NOTE}hint{NOTE:#} --default-image FILE gives an image to the pages that have none."));
    }
    if needs_default || !notes.is_empty() {
        sheet.line("");
    }

    if !is_finished {
        sheet.wrapped("", 0, ERROR, "Stopped early. Run it again to go on.");
    }
    let is_incomplete = changes.pages_changed > 0 && !args.write || !changes.obstacles.is_empty();
    let style = match changes.failures() {
        0 if is_incomplete => WARNING,
        0 => GOOD,
        _ => ERROR,
    };
    sheet.wrapped("", 0, style, &verdict(args.write, changes, images, left.len()));
    sheet.text
}

fn write_cause(
    sheet: &mut Sheet,
    label: &str,
    rule: Option<&Rule>,
    cause: &ChangeReason,
    name: &dyn Fn(&Path) -> String,
) {
    let (title, id) = match rule {
        None => ("Tags that go along with those".to_owned(), String::new()),
        Some(rule) if *rule == TAG_MISSING => ("Tags are missing".to_owned(), format!("{}, ", rule.id)),
        Some(rule) => {
            let first_tag = cause.tags.keys().next().map_or("", |name| name.label());
            (rule.title_for(first_tag), format!("{}, ", rule.id))
        }
    };
    let pages = counted(cause.pages, "page");
    sheet.line(format!("{GOOD}{label}{GOOD:#} {STRONG}{title}{STRONG:#} {FAINT}{id}{pages}{FAINT:#}"));
    let is_moved = |tally: &&Tally<Edit>| tally.example.old.is_some() && tally.example.old == tally.example.new;
    if let Some(commonest) = cause.tags.values().filter(is_moved).max_by_key(|tally| tally.count) {
        let moved: Vec<&str> = cause.tags.values().filter(is_moved).map(|tally| tally.example.name.label()).collect();
        sheet.line(format!("  {FAINT}in {}{FAINT:#}", files(commonest, name)));
        sheet.wrapped("    ", 4, NOTE, &format!("moved: {}", moved.join(", ")));
    }
    for (tag, tally) in cause.tags.iter().filter(|(_, tally)| !is_moved(tally)) {
        sheet.line(format!("  {} {FAINT}in {}{FAINT:#}", tag.label(), files(tally, name)));
        sheet.wrapped("    ", 4, NOTE, &in_words(&tally.example));
    }
    sheet.line("");
}

fn in_words(edit: &Edit) -> String {
    let quoted = |value: &String| format!("\"{}\"", excerpt(value, MAX_VALUE_CHARS));
    match (&edit.old, &edit.new) {
        (Some(old), Some(new)) => format!("{} → {}", quoted(old), quoted(new)),
        (None, Some(new)) => format!("added: {}", quoted(new)),
        (Some(old), None) => format!("removed: {}", quoted(old)),
        (None, None) => "removed, as it is empty".to_owned(),
    }
}

/// Returns how many there are.
fn write_copies(sheet: &mut Sheet, copies: &Copies, name: &dyn Fn(&Path) -> String) -> usize {
    let made = copies.made();
    if made.is_empty() {
        return 0;
    }
    sheet.line(format!("{STRONG}Fitted copies{STRONG:#} {FAINT}the originals stay{FAINT:#}"));
    for copy in made.iter().take(MAX_LISTED_IMAGES) {
        let how = format!("{}, {}", weight(copy.weight), shaping_in_words(copy.shaping));
        sheet.line(format!("  {} → {NOTE}{}{NOTE:#} {FAINT}{how}{FAINT:#}", name(&copy.original), name(&copy.path)));
    }
    if made.len() > MAX_LISTED_IMAGES {
        sheet.line(format!("  {FAINT}and {} more{FAINT:#}", made.len() - MAX_LISTED_IMAGES));
    }
    sheet.line("");
    made.len()
}

fn write_dependants(sheet: &mut Sheet, changes: &Changes, name: &dyn Fn(&Path) -> String) {
    if changes.twins == 0 && changes.records.is_empty() {
        return;
    }
    sheet.line(format!("{STRONG}Kept in step with the pages{STRONG:#}"));
    if changes.twins > 0 {
        sheet.line(format!("  {}", counted(changes.twins, "compressed file")));
    }
    for record in &changes.records {
        sheet.line(format!("  {} {FAINT}records their hashes or lengths{FAINT:#}", name(record)));
    }
    sheet.line("");
}

fn notes(changes: &Changes, copies: &Copies, name: &dyn Fn(&Path) -> String) -> Vec<String> {
    let mut notes = Vec::new();
    let refused = copies.refused();
    for (path, error) in refused.iter().take(MAX_LISTED_IMAGES) {
        notes.push(format!("{} has no fitted copy. It {error}.", name(path)));
    }
    if refused.len() > MAX_LISTED_IMAGES {
        notes.push(format!(
            "No copy could be made of {} either.",
            counted(refused.len() - MAX_LISTED_IMAGES, "more image")
        ));
    }
    for (obstacle, tally) in &changes.obstacles {
        let each = if tally.count == 1 { "It" } else { "Each" };
        notes.push(format!("Not changed: {}. {each} {obstacle}.", files(tally, name)));
    }
    if let Some(fallbacks) = &changes.fallbacks {
        notes.push(format!(
            "No og:url for {}. The host's rules send it for other paths too, and og:url would make them all one link.",
            files(fallbacks, name)
        ));
    }
    notes
}

/// `about.html and 12 more`.
fn files<T>(tally: &Tally<T>, name: &dyn Fn(&Path) -> String) -> String {
    match tally.count {
        0 | 1 => name(&tally.path),
        count => format!("{} and {} more", name(&tally.path), count - 1),
    }
}

fn verdict(writes: bool, changes: &Changes, images: usize, left: usize) -> String {
    let of_all = format!("{} of {}", changes.pages_changed, counted(changes.pages_seen, "page"));
    let images = if images == 0 { String::new() } else { format!(", with {}", counted(images, "fitted image")) };
    let done = match (changes.pages_changed, writes) {
        (0, _) if !changes.obstacles.is_empty() => format!("None of {} changed.", counted(changes.pages_seen, "page")),
        (0, _) => format!("Nothing to change in {}.", counted(changes.pages_seen, "page")),
        (_, true) => format!("Changed {of_all}{images}."),
        (_, false) => format!("Would change {of_all}{images}. Add --write to do it."),
    };
    let done = match changes.failures() {
        0 => done,
        failures => format!("Failed: {} could not be read or written. {done}", counted(failures, "file")),
    };
    if left == 0 { done } else { format!("{done} Left to do: {}.", counted(left, "finding")) }
}
