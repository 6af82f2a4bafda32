//! Follows sitemap indexes down to their pages.

use std::collections::HashSet;
use std::sync::Arc;

use url::Url;
use urlmeta_extract::sitemap::Sitemap;
use urlmeta_model::text::excerpt;

use super::event::Event;
use super::state::Survey;

const MAX_SITEMAPS: usize = 2000;
const MAX_DEPTH: usize = 5;

/// The names of the sitemaps that led to one, its own last.
type Trail = Vec<Arc<str>>;

impl Survey<'_> {
    pub(super) async fn walk_sitemaps(&mut self, name: String, root: Sitemap) {
        let mut waiting = Vec::new();
        let mut fetched = HashSet::new();
        self.take_sitemap(root, &vec![name.into()], &mut waiting);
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
                    Ok(sitemap) => self.take_sitemap(sitemap, &trail, &mut waiting),
                    Err(fault) => self.bad_sitemap(&trail, fault.to_string()),
                }
            }
        }
    }

    fn take_sitemap(&mut self, sitemap: Sitemap, trail: &Trail, waiting: &mut Vec<(Trail, Url)>) {
        if let Some((count, first)) = sitemap.unusable {
            let first = excerpt(&first, 100);
            self.bad_sitemap(trail, format!("lists {count} that cannot be read as an address, such as \"{first}\"."));
        }
        let name = trail.last().cloned().unwrap_or_default();
        for flaw in &sitemap.flaws {
            self.note(format!("The sitemap {name} {flaw}."));
        }
        let sitemaps = self.take_entries(&name, sitemap.pages, sitemap.sitemaps);
        let room = (MAX_SITEMAPS + 1).saturating_sub(waiting.len());
        waiting.extend(sitemaps.into_iter().take(room).rev().map(|url| (trail.clone(), url)));
    }

    fn bad_sitemap(&mut self, trail: &Trail, fault: String) {
        let name = trail.last().map(ToString::to_string).unwrap_or_default();
        (self.report)(Event::BadSitemap(name, format!("The sitemap {fault}")));
    }
}
