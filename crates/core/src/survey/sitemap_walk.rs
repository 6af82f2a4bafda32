//! Follows sitemap indexes down to their pages.

use std::collections::HashSet;

use url::Url;
use urlmeta_model::text::excerpt;

use super::sitemap::Sitemap;
use super::{Event, Survey};

const MAX_SITEMAPS: usize = 2000;
const MAX_DEPTH: usize = 5;

impl Survey<'_> {
    /// With a `site`, pages on other hosts are left out.
    pub(super) async fn walk_sitemaps(&mut self, name: String, root: Sitemap, site: Option<&Url>) {
        // Each entry has the names that led to it, its own last.
        let (mut waiting, mut fetched) = (Vec::new(), HashSet::new());
        let mut current = Some((vec![name], root));
        loop {
            if let Some((trail, sitemap)) = current.take() {
                if let Some((count, first)) = sitemap.unusable {
                    let fault = format!(
                        "lists {count} that cannot be read as an address, such as \"{}\".",
                        excerpt(&first, 100)
                    );
                    self.bad_sitemap(&trail, fault);
                }
                let is_on_site =
                    |page: &Url| site.is_none_or(|site| site.host() == page.host() && site.port() == page.port());
                sitemap.pages.into_iter().filter(is_on_site).for_each(|page| self.offer(page));
                let room = (MAX_SITEMAPS + 1).saturating_sub(waiting.len());
                waiting.extend(sitemap.sitemaps.into_iter().take(room).rev().map(|url| (trail.clone(), url)));
            }
            let Some((mut trail, url)) = waiting.pop().filter(|_| !self.frontier.is_full()) else { return };
            if trail.iter().any(|name| name == url.as_str()) {
                self.bad_sitemap(&trail, format!("is part of a loop: it lists {url}, which leads back to it."));
            } else if trail.len() > MAX_DEPTH {
                self.bad_sitemap(
                    &trail,
                    format!("is more than {MAX_DEPTH} indexes deep, so its entries were not read."),
                );
            } else if fetched.len() == MAX_SITEMAPS {
                return self.bad_sitemap(
                    &trail,
                    format!("leads to more than {MAX_SITEMAPS} sitemaps; the rest were not read."),
                );
            } else if fetched.insert(url.clone()) {
                trail.push(url.to_string());
                match self.reader.sitemap(&url).await {
                    Ok(sitemap) => current = Some((trail, sitemap)),
                    Err(fault) => self.bad_sitemap(&trail, fault),
                }
            }
        }
    }

    fn bad_sitemap(&mut self, trail: &[String], fault: String) {
        let name = trail.last().cloned().unwrap_or_default();
        (self.report)(Event::BadSitemap(name, format!("The sitemap {fault}")));
    }
}
