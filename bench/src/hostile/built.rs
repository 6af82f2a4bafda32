//! Hostile pages that take more than repeating one piece. They are only parsed: no host in them is requested.

/// A name, and what makes the page at about a given size.
type Recipe = (&'static str, fn(usize) -> String);

pub const RECIPES: &[Recipe] = &[
    ("a long host in <base>", |bytes| under_base(&long_host(0, 17), bytes)),
    ("a 250-byte host in <base>", |bytes| under_base(&short_host(0), bytes)),
    ("long hosts in JSON-LD", |bytes| json_ld_nodes(|number| long_host(number, 2), bytes)),
    ("250-byte hosts in JSON-LD", |bytes| json_ld_nodes(short_host, bytes)),
    ("long hosts in icons", |bytes| icons(|number| long_host(number, 2), bytes)),
    ("250-byte hosts in icons", |bytes| icons(short_host, bytes)),
    ("long captions", |bytes| captions("a b ", bytes)),
    ("long captions of references", |bytes| captions("&amp;lt;", bytes)),
    ("JSON-LD of small objects", small_objects),
    ("links under a long <base>", |bytes| links_under_long_base(0, usize::MAX, bytes)),
];

const START: &str = "<meta charset=utf-8><title>Notes</title>";
const JSON_LD: &str = "<script type=application/ld+json>";

/// A label of different Chinese characters. Punycode's time grows with the square of their number.
pub fn label(seed: usize, characters: usize) -> String {
    let character = |index| char::from_u32(0x4E00 + ((seed + 11 * index) % 20_000) as u32);
    (0..characters).filter_map(character).collect()
}

/// A host far beyond the 253 characters that DNS allows, with 600 to each of its labels.
pub fn long_host(seed: usize, labels: usize) -> String {
    let labels: Vec<String> = (0..labels).map(|index| label(seed + index, 600)).collect();
    labels.join(".") + ".localhost"
}

/// A host of 250 bytes, which a check of its length lets through.
pub fn short_host(seed: usize) -> String {
    label(seed, 80) + ".localhost"
}

/// `start`, as many numbered pieces as fit in `bytes`, and `end`.
pub fn filled(start: &str, pieces: impl Iterator<Item = String>, end: &str, bytes: usize) -> String {
    let mut text = start.to_owned();
    for piece in pieces {
        if text.len() + piece.len() + end.len() > bytes {
            break;
        }
        text += &piece;
    }
    text + end
}

/// Each of the links resolves to an address of 8 KB.
pub fn links_under_long_base(page: usize, links: usize, bytes: usize) -> String {
    let start = format!("{START}<base href=/{page}/{}/>", "a".repeat(8000));
    filled(&start, (0..links).map(|number| format!("<a href={number}>x</a>")), "", bytes)
}

fn under_base(host: &str, bytes: usize) -> String {
    let images =
        (0..).map(|n| format!("<meta property=og:image content=a{n}.png><meta name=twitter:image content=b{n}.png>"));
    filled(&format!("{START}<base href='http://{host}/'>"), images, "", bytes)
}

fn json_ld_nodes(host: fn(usize) -> String, bytes: usize) -> String {
    let nodes = (0..).map(|number| format!(r#"{{"@type":"WebPage","url":"http://{}/"}},"#, host(number)));
    filled(&format!("{START}{JSON_LD}["), nodes, "0]</script>", bytes)
}

fn icons(host: fn(usize) -> String, bytes: usize) -> String {
    // Several kinds, because urlmeta keeps only so much of each.
    let kinds = ["icon", "shortcut icon", "apple-touch-icon", "apple-touch-icon-precomposed", "mask-icon"];
    let links = (0..).map(|n| format!("<link rel='{}' href='http://{}/'>", kinds[n % kinds.len()], host(n)));
    filled(START, links, "", bytes)
}

/// A hundred images, whatever the size.
fn captions(words: &str, bytes: usize) -> String {
    let caption = words.repeat((bytes / 100 - 100) / words.len());
    let images = (0..100).map(|n| format!(r#"{{"@type":"ImageObject","url":"/{n}.png","caption":"{caption}"}},"#));
    filled(&format!(r#"{START}{JSON_LD}{{"@type":"Article","image":["#), images, "0]}</script>", bytes)
}

/// Each block is small enough to be shown whole.
fn small_objects(bytes: usize) -> String {
    let block = format!(r#"{JSON_LD}{{"x":[{}0]}}</script>"#, r#"{"":{"":{"":0}}},"#.repeat(3800));
    filled(START, std::iter::repeat(block), "", bytes)
}
