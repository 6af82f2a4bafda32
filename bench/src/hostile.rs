//! Pages that are built to cost as much as they can.

use std::hint::black_box;

use url::Url;
use urlmeta_core::internals;

use crate::pages::{self, Page};
use crate::table::Target::AtMost;
use crate::table::{Table, rounded, timed};

pub const PAGE_BYTES: usize = 2 * 1024 * 1024;
const ROUNDS: usize = 5;
const RUNS: usize = 2;
const JSON_LD: &[u8] = b"<script type=application/ld+json>";

/// A name, how the page starts, and what it then repeats. `%` stands for a running number.
type Recipe = (&'static str, &'static [u8], &'static [u8]);

pub const RECIPES: &[Recipe] = &[
    ("nesting", b"", b"<div>"),
    ("short tags", b"", b"<p>"),
    ("inline nesting", b"", b"<b>"),
    ("anchors", b"", b"<a href=/author/%>x"),
    ("list items under inline nesting", b"", b"<b><b><b><b><b><b><b><b><b><b><b><b><b><b><b><b><b><b><b><b><hr><hr><hr><hr><hr><hr><hr><hr>"),
    ("unmatched end tags", &DEEP, b"</b>"),
    ("rules under inline nesting", &DEEP, b"<hr>"),
    ("nested SVG", b"", b"<svg>"),
    ("stray brackets", b"", b"<"),
    ("null bytes", b"<p>", b"\0"),
    ("line ends", b"<p>", b"\r"),
    ("comments", b"<!--", b"<!-"),
    ("script escapes", b"<script><!--<script>", b"-<"),
    ("closing brackets", b"<!--", b">"),
    ("empty comments", b"", b"<?>"),
    ("raw text", b"<style>", b"</s"),
    ("references in values", b"", b"<a class='&a&a&a&a&a&a&a&a&a&a&a&a' role='&a&a&a&a&a&a&a&a&a&a&a&a'>"),
    ("references that are spaces", b"<p>", b"&#9"),
    ("attributes", b"<p ", b"a%=1 "),
    ("short attributes", b"<p ", b"a "),
    ("one endless name", b"<", b"x"),
    ("one endless value", b"<meta name=keywords content='", b"\""),
    ("references", b"<p>", b"&amp;"),
    ("near references", b"<p>", b"&CounterClockwiseContourIntegra "),
    ("ampersands", b"<p>", b"&a"),
    ("classes", b"", b"<i class=authordatetimefnfnfnfnfnfnfnfnfnfnfnfnfnfnfnfnfnfnfnfn>x</i>"),
    ("unknown metas", b"", b"<meta name=x% content=y>"),
    ("bare metas", b"", b"<meta>"),
    ("known metas", b"", b"<meta name=author content=%>"),
    ("metas of many keys", b"", b"<meta property='og:title og:image date author dc.date pubdate keywords og:url'>"),
    ("images", b"", b"<meta property=og:image content=%.png><meta name=twitter:image content=//\xc3\xa4%.de>"),
    ("links", b"", b"<link rel=icon href=%>"),
    ("titles", b"", b"<title> </title>"),
    ("microdata", b"", b"<b itemprop=author itemscope>x"),
    ("microdata scopes", b"", b"<b itemscope></b>"),
    ("bylines", b"", b"<p class=author>By <time>1 May</time> 2024 <h2>x</h2>"),
    ("short lines", b"<h1>x</h1>", b"<p>By 1"),
    ("near dates", b"<h1>x</h1>", b"<p>1 2 3 4 5 6 7 8 9 1.2.3 May 32 20 4-5-6 1 2 3 4 5 6 7 8 9"),
    ("headings", b"<title>abcd efgh</title>", b"<h2>abcd \xc3\x84\xc3\x84\xc3\x84\xc3\x84\xc3\x84\xc3\x84\xc3\x84\xc3\x84\xc3\x84\xc3\x84\xc3\x84\xc3\x84 efgh ijkl mnop qrst uvwx</h2>"),
    ("an undeclared charset", b"", b"<p>\xe4\xf6\xfc"),
    ("nesting with no charset", b"<p>\xe4", b"<b>"),
    ("deep JSON-LD", JSON_LD, b"["),
    ("wide JSON-LD", b"<script type=application/ld+json>[", b"{\"name\":0},"),
    ("cyclic JSON-LD", b"<script type=application/ld+json>[", b"{\"@id\":\"a\",\"@type\":\"WebPage\",\"mainEntity\":{\"@id\":\"a\"},\"url\":\"/%\",\"author\":\"a\"},"),
    ("JSON-LD blocks", b"", b"<script type=application/ld+json>{\"@type\":\"Article\",\"url\":\"/%\",\"image\":\"&amp;%\"}</script>"),
    ("JSON-LD wrappers", JSON_LD, b"//"),
];

/// Inline elements for an end tag to search through.
const DEEP: [u8; 900] = {
    let (mut bytes, mut index) = ([0; 900], 0);
    while index < bytes.len() {
        bytes[index] = b"<i>"[index % 3];
        index += 1;
    }
    bytes
};

pub fn build(&(_, start, piece): &Recipe, bytes: usize) -> Vec<u8> {
    // A list is closed, so that it parses.
    let end: &[u8] = if start.ends_with(b"[") { b"0]" } else { b"" };
    let mut page = start.to_vec();
    for number in 0.. {
        let piece = piece.split(|&byte| byte == b'%').collect::<Vec<_>>().join(number.to_string().as_bytes());
        if page.len() + piece.len() + end.len() > bytes {
            break;
        }
        page.extend(piece);
    }
    [&page, end].concat()
}

pub fn measure(pages: &[Page], table: &mut Table) {
    let url: Url = "https://example.com/notes".parse().expect("it is an address");
    let time = |body: &[u8], in_full| timed(RUNS, || drop(black_box(internals::read(body.to_vec(), &url, in_full))));
    // Real markup where there is some: the UTF-8 pages, one after another.
    let mut ordinary: Vec<u8> = pages
        .iter()
        .filter(|page| str::from_utf8(&page.body).is_ok())
        .flat_map(|page| page.body.clone())
        .take(PAGE_BYTES)
        .collect();
    ordinary.extend(pages::article(0, PAGE_BYTES).bytes().take(PAGE_BYTES - ordinary.len()));
    let hostile: Vec<[Vec<u8>; 2]> =
        RECIPES.iter().map(|recipe| [PAGE_BYTES, PAGE_BYTES / 10].map(|bytes| build(recipe, bytes))).collect();
    let (mut worst, mut steepest, mut plain_ms) = ((0.0, ""), (0.0, ""), 0.0);
    for in_full in [true, false] {
        // In rounds, so that a busy spell of the machine's does not fall on one page alone.
        let (mut usual, mut times) = (f64::MAX, vec![[f64::MAX; 2]; RECIPES.len()]);
        for _ in 0..ROUNDS {
            usual = usual.min(time(&ordinary, in_full));
            for (best, page) in times.iter_mut().flatten().zip(hostile.iter().flatten()) {
                *best = best.min(time(page, in_full));
            }
        }
        for (&(name, ..), [whole, tenth]) in RECIPES.iter().zip(times) {
            let (cost, growth) = (whole / usual, whole / tenth);
            eprintln!(
                "{name:32} in full: {in_full:5} {whole:6.1} ms {cost:5.1}× an ordinary page, {growth:4.1}× a tenth of it"
            );
            worst = if cost > worst.0 { (cost, name) } else { worst };
            steepest = if growth > steepest.0 { (growth, name) } else { steepest };
        }
        plain_ms = usual;
    }
    table.fact("An ordinary 2 MB page", format!("{} ms", rounded(plain_ms)));
    table.goal(
        &format!("The worst of {} hostile ones ({}), against it", RECIPES.len(), worst.1),
        worst.0,
        "×",
        AtMost(10.0),
    );
    table.goal(&format!("The steepest growth at ten times the size ({})", steepest.1), steepest.0, "×", AtMost(12.0));
}
