//! Asks robots.txt about one address, for every platform's crawler at once.

use url::Url;
use urlmeta_fetch::{Clock, RobotsAnswer, RobotsBlock};
use urlmeta_model::PRODUCT;
use urlmeta_rules::{Resource, RobotsCheck};

use super::setup::Pipeline;

impl Pipeline {
    /// Whether robots.txt keeps crawlers from every page, as on a site that is not yet published.
    pub async fn is_closed_to_all(&self, site: &Url, clock: &mut Clock) -> bool {
        let Some(files) = &self.robots else { return false };
        let RobotsAnswer::File(file) = files.get(site, clock).await else { return false };
        site.join("/any-page").is_ok_and(|page| file.0.rule_against(PRODUCT, &page).is_some())
    }

    /// `None` where the site forbids nothing.
    pub(super) async fn robots_check(&self, resource: Resource, url: Url, mut clock: Clock) -> Option<RobotsCheck> {
        let tokens = self.platforms().into_iter().filter_map(|platform| Some(platform.crawler.robots_token?.0));
        let blocks = match self.robots.as_ref()?.get(&url, &mut clock).await {
            RobotsAnswer::File(file) if file.0.forbids_anything() => {
                let url = url.clone();
                let block = move |token: &str| {
                    Some((token.to_owned(), RobotsBlock::Rule(file.0.rule_against(token, &url)?).to_string()))
                };
                self.network.workers.run(0, &clock.resumed(), move || tokens.filter_map(block).collect()).await.ok()
            }
            RobotsAnswer::File(_) | RobotsAnswer::Absent => return None,
            RobotsAnswer::Closed(block) => Some(tokens.map(|token| (token.to_owned(), block.to_string())).collect()),
            RobotsAnswer::Unknown => None,
        };
        Some(RobotsCheck { resource, url, blocks })
    }
}
