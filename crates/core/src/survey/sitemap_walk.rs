//! Follows sitemap indexes down to their pages.

use std::collections::HashSet;
use std::sync::Arc;

use url::Url;
use urlmeta_model::text::excerpt;

use super::sitemap::Sitemap;
use super::{Event, Survey};

const MAX_SITEMAPS: usize = 2000;
const MAX_DEPTH: usize = 5;

/// The names of the sitemaps that led to one, its own last.
type Trail = Vec<Arc<str>>;

impl Survey<'_> {
    /// With a `site`, pages on other hosts are left out.
    pub(super) async fn walk_sitemaps(&mut self, name: String, root: Sitemap, site: Option<&Url>) {
        let mut waiting = Vec::new();
        let mut fetched = HashSet::new();
        self.take_sitemap(root, &vec![name.into()], site, &mut waiting);
        while !self.frontier.is_full()
            && let Some((mut trail, url)) = waiting.pop()
        {
            if trail.iter().any(|name| **name == *url.as_str()) {
                self.bad_sitemap(&trail, format!("is part of a loop: it lists {url}, which leads back to it."));
            } else if trail.len() > MAX_DEPTH {
                self.bad_sitemap(
                    &trail,
                    format!("is more than {MAX_DEPTH} indexes deep, so its entries were not read."),
                );
            } else if fetched.len() == MAX_SITEMAPS {
                self.bad_sitemap(
                    &trail,
                    format!("leads to more than {MAX_SITEMAPS} sitemaps; the rest were not read."),
                );
                return;
            } else if fetched.insert(url.clone()) {
                trail.push(url.as_str().into());
                match self.reader.sitemap(&url).await {
                    Ok(sitemap) => self.take_sitemap(sitemap, &trail, site, &mut waiting),
                    Err(fault) => self.bad_sitemap(&trail, fault.to_string()),
                }
            }
        }
    }

    fn take_sitemap(&mut self, sitemap: Sitemap, trail: &Trail, site: Option<&Url>, waiting: &mut Vec<(Trail, Url)>) {
        if let Some((count, first)) = sitemap.unusable {
            let first = excerpt(&first, 100);
            self.bad_sitemap(trail, format!("lists {count} that cannot be read as an address, such as \"{first}\"."));
        }
        for flaw in &sitemap.flaws {
            (self.report)(Event::Note(format!("the sitemap {} {flaw}", own_name(trail))));
        }
        for page in sitemap.pages {
            if site.is_none_or(|site| site.host() == page.host() && site.port() == page.port()) {
                self.offer(page);
            }
        }
        let room = (MAX_SITEMAPS + 1).saturating_sub(waiting.len());
        waiting.extend(sitemap.sitemaps.into_iter().take(room).rev().map(|url| (trail.clone(), url)));
    }

    fn bad_sitemap(&mut self, trail: &Trail, fault: String) {
        (self.report)(Event::BadSitemap(own_name(trail).to_owned(), format!("The sitemap {fault}")));
    }
}

fn own_name(trail: &Trail) -> &str {
    trail.last().map_or("", |name| name)
}
