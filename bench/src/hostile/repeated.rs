//! Hostile pages that repeat one piece.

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
    ("credits", b"<meta name=author content=admin><h1>x</h1>", b"<p>By Aa Bb, Cc Dd, Ee Ff, Gg Hh, Ii Jj, Kk Ll and <a class=author>Mm N%</a>"),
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
    let mut bytes = [0; 900];
    let mut index = 0;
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
