//! Pages that are built to cost as much as they can.

pub mod built;
mod repeated;

use std::hint::black_box;

use urlmeta_core::internals;
use urlmeta_core::model::{Options, PlatformChoice};

use crate::articles;
use crate::pages::Page;
use crate::table::Target::AtMost;
use crate::table::{Table, Worst, rounded, timed};

pub const PAGE_BYTES: usize = 2 * 1024 * 1024;
const ROUNDS: usize = 5;
const RUNS: usize = 2;

/// Each recipe's name, and its page of at most `bytes`.
pub fn pages(bytes: usize) -> impl Iterator<Item = (&'static str, Vec<u8>)> {
    let repeated = repeated::RECIPES.iter().map(move |recipe| (recipe.0, repeated::build(recipe, bytes)));
    repeated.chain(built::RECIPES.iter().map(move |&(name, build)| (name, build(bytes).into_bytes())))
}

/// An ordinary page that is just within the size limit.
pub fn largest_article(number: usize) -> String {
    articles::article(number, PAGE_BYTES - 4096)
}

/// A recipe's page at two sizes, and the quickest time of each so far.
struct Trial {
    name: &'static str,
    whole: Vec<u8>,
    tenth: Vec<u8>,
    whole_ms: f64,
    tenth_ms: f64,
}

pub fn measure(real_pages: &[Page], table: &mut Table) {
    let url = articles::address(0);
    let ordinary = joined(real_pages);
    let mut cost = Worst::default();
    let mut growth = Worst::default();
    for in_full in [true, false] {
        let time = |body: &[u8]| timed(RUNS, || drop(black_box(internals::read(body, &url, in_full))));
        let mut trials = trials();
        let mut ordinary_ms = f64::MAX;
        // In rounds, so that a busy spell of the machine's does not fall on one page alone.
        for _ in 0..ROUNDS {
            ordinary_ms = ordinary_ms.min(time(&ordinary));
            for trial in &mut trials {
                trial.whole_ms = trial.whole_ms.min(time(&trial.whole));
                trial.tenth_ms = trial.tenth_ms.min(time(&trial.tenth));
            }
        }
        for Trial { name, whole_ms, tenth_ms, .. } in trials {
            let against_ordinary = whole_ms / ordinary_ms;
            let against_tenth = whole_ms / tenth_ms;
            eprintln!(
                "{name:36} in full: {in_full:5} {whole_ms:6.1} ms {against_ordinary:5.1}× an ordinary page, \
                 {against_tenth:4.1}× a tenth of it"
            );
            cost.note(name, against_ordinary);
            growth.note(name, against_tenth);
        }
        if !in_full {
            table.fact("An ordinary 2 MB page", format!("{} ms", rounded(ordinary_ms)));
        }
    }
    let count = repeated::RECIPES.len() + built::RECIPES.len();
    table.worst(&format!("The worst of {count} hostile ones, against it"), &cost, "×", AtMost(10.0));
    table.worst("The steepest growth at ten times the size", &growth, "×", AtMost(12.0));
    on_all_platforms(&ordinary, table);
}

/// The opt-in platforms take a pass of their own over the page.
fn on_all_platforms(ordinary: &[u8], table: &Table) {
    let url = articles::address(0);
    let mut options = Options::default();
    options.platforms = vec![PlatformChoice::All];
    let time = |body: &[u8]| timed(RUNS, || drop(black_box(urlmeta_core::inspect_html(body, &url, &options))));
    let mut worst = Worst::default();
    for (name, body) in pages(PAGE_BYTES) {
        worst.note(name, time(&body));
    }
    let result = format!("{} ms, against {} ms", rounded(worst.value), rounded(time(ordinary)));
    table.fact(&format!("The worst on all platforms ({}), against the ordinary page", worst.name), result);
}

fn trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for ((name, whole), (_, tenth)) in pages(PAGE_BYTES).zip(pages(PAGE_BYTES / 10)) {
        trials.push(Trial { name, whole, tenth, whole_ms: f64::MAX, tenth_ms: f64::MAX });
    }
    trials
}

/// An ordinary 2 MB page, of real markup where there is some: the UTF-8 pages, one after another.
pub fn joined(pages: &[Page]) -> Vec<u8> {
    let mut joined = Vec::new();
    for page in pages {
        if joined.len() < PAGE_BYTES && str::from_utf8(&page.body).is_ok() {
            joined.extend(&page.body);
        }
    }
    joined.extend(articles::article(0, PAGE_BYTES).bytes());
    joined.truncate(PAGE_BYTES);
    joined
}
