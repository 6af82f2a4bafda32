//! Reads one page or sitemap of a survey, politely.

use std::sync::Arc;

use url::{Origin, Url};
use urlmeta_model::{ErrorCode, Include, Options, PRODUCT, Page, UrlError};
use urlmeta_rules::platforms::{self, Obstacle, Resource};

use super::sitemap::{self, Sitemap};
use super::{Plan, Skip};
use crate::examine;
use crate::net::{Closure, Folder, Halt, HostSlots, Network, OnceMap, Pauses, Probe, RobotsFiles, Visit};
use urlmeta_extract::Depth;

pub(super) enum Outcome {
    /// `url` is after redirects.
    Page {
        page: Box<Page>,
        url: Url,
        links: Vec<Url>,
    },
    Failed(UrlError),
    Skipped(Skip),
}

pub(super) struct Reader {
    network: Arc<Network>,
    origin: Origin,
    options: Options,
    folder: Option<Folder>,
    obeys_robots: bool,
    robots: RobotsFiles,
    pauses: Pauses,
    images: OnceMap<Probe>,
    /// Pages wait here, before their clock starts.
    admissions: HostSlots,
    requests: HostSlots,
}

impl Reader {
    pub fn new(network: Arc<Network>, origin: Origin, folder: Option<Folder>, plan: &Plan) -> Self {
        let mut options = Options::default();
        (options.allow_partial, options.include, options.language) =
            (true, Include::ALL.to_vec(), plan.language.clone());
        let [admissions, requests] = [(); 2].map(|()| HostSlots::new(network.config.host_concurrency));
        let (robots, pauses, images) = Default::default();
        let obeys_robots = plan.obeys_robots;
        Self { network, origin, options, folder, obeys_robots, robots, pauses, images, admissions, requests }
    }

    pub fn concurrency(&self) -> usize {
        self.network.config.concurrency
    }

    pub async fn read(&self, url: &Url, wants_links: bool) -> Outcome {
        let is_live = self.folder.is_none();
        let _turn = if is_live { Some(self.admissions.take(url).await) } else { None };
        let visit = Visit { robots: (is_live && self.obeys_robots).then_some((&self.robots, PRODUCT)), ..self.visit() };
        let document = match visit.page(url).await {
            Ok(document) => document,
            Err(Halt::Robots(Closure::Rule(_))) => return Outcome::Skipped(Skip::Robots),
            Err(Halt::Failed(error)) if error.code == ErrorCode::UnsupportedContentType => {
                return Outcome::Skipped(Skip::NotAPage);
            }
            Err(halt) => return Outcome::Failed(halt.into_error(self.network.config.fetch_timeout)),
        };
        let url = document.url.clone();
        let mut parsed = match examine::parse(document, if wants_links { Depth::Links } else { Depth::Details }).await {
            Ok(parsed) => parsed,
            Err(error) => return Outcome::Failed(error),
        };
        let links = std::mem::take(&mut parsed.content.links);
        let mut page = Box::new(examine::complete(parsed, &visit, &self.images).await);
        if self.obeys_robots {
            self.apply_robots(&mut page, &url).await;
        }
        Outcome::Page { page, url, links }
    }

    /// The error completes the sentence "The sitemap …".
    pub async fn sitemap(&self, url: &Url) -> Result<Sitemap, String> {
        match self.visit().whole(url, sitemap::MAX_BYTES).await {
            Ok(Some(bytes)) => sitemap::parse(&bytes, Some(url)).map_err(|error| error.to_string()),
            Ok(None) => Err(sitemap::SitemapError::TooLarge.to_string()),
            Err(halt) => Err(format!("cannot be fetched. {}", halt.into_error(self.network.config.fetch_timeout))),
        }
    }

    pub async fn named_sitemaps(&self, site: &Url) -> Vec<Url> {
        let file = self.robots.of(site, &self.visit()).await.unwrap_or_default();
        file.sitemaps.iter().filter_map(|address| site.join(address).ok()).collect()
    }

    fn visit(&self) -> Visit<'_> {
        let visit = Visit::new(&self.network, &self.requests, self.origin.clone(), &self.options);
        Visit { pauses: Some(&self.pauses), folder: self.folder.as_ref(), ..visit }
    }

    /// The site's robots.txt is at hand, so what it does to each platform's crawler costs no further request.
    async fn apply_robots(&self, page: &mut Page, url: &Url) {
        let (Some(details), Some(verdicts)) = (&page.details, &mut page.platforms) else { return };
        let Ok(file) = self.robots.of(url, &self.visit()).await else { return };
        for platform in platforms::ALL {
            let Some(((token, _), verdict)) = platform.crawler.robots_token.zip(verdicts.get_mut(platform.id)) else {
                continue;
            };
            let image = Url::parse(&verdict.image).ok().filter(|image| image.origin() == url.origin());
            let blocked = [(Resource::Page, Some(url)), (Resource::Image, image.as_ref())].into_iter().find_map(
                |(resource, url)| {
                    Some((resource, Obstacle::Robots(Closure::Rule(file.rule_against(token, url?)?).to_string())))
                },
            );
            if let Some(obstacle) = blocked {
                *verdict = platforms::judge(platform, Some(details), &[obstacle]);
            }
        }
    }
}
