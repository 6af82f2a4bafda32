//! The same comparison, on invented pages that each turn on one rule.

use std::io::ErrorKind;
use std::net::TcpListener;

use super::*;

fn og(key: &str, content: &str) -> String {
    format!(r#"<meta property="og:{key}" content="{content}">"#)
}

fn named(key: &str, content: &str) -> String {
    format!(r#"<meta name="{key}" content="{content}">"#)
}

fn page(head: &str, body: &str) -> Vec<u8> {
    format!("<!doctype html>\n<html>\n<head>\n<meta charset=utf-8>\n{head}\n</head>\n<body>\n{body}\n</body></html>")
        .into()
}

fn head(tags: &[&str]) -> Vec<u8> {
    page(&tags.concat(), "")
}

fn titles() -> Vec<Vec<u8>> {
    let plain = "<title>Plain title</title>";
    let site = og("site_name", "Quay");
    vec![
        head(&[plain, &og("title", "First"), &og("title", "Last")]),
        head(&[plain, &og("title", ""), &og("title", "Filled")]),
        head(&[plain, &og("title", "Filled"), &og("title", "")]),
        head(&[plain, &og("title", " "), &site]),
        head(&[plain, &named("og:title", "By name")]),
        head(&[plain, r#"<meta property="OG:Title" content="Upper case">"#]),
        head(&[plain, r#"<meta property="og:title" name="twitter:title" content="Two keys">"#]),
        head(&[plain, r#"<meta property="twitter:title" content="Twitter by property">"#]),
        head(&[plain, r#"<meta property="twitter:title" name="twitter:title" content="Named twice">"#]),
        head(&[plain, r#"<meta property="og:title" value="No content">"#]),
        head(&[plain, "<title>Second title</title>"]),
        head(&["<title>Tides | Quay</title>", &site]),
        head(&["<title>Tides  |  Quay</title>", &site]),
        head(&["<title>Tides\n and moorings - Quay</title>", &site]),
        head(&["<title>Tides: quay.example</title>"]),
        head(&["<title>潮・港</title>", &named("application-name", "港")]),
        head(&[&og("title", "Fish &amp;amp; chips &amp;#8211; caf&amp;eacute;")]),
        head(&[&og("title", &"Long harbour title ".repeat(8))]),
        head(&[&og("title", &"🐟".repeat(60))]),
        head(&[&format!("<title>Wide{}apart from its end</title>", " ".repeat(90))]),
        page(plain, "<svg><title>Menu icon</title></svg><p>Text</p>"),
        page(plain, "<template><svg><title>Unused</title></svg></template>"),
        page("<title></title>", "<h1>Mixed <b>heading</b></h1><h2><a href=/>Linked heading</a></h2>"),
        page("", "<p>No title at all</p>"),
    ]
}

fn descriptions() -> Vec<Vec<u8>> {
    let title = og("title", "Tides");
    let long = "Moorings and tides, ".repeat(40);
    vec![
        head(&[&title, &og("description", "Tides")]),
        head(&[&title, &og("description", &long)]),
        head(&[&title, &og("description", &"港".repeat(600))]),
        head(&[&title, &named("description", &long)]),
        head(&[&title, &named("description", &long.repeat(2))]),
        head(&[&title, &named("description", "First"), &named("description", "Last")]),
        head(&[&title, &named("DC.Description", "Dublin Core"), &named("description", "Plain")]),
        head(&[&title, &named("Description", "Capital")]),
        head(&[&title, &named("twitter:description", "Twitter"), &named("description", "Plain")]),
        page(
            &title,
            "<nav>Home</nav><ul role=menu><li>Shop</ul><p>The tide <b>turns</b> at noon.<footer>Legal</footer>",
        ),
        page(&title, &format!("<p>{long}</p><p>Never reached</p>")),
    ]
}

fn images() -> Vec<Vec<u8>> {
    let icon = r#"<link rel="shortcut icon" href="/icon.png">"#;
    vec![
        head(&[&og("image", "/first.png"), &og("image", "/last.png")]),
        head(&[&og("image", ""), &og("image", "/second.png"), &named("twitter:image", "/twitter.png")]),
        head(&[&og("image:url", "/url.png"), &og("image:secure_url", "/secure.png")]),
        head(&[r#"<base href="https://cdn.example/">"#, &og("image", "near by.png?a=1&amp;b=2")]),
        head(&[&og("title", "Template left in"), &og("image", "https://[domain]/a.png")]),
        head(&[r#"<link rel="apple-touch-icon" href="/touch.png"><link rel="image_src" href="/src.png">"#]),
        head(&[r#"<link rel="apple-touch-icon" href="/touch.png">"#, icon]),
        page(icon, r#"<img src="/a.png"><meta itemprop="primaryImage" content="/microdata.png">"#),
        page(icon, r#"<img src="/a.png"><img src="/b.png" width=300 height=200><img src="/c.png" width=900 height=9>"#),
        page(
            icon,
            r#"<img src=""><noscript><img src="/pixel.gif" width=1 height=1></noscript><img src="/a.png" width="50%">"#,
        ),
    ]
}

fn structures() -> Vec<Vec<u8>> {
    let tags = [og("title", "Tides"), og("description", "Moorings"), og("image", "/a.png")].concat();
    let many_keys: String = (0..50).map(|number| og(&format!("key{number}"), "value")).collect();
    let german = b"<title>Gr\xfc\xdfe aus K\xf6ln</title></head><p>Die F\xe4hre f\xe4hrt \xfcber den Rhein, und sie ist nicht gro\xdf.";
    vec![
        page("<title>Plain</title>", &tags),
        head(&["<title>Plain</title><div></div>", &tags]),
        head(&["<title>Plain</title>Warning: stray text", &tags]),
        head(&[r#"<noscript><img src="/pixel.gif"></noscript>"#, &tags]),
        head(&["<title>Plain</title><noscript>", &tags, "</noscript>"]),
        head(&["<title>Plain</title>", &tags, &many_keys]),
        head(&["<title>Plain</title><!--", &"x".repeat(1 << 20), "-->", &tags]),
        format!("<html><head></head>{tags}<body>").into(),
        format!("\u{feff}{tags}").into(),
        [b"<head><meta charset=iso-8859-1>".as_slice(), german].concat(),
        [b"<head><meta http-equiv=content-type content='text/html; charset=iso-8859-1'>".as_slice(), german].concat(),
        "<head><meta charset=iso-8859-1><title>Grüße aus Köln über die Fähre</title>".into(),
        "<head><meta charset=shift_jis><title>潮と港の覚え書き、満潮と干潮の時刻</title>".into(),
    ]
}

fn pages(bodies: Vec<Vec<u8>>) -> Vec<Page> {
    let page = |(number, body)| Page {
        url: format!("https://quay.example/notes/{number}").parse().unwrap(),
        body,
        label: None,
    };
    bodies.into_iter().enumerate().map(page).collect()
}

#[test]
#[ignore = "installs Synapse and summaly"]
fn the_verdicts_agree_with_the_platforms_own_code() {
    let pages = pages([titles(), descriptions(), images(), structures()].concat());
    let mut disagreements = Vec::new();
    for compared in &COMPARED {
        let (_, found) = compared.disagreements(&pages).unwrap();
        disagreements.extend(found.into_iter().map(|found| format!("{}: {found:?}", compared.package)));
    }
    assert!(disagreements.is_empty(), "{}", disagreements.join("\n"));
}

#[test]
#[ignore = "installs summaly"]
fn summaly_reaches_no_server_but_its_own() {
    let other = TcpListener::bind("127.0.0.1:0").unwrap();
    other.set_nonblocking(true).unwrap();
    let address = other.local_addr().unwrap();
    let links = format!(
        r#"<link rel="icon" href="http://{address}/a.ico"><link type="application/json+oembed" href="https://{address}/o">"#
    );
    let Cards { cards, .. } = real::summaly(&pages(vec![head(&["<title>Tides</title>", &links])])).unwrap();
    assert_eq!(cards[0].title, "Tides");
    assert_eq!(other.accept().unwrap_err().kind(), ErrorKind::WouldBlock);
}

#[test]
fn a_difference_in_any_part_is_found() {
    let pages = pages(vec![head(&[&og("title", "Tides"), &og("description", "Moorings"), &og("image", "/a.png")])]);
    let verdict = COMPARED[2].verdict(&pages[0]).unwrap();
    let parts: Vec<Part> =
        compare(&pages[0].url, &verdict, &RealCard::default()).iter().map(|found| found.part).collect();
    assert_eq!(parts, [Part::Title, Part::Description, Part::Image]);
}
