//! Generated pages.

use url::Url;

/// Where a generated page says that it is. Nothing may request it.
pub const ORIGIN: &str = "https://example.com";

/// In percent of a page's bytes, as on the 282 real pages that the docs' figures are for.
const STYLE_SHARE: usize = 19;
const HEAD_SCRIPT_SHARE: usize = 6;

pub fn address(number: usize) -> Url {
    format!("{ORIGIN}/notes/{number}/").parse().expect("it is an address")
}

/// An article of `bytes` or a little more, made up as real pages are on average.
///
/// Those have 5 start tags and 8 attributes a KB. Of their bytes 42% are tags, 24% scripts, 19% styles and 7% text,
/// and 29% are in the head, which has 70 elements. 85% have characters beyond Latin-1, for which
/// Node.js takes two bytes a character, so these have one too.
pub fn article(number: usize, bytes: usize) -> String {
    let mut html = metadata(number);
    for asset in 0..20 {
        html += &format!(
            r#"<meta name="site:setting-{asset}" content="harbour-{asset}">
<link rel="stylesheet" id="theme-{asset}-css" href="/assets/theme-{asset}.min.css?version=4.2" media="all">
<script defer src="/assets/module-{asset}.min.js?version=4.2"></script>
"#
        );
    }
    html += &format!("<style>{}</style>\n", styles(bytes * STYLE_SHARE / 100));
    html += &format!("<script>{}</script>\n", script(bytes * HEAD_SCRIPT_SHARE / 100));
    html += &opening(number);
    while html.len() < bytes {
        html += &section(html.len());
    }
    html
}

/// An article that is nearly all short tags, under a small head. It has three times a real page's tags a KB.
pub fn dense_article(number: usize, bytes: usize) -> String {
    let mut html = metadata(number) + &opening(number);
    while html.len() < bytes {
        let at = html.len();
        html += &format!(
            r#"<section class="block block--wide" id="part-{at}"><h2 class="block__title">At the quay</h2>
  <p>The <em>morning</em> ferry left on time &amp; came back with the tide, as it has for years, past the café.</p>
  <ul class="menu"><li class="menu__item"><a class="menu__link" href="/notes/{at}/" data-track="menu-{at}">More notes</a></li></ul>
  <img src="/media/{at}.jpg" alt="A quay" width="640" height="360" loading="lazy">
  <script>window.slots = window.slots || []; for (let i = 0; i < 3; i++) slots.push({{id: "slot-{at}", sizes: [[300, 250]]}});</script>
</section>
"#
        );
    }
    html
}

fn metadata(number: usize) -> String {
    format!(
        r#"<!doctype html><html lang="en"><head><meta charset="utf-8"><title>Harbour notes {number}</title>
<meta name="description" content="The harbour’s tides and moorings."><meta property="og:title" content="Harbour notes {number}">
<meta property="og:description" content="Tides and moorings."><meta property="og:url" content="{}">
<meta property="og:image" content="{ORIGIN}/cards/{}.png"><meta name="twitter:card" content="summary_large_image">
<script type="application/ld+json">{{"@type": "Article", "headline": "Harbour notes {number}", "datePublished": "2024-03-14"}}</script>
"#,
        address(number),
        number / 10
    )
}

fn opening(number: usize) -> String {
    format!(
        r#"</head><body><article><h1>Harbour notes {number}</h1><p class="byline">By <a href="/author/desk">Example Desk</a></p>
"#
    )
}

fn section(id: usize) -> String {
    let script = script(520);
    format!(
        r#"<section class="teaser teaser--wide layout-grid__column layout-grid__column--8 has-background" id="part-{id}">
        <div class="teaser__media aspect-ratio aspect-ratio--16-9" style="background-color: #e8eef2; padding-bottom: 56.25%">
                <a href="/notes/{id}/the-morning-ferry-and-the-evening-tide/" data-track="teaser-image-{id}">
                        <img src="/media/2024/03/quay-{id}-640x360.jpg" alt="A quay at low tide" srcset="/media/2024/03/quay-{id}-320x180.jpg 320w, /media/2024/03/quay-{id}-640x360.jpg 640w, /media/2024/03/quay-{id}-1280x720.jpg 1280w" sizes="(max-width: 640px) 100vw, 640px">
                </a>
        </div>
        <h2 class="teaser__title heading heading--medium">At the quay</h2>
        <p>The <em>morning</em> ferry left on time &amp; came back with the tide, as it has for years, past the café. Two boats waited at the outer mooring until the wind had dropped.</p>
        <ul class="menu menu--inline teaser__links">
                <li class="menu__item menu__item--first menu-item-type-page menu-item-{id}"><a class="menu__link" href="/notes/{id}/more-from-the-harbour/">More notes</a></li>
                <li class="menu__item menu__item--last menu-item-type-custom menu-item-{id}"><a class="menu__link" href="/share?page=%2Fnotes%2F{id}%2F&amp;from=teaser">
                        <svg class="icon icon--share" viewBox="0 0 24 24"><path d="M18 16.1c-.8 0-1.4.3-2 .8l-7.1-4.2c.1-.2.1-.5.1-.7s0-.5-.1-.7L16 7.2c.5.5 1.2.8 2 .8 1.7 0 3-1.3 3-3s-1.3-3-3-3-3 1.3-3 3c0 .2 0 .5.1.7L8 9.8C7.5 9.3 6.8 9 6 9c-1.7 0-3 1.3-3 3s1.3 3 3 3z"></path></svg>Share</a></li>
        </ul>
        <script>{script}</script>
</section>
"#
    )
}

fn styles(bytes: usize) -> String {
    let mut css = String::new();
    while css.len() < bytes {
        let id = css.len();
        css += &format!(".block-{id}>.block__title{{margin:0 0 1.5rem;color:#1d2b36;font:600 1.25rem/1.4 serif}}");
    }
    css
}

fn script(bytes: usize) -> String {
    let mut code = String::new();
    while code.len() < bytes {
        let id = code.len();
        code += &format!(
            r#"window.slots=window.slots||[];for(let i=0;i<3;i++)slots.push({{id:"slot-{id}",sizes:[[300,250]],targeting:{{section:"harbour",position:i}}}});"#
        );
    }
    code
}
