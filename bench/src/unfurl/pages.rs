//! Hostile pages as links. They name other hosts, so their cards are made in this process, with no request.

use std::hint::black_box;

use urlmeta_core::internals;

use crate::articles;
use crate::hostile::{self, PAGE_BYTES};
use crate::pages::Page;
use crate::table::Target::AtMost;
use crate::table::{Table, Worst, timed};

const RUNS: usize = 5;
/// A name, and what the page repeats. These are aimed at what only a card reads.
const RECIPES: [(&str, &str); 6] = [
    ("pictures", "<img src=logo.png a b c d e f g h i j k l m n o p q r s t u v w x y z srcset='a 1w,b 2w'>"),
    ("notices", "<p>We use cookies on this website, and by reading on you agree to all of that.</p>"),
    ("lines of links", "<p><a href=/>1 January 2026</a><br>"),
    ("nested furniture", "<div class=share><p>"),
    ("products", "<p itemtype=Product><b itemprop=price content=1>"),
    (
        "offers",
        r#"<script type=application/ld+json>{"@type":"Product","offers":[{"price":1e300},{"offers":{}}]}</script>"#,
    ),
];

pub fn measure(real_pages: &[Page], table: &mut Table) {
    let url = articles::address(0);
    let time = |body: &[u8]| timed(RUNS, || drop(black_box(internals::card(body, &url, None))));
    let ordinary_ms = time(&hostile::joined(real_pages));
    let own = RECIPES.map(|(name, piece)| (name, piece.repeat(PAGE_BYTES / piece.len()).into_bytes()));
    let mut cost = Worst::default();
    let mut count = 0;
    for (name, page) in hostile::pages(PAGE_BYTES).chain(own) {
        let against_ordinary = time(&page) / ordinary_ms;
        eprintln!("{name:44} {against_ordinary:5.1}× an ordinary page's card");
        cost.note(name, against_ordinary);
        count += 1;
    }
    table.worst(
        &format!("The worst card of {count} hostile pages, against an ordinary one's"),
        &cost,
        "×",
        AtMost(10.0),
    );
}
