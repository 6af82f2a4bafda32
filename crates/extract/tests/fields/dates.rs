//! Dates that depend on the page's language, country or markup.

use rstest::rstest;
use urlmeta_extract::{Depth, Document, Html};

fn read(host: &str, head: &str, body: &str) -> Document {
    let page = format!("{head}<meta charset=utf-8><title>Harbour notes</title><h1>Harbour notes</h1>{body}");
    let url = format!("https://{host}/notes").parse().unwrap();
    urlmeta_extract::read(Html { body: page.as_bytes(), url: &url, charset: None, is_xml: false }, Depth::Fields)
}

#[rstest]
#[case("example.com", "<html lang=en-US>", "04/05/2025", "2025-04-05")]
#[case("example.io", "<html lang=en-US>", "04/05/2025", "2025-04-05")]
#[case("example.com", "<html lang=en-GB>", "04/05/2025", "2025-05-04")]
#[case("example.com", "<html lang=en-PH>", "04/05/2025", "2025-04-05")]
#[case("example.com", "<html lang=es-PR>", "04/05/2025", "2025-04-05")]
#[case("example.com", "<html lang=en-CA>", "04/05/2025", "")]
#[case("example.com", "<html lang=en>", "04/05/2025", "")]
#[case("example.de", "<html lang=en-US>", "04/05/2025", "2025-05-04")]
#[case("example.us", "", "04/05/2025", "2025-04-05")]
#[case("example.com", "<html lang=en-US><meta property=og:locale content=tr_TR>", "04/05/2025", "2025-05-04")]
#[case("example.com", "<html lang=en-US>", "04.05.2025", "2025-05-04")]
#[case("example.com", "", "04.05.2025", "2025-05-04")]
#[case("example.com", "<html lang=ko>", "25.05.04", "2025-05-04")]
#[case("example.com", "<html lang=pl>", "4 listopada 2025", "2025-11-04")]
#[case("example.com", "<html lang=hr>", "4. listopada 2025.", "2025-10-04")]
#[case("example.com", "<html lang=tr>", "4 Haz 2025", "2025-06-04")]
#[case::another_languages_short_month("example.com", "<html lang=en>", "Pro 14 2025", "")]
fn the_locale_decides(#[case] host: &str, #[case] head: &str, #[case] date: &str, #[case] expected: &str) {
    assert_eq!(read(host, head, &format!("<p>{date}</p>")).metadata.published_at, expected);
}

#[rstest]
#[case("<aside><time datetime=2024-03-14>Thursday</time></aside>", "2024-03-14")]
#[case::a_list("<aside><time datetime=2024-03-14>a</time> <time datetime=2024-03-15>b</time></aside>", "")]
#[case::prose("<p>In a talk published on 14 March 2024, the keeper said so.</p>", "")]
#[case::a_footnote("<p>The first tables were published on 14 March 2024.<sup>[4]</sup></p>", "")]
#[case::a_source("<p>Retrieved 14 March 2024</p>", "")]
fn only_the_pages_own_date_counts(#[case] body: &str, #[case] expected: &str) {
    assert_eq!(read("example.com", "", body).metadata.published_at, expected);
}

#[rstest]
#[case("<abbr itemprop=datePublished title=2024-03-14>9:30 AM</abbr>")]
#[case("<span itemprop=datePublished title='When we wrote this'>14 March 2024</span>")]
fn microdata_may_have_its_date_in_a_title(#[case] body: &str) {
    let page = read("example.com", "", body);
    assert_eq!((page.metadata.published_at.as_str(), page.observations.unreadable_date), ("2024-03-14", None));
}
