//! Holds the verdicts for Matrix, Misskey and Lemmy against those platforms' own code. Speed plays no part.

mod real;
#[cfg(test)]
mod tests;

use anyhow::{Context, Result};
use url::Url;
use urlmeta_core::model::{Options, PlatformChoice, Verdict};

use self::real::{Cards, RealCard};
use crate::pages::Page;
use crate::table::{Table, Target};

const LEAST_PERCENT: f64 = 98.0;

struct Compared {
    platform: PlatformChoice,
    package: &'static str,
    run: fn(&[Page]) -> Result<Cards>,
}

const COMPARED: [Compared; 3] = [
    Compared { platform: PlatformChoice::Matrix, package: "Synapse", run: real::synapse },
    Compared { platform: PlatformChoice::Misskey, package: "summaly", run: real::summaly },
    Compared { platform: PlatformChoice::Lemmy, package: "webpage", run: real::webpage },
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Title,
    Description,
    Image,
}

#[derive(Debug)]
struct Disagreement {
    part: Part,
    url: Url,
    ours: String,
    theirs: String,
}

pub fn measure(pages: &[Page], table: &mut Table) -> Result<()> {
    for compared in &COMPARED {
        let (version, disagreements) = compared.disagreements(pages)?;
        for part in [Part::Title, Part::Description, Part::Image] {
            let agreeing = pages.len() - disagreements.iter().filter(|found| found.part == part).count();
            let measure = format!("{part:?} as in {} {version} ({agreeing} of {})", compared.package, pages.len());
            table.goal(&measure, 100.0 * agreeing as f64 / pages.len() as f64, "%", Target::AtLeast(LEAST_PERCENT));
        }
        for Disagreement { part, url, ours, theirs } in disagreements {
            eprintln!("{part:?} of {url}\n  urlmeta: {ours:.600?}\n  {}: {theirs:.600?}", compared.package);
        }
    }
    Ok(())
}

impl Compared {
    /// With the version of the platform's code.
    fn disagreements(&self, pages: &[Page]) -> Result<(String, Vec<Disagreement>)> {
        let Cards { version, cards } = (self.run)(pages)?;
        let mut disagreements = Vec::new();
        for (page, card) in pages.iter().zip(cards) {
            disagreements.extend(compare(&page.url, &self.verdict(page)?, &card));
        }
        Ok((version, disagreements))
    }

    fn verdict(&self, page: &Page) -> Result<Verdict> {
        let mut options = Options::default();
        options.platforms = vec![self.platform];
        let mut verdicts = urlmeta_core::inspect_html(&page.body, &page.url, &options).platforms.unwrap_or_default();
        verdicts.remove(self.platform.as_str()).context("a verdict is missing")
    }
}

fn compare(url: &Url, verdict: &Verdict, real: &RealCard) -> Vec<Disagreement> {
    let parts = [
        (Part::Title, &verdict.title, as_shown(&real.title)),
        (Part::Description, &verdict.description, as_shown(&real.description)),
        (Part::Image, &verdict.image, as_requested(&real.image)),
    ];
    let mut disagreements = Vec::new();
    for (part, ours, theirs) in parts {
        if *ours != theirs {
            let theirs = if real.error.is_empty() { theirs } else { real.error.clone() };
            disagreements.push(Disagreement { part, url: url.clone(), ours: ours.clone(), theirs });
        }
    }
    disagreements
}

/// A client shows a run of white space as one space, and no control characters.
fn as_shown(text: &str) -> String {
    let visible = text.replace(|c: char| c.is_control() && !c.is_whitespace() || c == '\u{feff}', "");
    visible.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Two spellings of one address are the same image.
fn as_requested(address: &str) -> String {
    Url::parse(address).map_or_else(|_| address.to_owned(), String::from)
}
