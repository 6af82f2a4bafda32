//! Finds a survey's first pages, for each kind of target.

use url::Url;
use urlmeta_extract::Depth;
use urlmeta_extract::sitemap::Sitemap;
use urlmeta_fetch::{BuildFolder, RobotsAnswer};
use urlmeta_model::{UrlError, address};

use super::build_folder::{self, Entry, MAX_WALKS_OF_LINK, USUAL_SITEMAP};
use super::event::{Event, Skip};
use super::reader::PageOutcome;
use super::scope::SiteFolder;
use super::state::Survey;

const SITEMAP_ENDINGS: [&str; 5] = [".xml", ".gz", ".txt", ".atom", ".rss"];
/// The walk blocks its thread, so after this many entries it lets the caller see an interrupt.
const ENTRIES_AT_A_TIME: usize = 256;

pub(super) fn is_named_as_sitemap(url: &Url) -> bool {
    let path = url.path().to_ascii_lowercase();
    SITEMAP_ENDINGS.iter().any(|ending| path.ends_with(ending))
}

impl Survey<'_> {
    pub(super) async fn begin_in_folder(&mut self, folder: &BuildFolder) -> Result<(), String> {
        self.scope = Some(SiteFolder { folder: folder.base.clone() });
        self.walk_folder(folder).await?;
        self.walk_sitemaps_of_robots(&folder.base, build_folder::sitemaps(folder)).await;
        Ok(())
    }

    async fn walk_folder(&mut self, folder: &BuildFolder) -> Result<(), String> {
        let mut repeated_link = None;
        for (index, entry) in build_folder::entries(&folder.root, &folder.base).enumerate() {
            match entry {
                Entry::Page { url, .. } => self.offer(url, None),
                Entry::Unreadable { url, path, reason } => {
                    let message = format!("{} cannot be read: {reason}.", path.display());
                    if path == folder.root {
                        return Err(message);
                    }
                    let is_wanted = (self.plan.admits)(&url);
                    (self.report)(if is_wanted {
                        Event::Unreadable(url, message)
                    } else {
                        Event::Skipped(Skip::Excluded)
                    });
                }
                Entry::RepeatedLink(path) => repeated_link = repeated_link.or(Some(path)),
                Entry::Other => {}
            }
            if self.frontier.is_full() {
                break;
            }
            if index % ENTRIES_AT_A_TIME == 0 {
                tokio::task::yield_now().await;
            }
        }
        if let Some(path) = repeated_link {
            self.note(format!(
                "Some symbolic links are reached by more than {MAX_WALKS_OF_LINK} paths. The further ones were not \
                followed, such as {}.",
                path.display()
            ));
        }
        Ok(())
    }

    /// Returns what reading `url` gave, if it is one of the site's pages.
    pub(super) async fn begin_at(&mut self, url: &Url) -> Result<Option<PageOutcome>, String> {
        let is_sitemap = is_named_as_sitemap(url);
        let first = if is_sitemap {
            PageOutcome::Skipped(Skip::NotAPage)
        } else {
            self.reader.read(url, Depth::Links, true).await
        };
        let scope = match &first {
            PageOutcome::Skipped(Skip::NotAPage) => {
                let sitemap = self.reader.sitemap(url).await.map_err(|fault| format!("The sitemap {fault}"))?;
                self.walk_sitemaps(url.to_string(), sitemap).await;
                return Ok(None);
            }
            PageOutcome::Page { url: reached, .. } if self.is_off_preview(reached) => {
                return Err(format!(
                    "It redirects to {reached}. Name that address if it is the preview's, or send the login with --header."
                ));
            }
            PageOutcome::Page { url: reached, links, .. } => SiteFolder::around_start(url, reached, links),
            _ => SiteFolder::around_start(url, url, &[]),
        };
        let home = scope.folder.clone();
        (self.report)(Event::Scope(scope.clone()));
        self.scope = Some(scope);

        let sitemaps = self.named_sitemaps(&home).await;
        // A staging site's robots.txt usually names the production sitemap.
        if let Some(other) = sitemaps.iter().find(|sitemap| !address::is_same_site(sitemap, &home)) {
            self.note(format!(
                "robots.txt names a sitemap on another host, {other}; only its pages on this one count."
            ));
        }
        let usual = home.join(USUAL_SITEMAP).ok().filter(|usual| !sitemaps.contains(usual));
        self.walk_sitemaps_of_robots(&home, sitemaps).await;
        if self.frontier.has_seen_any() {
            return Ok(self.frontier.withdraw(url).then_some(first));
        }

        // Nothing names this sitemap, so it may be missing, and the links count too.
        self.follows_links = true;
        if let Some(usual) = usual
            && let Ok(sitemap) = self.reader.sitemap(&usual).await
        {
            self.walk_sitemaps(usual.into(), sitemap).await;
        }
        match first {
            PageOutcome::Failed(failed) if !self.frontier.has_seen_any() => Err(UrlError::from(&*failed).message),
            // A folder need not have a page of its own.
            PageOutcome::Failed(_) => Ok(self.frontier.withdraw(url).then_some(first)),
            _ => {
                self.frontier.withdraw(url);
                self.frontier.mark_seen(url);
                Ok(Some(first))
            }
        }
    }

    fn is_off_preview(&self, url: &Url) -> bool {
        self.source.stand_in.as_ref().is_some_and(|hosts| !address::is_same_site(url, &hosts.production))
    }

    async fn walk_sitemaps_of_robots(&mut self, site: &Url, sitemaps: Vec<Url>) {
        let name = format!("{}/robots.txt", site.origin().ascii_serialization());
        self.walk_sitemaps(name, Sitemap { sitemaps, ..Sitemap::default() }).await;
    }

    async fn named_sitemaps(&mut self, site: &Url) -> Vec<Url> {
        match self.reader.robots(site).await {
            RobotsAnswer::File(file) => {
                let named = file.0.sitemaps.iter().filter_map(|written| address::resolve(Some(site), written));
                named.map(|url| self.source.published(url)).collect()
            }
            RobotsAnswer::Unknown => {
                self.note("robots.txt did not answer in time, so it is taken to allow everything; crawlers may not.");
                Vec::new()
            }
            RobotsAnswer::Absent | RobotsAnswer::Closed(_) => Vec::new(),
        }
    }
}
