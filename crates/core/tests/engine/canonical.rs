//! The requests for og:url and the canonical link.

use rstest::rstest;
use urlmeta_model::{Card, Include, Options, Page};
use urlmeta_testkit::files::png;
use urlmeta_testkit::{Reply, Site, closed_port};

use crate::{fetch, fetch_with_everything, meta, open_config, rules, run};

fn card(title: &str) -> String {
    meta("og:title", title)
}

fn link(href: &str) -> String {
    format!("<link rel=canonical href=\"{href}\">")
}

/// Its `/post` names `/named` in both tags.
async fn site_with(named: Reply) -> Site {
    let site = Site::start().await;
    let html = card("Tides") + &meta("og:url", &site.url("/named#top")) + &link("/named");
    site.route("/post", Reply::html(html)).route("/named", named);
    site
}

fn targets(site: &Site) -> Vec<String> {
    site.seen().into_iter().map(|seen| seen.target).collect()
}

fn title_on<'a>(page: &'a Page, platform: &str) -> &'a str {
    &page.platforms.as_ref().unwrap()[platform].title
}

#[rstest]
#[case::twin(Reply::html(card("Tides")), &[])]
#[case::another_page(Reply::html(card("Boats")), &["canonical-elsewhere"])]
#[case::back_to_the_page(Reply::redirect("/post"), &["canonical-redirects"])]
#[case::missing(Reply::status(404), &["canonical-broken"])]
#[case::failing(Reply::status(500), &["canonical-broken"])]
#[case::a_loop(Reply::redirect("/named"), &["canonical-broken"])]
#[case::a_file(Reply::of("image/png", png(9, 9, 0)), &["canonical-broken"])]
#[case::forbidden(Reply::status(403), &[])]
#[case::too_often(Reply::status(429), &[])]
#[case::challenge(Reply::html("<title>Just a moment...</title>"), &[])]
#[tokio::test]
async fn only_an_answer_that_proves_a_fault_is_a_finding(#[case] named: Reply, #[case] expected: &[&str]) {
    let site = site_with(named).await;
    assert_eq!(rules(&fetch_with_everything(site.url("/post")).await), expected);
}

#[tokio::test]
async fn an_address_is_requested_once_and_only_when_it_is_needed() {
    let site = site_with(Reply::status(404)).await;
    let mut without_probe = Options::default();
    without_probe.include = vec![Include::Platforms];
    without_probe.probe_image = false;
    run(open_config(), without_probe, site.url("/post")).await.unwrap();
    fetch(site.url("/post")).await.unwrap();
    assert_eq!(targets(&site), ["/post", "/robots.txt", "/post"]);

    fetch_with_everything(site.url("/post")).await;
    let pages = || targets(&site).into_iter().filter(|target| target != "/robots.txt").collect::<Vec<_>>();
    assert_eq!(pages()[2..], ["/post", "/named"]);

    site.route("/own", Reply::html(meta("og:url", &site.url("/own#top")) + &link("/own")));
    fetch_with_everything(site.url("/own")).await;
    assert_eq!(pages()[4..], ["/own"]);
}

#[rstest]
#[tokio::test]
async fn facebook_shows_the_card_that_og_url_names(#[values(false, true)] as_crawlers: bool) {
    let site = site_with(Reply::html(card("Boats") + &meta("og:image", "/boat.png") + &link("/third"))).await;
    site.route("/boat.png", Reply::of("image/png", png(300, 300, 0)));
    let mut options = Options::default();
    options.include = vec![Include::Platforms];
    options.as_crawlers = as_crawlers;
    let page = run(open_config(), options, site.url("/post")).await.unwrap();

    assert_eq!([title_on(&page, "facebook"), title_on(&page, "x"), &page.metadata.title], ["Boats", "Tides", "Tides"]);
    let facebook = &page.platforms.as_ref().unwrap()["facebook"];
    assert_eq!((facebook.card, &facebook.image), (Card::Small, &site.url("/boat.png")));
    assert!(facebook.notes[0].contains(&site.url("/named")));
    assert!(!targets(&site).contains(&"/third".to_owned()));
}

#[rstest]
#[case("/list/page/2/", &[])]
#[case("/list/?page=2", &[])]
#[case("/list/tides/", &["canonical-elsewhere"])]
#[tokio::test]
async fn the_later_pages_of_a_list_may_name_its_first(#[case] path: &'static str, #[case] expected: &[&str]) {
    let site = Site::start().await;
    site.route("/list/", Reply::html(card("Notes")));
    site.when(move |seen| seen.target == path, Reply::html(card("More notes") + &link("/list/")));
    let page = fetch_with_everything(site.url(path)).await;
    assert_eq!((rules(&page).as_slice(), title_on(&page, "facebook")), (expected, "More notes"));
}

#[tokio::test]
async fn a_server_that_is_gone_breaks_the_address() {
    let (_socket, address) = closed_port();
    let site = Site::serving(Reply::html(link(&format!("http://{address}/")))).await;
    assert_eq!(rules(&fetch_with_everything(site.url("/")).await), ["canonical-broken"]);
}
