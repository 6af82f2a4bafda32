//! What a reader must know of a run as a whole. The HTML report says the same.

use url::Url;
use urlmeta_model::text::excerpt;
use urlmeta_model::{Page, PageList, address};

use crate::run::Run;

const MAX_NAMED: usize = 3;

pub fn for_run(run: &Run) -> Vec<String> {
    let mut notes = Vec::new();
    if let Some(site) = &run.site {
        if !site.has_sitemap {
            notes.push("No sitemap was found, so these are the page and those that it links to.".to_owned());
        }
        if site.is_partial && run.urls.len() == PageList::MAX_PAGES {
            notes.push(format!("The site has more pages than these {}.", PageList::MAX_PAGES));
        } else if site.is_partial {
            notes.push("Some of the site's sitemaps could not be read, so pages may be missing.".to_owned());
        }
    }
    let pages: Vec<&Page> = run.arrived().filter_map(|(_, inspected)| inspected.page()).collect();
    notes.extend(hash_routes(&pages));
    notes.extend(redirects(&pages));
    notes
}

fn hash_routes(pages: &[&Page]) -> Option<String> {
    let is_route =
        |url: &&str| url.split_once('#').is_some_and(|(_, rest)| rest.starts_with(['/', '!']) && rest.len() > 1);
    let routes: Vec<&str> = pages.iter().map(|page| page.url.as_str()).filter(is_route).collect();
    (!routes.is_empty()).then(|| {
        format!(
            "What follows # never reaches the server, so crawlers get one card for every such route: {}. \
            Give each route a path of its own, with its own tags.",
            named(&routes)
        )
    })
}

/// One link may have moved to another page, but not to the home page, and several not to one.
fn redirects(pages: &[&Page]) -> Vec<String> {
    let route = |url: &Url| {
        url.path().rsplit_once("/index.").map_or(url.path(), |(folder, _)| folder).trim_end_matches('/').to_owned()
    };
    let mut targets: Vec<(Url, Vec<String>, Vec<&str>)> = Vec::new();
    for page in pages {
        let (Ok(asked), Ok(reached)) = (address::parse_local(&page.url), Url::parse(&page.final_url)) else { continue };
        let from = route(&asked);
        // A short link is meant to lead elsewhere, and a home page to its language.
        if from == route(&reached) || from.is_empty() || !address::is_same_site(&asked, &reached) {
            continue;
        }
        match targets.iter_mut().find(|(known, ..)| route(known) == route(&reached) && known.host() == reached.host()) {
            Some((_, routes, _)) if routes.contains(&from) => {}
            Some((_, routes, links)) => {
                routes.push(from);
                links.push(&page.url);
            }
            None => targets.push((reached, vec![from], vec![&page.url])),
        }
    }
    targets.retain(|(target, routes, _)| routes.len() > 1 || target.path() == "/" && target.query().is_none());
    let note = |(target, _, links): &(Url, _, Vec<&str>)| {
        format!(
            "The server redirects {} to {}, so crawlers get that page's card. Serve each page at its own address, without a sign-in.",
            named(links),
            excerpt(target.as_str(), 80)
        )
    };
    targets.iter().take(MAX_NAMED).map(note).collect()
}

fn named(urls: &[&str]) -> String {
    let first: Vec<String> = urls.iter().take(MAX_NAMED).map(|url| excerpt(url, 80)).collect();
    match urls.len() - first.len() {
        0 => first.join(", "),
        more => format!("{} and {more} more", first.join(", ")),
    }
}
