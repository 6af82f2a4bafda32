//! Decides which of a sitemap's entries belong to the site, and says what became of the others.

use std::sync::Arc;

use url::Url;
use urlmeta_model::address;
use urlmeta_rules::{Leftover, leftover};

use super::event::{Event, FoundIn};
use super::state::Survey;

/// Some of a sitemap's entries: how many, and the first.
#[derive(Default)]
struct EntryCount(Option<(usize, Url)>);

impl EntryCount {
    fn add(&mut self, url: &Url) {
        self.0.get_or_insert_with(|| (0, url.clone())).0 += 1;
    }
}

/// The entries of one sitemap that are not simply the site's own.
#[derive(Default)]
struct ForeignEntries {
    local: EntryCount,
    staging: EntryCount,
    placeholder: EntryCount,
    /// Pages of another site than the one that is checked.
    left_out: EntryCount,
    /// Pages that are checked, but are not on the sitemap's host.
    on_other_host: EntryCount,
}

impl Survey<'_> {
    /// Offers the site's pages, and returns the sitemaps to read next.
    pub(super) fn take_entries(&mut self, name: &Arc<str>, pages: Vec<Url>, sitemaps: Vec<Url>) -> Vec<Url> {
        // A saved sitemap has no address, and its user has named the hosts in it.
        let own = address::resolve(None, name);
        let site = self.scope.as_ref().map(|scope| scope.folder.clone()).or(own.clone());
        let mut foreign = ForeignEntries::default();
        for page in pages {
            let page = self.source.published(page);
            if foreign.is_leftover(&page, site.as_ref()) {
                continue;
            }
            if self.is_other_site(&page) {
                foreign.left_out.add(&page);
            } else if self.scope.as_ref().is_none_or(|scope| scope.contains(&page)) {
                if own.as_ref().is_some_and(|own| own.host() != page.host() || own.port() != page.port()) {
                    foreign.on_other_host.add(&page);
                }
                self.frontier.mark_listed(&page);
                // A folder's walk has found the pages that have a file.
                if self.source.folder.as_ref().is_none_or(|folder| folder.file_for(&page).is_none()) {
                    self.offer(page, Some(FoundIn::Sitemap(name.clone())));
                }
            }
        }
        let mut next = Vec::new();
        for sitemap in sitemaps {
            let sitemap = self.source.published(sitemap);
            if foreign.is_leftover(&sitemap, site.as_ref()) {
                continue;
            }
            if self.source.folder.as_ref().is_some_and(|folder| folder.file_for(&sitemap).is_none()) {
                self.note(format!("The sitemap {sitemap} is not in the folder, so its pages were not looked for."));
            } else {
                next.push(sitemap);
            }
        }
        self.report_foreign(name, foreign);
        next
    }

    fn is_other_site(&self, page: &Url) -> bool {
        match (&self.source.folder, &self.scope) {
            (Some(folder), _) => page.host() != folder.base.host() || page.port() != folder.base.port(),
            (None, Some(scope)) => !address::is_same_site(page, &scope.folder),
            (None, None) => false,
        }
    }

    fn report_foreign(&mut self, name: &str, foreign: ForeignEntries) {
        let leftovers = [
            (Leftover::Local, foreign.local),
            (Leftover::Staging, foreign.staging),
            (Leftover::Placeholder, foreign.placeholder),
        ];
        for (kind, entries) in leftovers {
            if let Some((count, first)) = entries.0 {
                (self.report)(Event::Leftovers { sitemap: name.to_owned(), kind, count, first });
            }
        }
        for (entries, fate) in [(foreign.left_out, "not checked"), (foreign.on_other_host, "read from there")] {
            let Some((count, first)) = entries.0 else { continue };
            let origin = first.origin().ascii_serialization();
            let (pages, were) = if count == 1 { ("page", "it was") } else { ("pages", "they were") };
            let mut note =
                format!("The sitemap {name} lists {count} {pages} on another host, {origin}, and {were} {fate}.");
            if self.source.stand_in.is_none()
                && (self.source.folder.is_some() || !address::is_same_site(&first, &self.source.url))
            {
                note += &format!(" If what you are checking will be published there, use --base-url {origin}");
            }
            self.note(note);
        }
    }
}

impl ForeignEntries {
    /// Whether an address is of development or staging or is a placeholder, where `site` is not. It is counted if so.
    fn is_leftover(&mut self, url: &Url, site: Option<&Url>) -> bool {
        match site.and_then(|site| leftover(url, site)) {
            Some(Leftover::Local) => self.local.add(url),
            Some(Leftover::Staging) => self.staging.add(url),
            Some(Leftover::Placeholder) => self.placeholder.add(url),
            None => return false,
        }
        true
    }
}
