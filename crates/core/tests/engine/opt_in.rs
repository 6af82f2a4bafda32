//! What the opt-in platforms need of the network: headers, redirects, further images and the canonical page.

use futures_util::StreamExt;
use urlmeta_core::{Config, Inspector, Target};
use urlmeta_model::{Card, Options, PlatformChoice, UrlResult};
use urlmeta_testkit::files::png;
use urlmeta_testkit::{Authority, Reply, Site};

use crate::{meta, open_config};

fn page(title: &str, image: &str) -> String {
    [meta("og:title", title), meta("og:description", "Tides"), meta("og:image", image)].concat()
}

fn picture(width: u32, height: u32) -> Reply {
    Reply::of("image/png", png(width, height, 900))
}

fn choosing(choice: PlatformChoice) -> Options {
    let mut options = Options::default();
    options.platforms = vec![choice];
    options
}

async fn inspect(config: Config, options: Options, url: String) -> UrlResult {
    Inspector::new(config).unwrap().inspect([Target::Url(url)], options, None).next().await.unwrap()
}

#[tokio::test]
async fn signal_wants_https_and_the_images_length() {
    let authority = Authority::generate();
    let site = Site::with_tls(authority.valid_for("localhost")).await;
    site.route("/", Reply::html(page("Notes", "/a.png"))).route("/a.png", picture(1200, 630));
    site.route("/chunks", Reply::html(page("Notes", "/b.png"))).route("/b.png", picture(1200, 630).without_length());
    let card = async |url: String| {
        let mut config = open_config();
        config.extra_certificates.push(authority.root_pem());
        inspect(config, choosing(PlatformChoice::Signal), url).await.platforms().unwrap()["signal"].card
    };
    let secure = format!("https://localhost:{}", site.address.port());
    assert_eq!(card(format!("{secure}/")).await, Card::Large);
    assert_eq!(card(format!("{secure}/chunks")).await, Card::Text);
    let plain = Site::serving(Reply::html(meta("og:title", "Notes"))).await;
    assert_eq!(card(plain.url("/")).await, Card::None);
}

#[tokio::test]
async fn lemmy_follows_one_redirect_to_a_full_address() {
    let site = Site::start().await;
    site.route("/", Reply::html(page("Notes", "/a.png"))).route("/a.png", picture(1200, 630));
    site.route("/full", Reply::redirect(site.url("/"))).route("/twice", Reply::redirect(site.url("/full")));
    site.route("/relative", Reply::redirect("/"));
    for as_crawlers in [false, true] {
        for (path, card) in [("/full", Card::Small), ("/twice", Card::None), ("/relative", Card::None)] {
            let mut options = choosing(PlatformChoice::Lemmy);
            options.as_crawlers = as_crawlers;
            let result = inspect(open_config(), options, site.url(path)).await;
            assert_eq!(result.platforms().unwrap()["lemmy"].card, card, "{path} {as_crawlers}");
        }
    }
}

#[tokio::test]
async fn a_second_image_is_requested_only_for_mattermost() {
    let site = Site::start().await;
    site.route("/", Reply::html(page("Notes", "/a.png") + &meta("og:image", "/logo.png")));
    site.route("/a.png", picture(1200, 630)).route("/logo.png", picture(100, 100));
    inspect(open_config(), choosing(PlatformChoice::Default), site.url("/")).await;
    assert!(site.seen().iter().all(|seen| seen.target != "/logo.png"));
    let result = inspect(open_config(), choosing(PlatformChoice::Mattermost), site.url("/")).await;
    assert_eq!(result.platforms().unwrap()["mattermost"].image, site.url("/logo.png"));
}

#[tokio::test]
async fn discourse_shows_the_canonical_pages_card() {
    let site = Site::start().await;
    let link = format!("<link rel=canonical href='{}'>", site.url("/home"));
    site.route("/", Reply::html(page("Notes", "/a.png") + &link)).route("/a.png", picture(1200, 630));
    site.route("/home", Reply::html(page("Home", "/home.png"))).route("/home.png", picture(1200, 630));
    let result = inspect(open_config(), choosing(PlatformChoice::All), site.url("/")).await;
    let verdicts = result.platforms().unwrap();
    assert_eq!((verdicts["discourse"].title.as_str(), verdicts["lemmy"].title.as_str()), ("Home", "Notes"));
    assert_eq!(verdicts["discourse"].findings, []);
}

#[tokio::test]
async fn the_crawler_check_asks_only_as_the_chosen_platforms() {
    let site = Site::start().await;
    site.route("/", Reply::html(page("Notes", "/a.png"))).route("/a.png", picture(1200, 630));
    site.when(|seen| seen.headers["user-agent"].starts_with("Synapse"), Reply::status(403));
    let mut options = choosing(PlatformChoice::Matrix);
    options.as_crawlers = true;
    let result = inspect(open_config(), options.clone(), site.url("/")).await;
    assert_eq!(result.platforms().unwrap()["matrix"].card, Card::None);
    assert_eq!(site.seen().iter().filter(|seen| seen.target == "/").count(), 2);

    options.platforms = vec![PlatformChoice::All];
    let result = inspect(open_config(), options, site.url("/")).await;
    let statuses = result.platforms().unwrap().values().map(|verdict| verdict.crawl.as_ref().unwrap().status);
    assert_eq!(statuses.filter(|status| *status == Some(200)).count(), 16);
}

#[tokio::test]
async fn a_link_to_a_file_has_verdicts_only_for_named_platforms() {
    let site = Site::start().await;
    site.route("/a.pdf", Reply::of("application/pdf", "%PDF-1.7"));
    assert!(inspect(open_config(), Options::default(), site.url("/a.pdf")).await.platforms().is_none());
    let result = inspect(open_config(), choosing(PlatformChoice::Discourse), site.url("/a.pdf")).await;
    assert_eq!(result.platforms().unwrap()["discourse"].title, "a.pdf");
}
