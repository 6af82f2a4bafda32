//! Sites whose answers are built to cost as much as they can.
//!
//! Any address that urlmeta may request is on the site's own port, at its own address or under `.localhost`.

use serde_json::{Value, json};
use urlmeta_testkit::files::png;
use urlmeta_testkit::{Reply, Site};

use super::streams::{self, Stream};
use crate::articles;
use crate::hostile::built::{filled, label, links_under_long_base, long_host, short_host};
use crate::hostile::{self, PAGE_BYTES};

pub const CRAWLED_PAGES: usize = 10;
const OEMBED_LINK: &str = "<link rel=alternate type=application/json+oembed href=/oembed>";
/// As many as are followed by default.
const HOPS: usize = 5;

/// What urlmeta is asked to do with a site.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Job {
    /// The page and its image.
    Inspect,
    /// The page and its oEmbed document, with every part included.
    InspectInFull,
    AsCrawlers,
    /// `urlmeta check` on /sitemap.xml, up to its first page.
    CheckSitemap,
    /// `urlmeta check` on the home page and those that it links.
    Crawl,
}

impl Job {
    /// The request's options, or `None` for a job of the command line's.
    pub fn options(self) -> Option<Value> {
        match self {
            Self::Inspect => Some(json!({})),
            Self::InspectInFull => Some(json!({"include": ["platforms", "details", "fix"], "probeImage": false})),
            Self::AsCrawlers => Some(json!({"asCrawlers": true, "probeImage": false})),
            Self::CheckSitemap | Self::Crawl => None,
        }
    }
}

/// Paths and their answers. urlmeta must ask for each, or the recipe has not been tried.
pub type Routes = Vec<(String, Reply)>;

/// Takes the site, and a size in tenths of the full one.
type Build = Box<dyn Fn(&Site, usize) -> Routes>;

pub struct Recipe {
    pub name: String,
    pub job: Job,
    pub build: Build,
}

impl Recipe {
    fn new(name: impl Into<String>, job: Job, build: impl Fn(&Site, usize) -> Routes + 'static) -> Self {
        Self { name: name.into(), job, build: Box::new(build) }
    }
}

pub fn all() -> Vec<Recipe> {
    let mut recipes = Vec::new();
    for stream in streams::ALL {
        recipes.extend(in_every_place(stream));
    }
    for stream in [streams::EMPTY_BLOCKS, streams::EMPTY_BLOCKS_TWICE] {
        recipes.push(Recipe::new(format!("a sitemap of {}", stream.name), Job::CheckSitemap, move |_, tenths| {
            vec![route("/sitemap.xml", encoded(stream, "application/xml", tenths))]
        }));
    }
    recipes.extend([
        Recipe::new("a long host in Location", Job::Inspect, long_location),
        Recipe::new("250-byte hosts in Location", Job::Inspect, short_locations),
        Recipe::new("long cookie domains", Job::Inspect, |_, tenths| cookies(|seed| long_host(seed, 2), tenths)),
        Recipe::new("250-byte cookie domains", Job::Inspect, |_, tenths| cookies(short_host, tenths)),
        Recipe::new("wildcard lines in robots.txt", Job::AsCrawlers, |_, tenths| wildcards("*ba*", tenths)),
        Recipe::new("lines of many wildcards in robots.txt", Job::AsCrawlers, |_, tenths| {
            wildcards(&("*a".repeat(200) + "*b"), tenths)
        }),
        Recipe::new("a page in chunks of one byte", Job::Inspect, tiny_chunks),
        Recipe::new("an oEmbed of small objects", Job::InspectInFull, small_oembed_objects),
        Recipe::new("a gzip file of empty blocks as the sitemap", Job::CheckSitemap, |_, tenths| {
            let file = (streams::EMPTY_BLOCKS.build)(PAGE_BYTES * tenths / 10);
            vec![route("/sitemap.xml", Reply::of("application/gzip", file))]
        }),
        Recipe::new("long hosts in a sitemap", Job::CheckSitemap, |site, tenths| {
            sitemap_of_hosts(site, |seed| long_host(seed, 2), tenths)
        }),
        Recipe::new("250-byte hosts in a sitemap", Job::CheckSitemap, |site, tenths| {
            sitemap_of_hosts(site, short_host, tenths)
        }),
        Recipe::new("pages of 5,000 links under an 8 KB <base>", Job::Crawl, |_, tenths| {
            linked_pages(|page| links_under_long_base(page, 500 * tenths, PAGE_BYTES))
        }),
    ]);
    recipes
}

/// What `job` is measured against: a 2 MB page, or as many as are crawled.
pub fn ordinary(job: Job) -> Recipe {
    Recipe::new("an ordinary page", job, move |site, _| {
        site.route("/cards/0.png", Reply::of("image/png", png(1200, 630, 20_000)));
        let page = |number| hostile::largest_article(number).replace(articles::ORIGIN, &site.url(""));
        match job {
            Job::Crawl => linked_pages(page),
            Job::CheckSitemap => vec![route("/", Reply::html(page(0))), sitemap(site, std::iter::empty(), PAGE_BYTES)],
            _ => vec![route("/", Reply::html(page(0)))],
        }
    })
}

fn route(path: &str, reply: Reply) -> (String, Reply) {
    (path.to_owned(), reply)
}

fn small_page(head: &str) -> Reply {
    Reply::html(format!("<title>Notes</title>{head}"))
}

fn encoded(stream: Stream, content_type: &str, tenths: usize) -> Reply {
    Reply::of(content_type, (stream.build)(PAGE_BYTES * tenths / 10)).header("content-encoding", stream.encoding)
}

fn in_every_place(stream: Stream) -> [Recipe; 4] {
    let name = stream.name;
    [
        Recipe::new(format!("a page of {name}"), Job::Inspect, move |_, tenths| {
            vec![route("/", encoded(stream, "text/html", tenths))]
        }),
        Recipe::new(format!("an image of {name}"), Job::Inspect, move |_, tenths| {
            let page = small_page("<meta property=og:image content=/card.png>");
            vec![route("/", page), route("/card.png", encoded(stream, "image/png", tenths))]
        }),
        Recipe::new(format!("an oEmbed of {name}"), Job::InspectInFull, move |_, tenths| {
            vec![route("/", small_page(OEMBED_LINK)), route("/oembed", encoded(stream, "application/json", tenths))]
        }),
        Recipe::new(format!("a robots.txt of {name}"), Job::AsCrawlers, move |_, tenths| {
            vec![route("/", small_page("")), route("/robots.txt", encoded(stream, "text/plain", tenths))]
        }),
    ]
}

/// Redirects from the home page through `hops` paths to a small page. `redirect` is given each target's path.
fn chain(hops: usize, padding: &str, redirect: impl Fn(usize, &str) -> Reply) -> Routes {
    let mut routes = Vec::new();
    let mut path = "/".to_owned();
    for hop in 0..hops {
        let next = format!("/{hop}{padding}");
        routes.push((path, redirect(hop, &next)));
        path = next;
    }
    routes.push((path, small_page("")));
    routes
}

fn tiny_chunks(_: &Site, tenths: usize) -> Routes {
    let chunks = "1\r\nx\r\n".repeat(PAGE_BYTES * tenths / 10);
    vec![route("/", Reply::raw(format!("HTTP/1.1 200 OK\r\ntransfer-encoding: chunked\r\n\r\n{chunks}0\r\n\r\n")))]
}

fn long_location(site: &Site, tenths: usize) -> Routes {
    vec![route("/", Reply::redirect(site.url_as(&long_host(0, tenths), "/next")))]
}

/// These hosts are valid, so each redirect is followed.
fn short_locations(site: &Site, tenths: usize) -> Routes {
    chain((HOPS * tenths).div_ceil(10), "", |hop, next| {
        let labels: Vec<String> = (0..6).map(|index| label(hop + index, 13)).collect();
        Reply::redirect(site.url_as(&(labels.join(".") + ".localhost"), next))
    })
}

fn cookies(domain: fn(usize) -> String, tenths: usize) -> Routes {
    chain(HOPS, "", |hop, next| {
        let mut reply = Reply::redirect(next);
        for number in 0..5 * tenths {
            reply = reply.header("set-cookie", format!("c{number}=1; Domain={}", domain(100 * hop + number)));
        }
        reply
    })
}

/// Every line is tried on each long path, for each crawler, and none matches.
fn wildcards(pattern: &str, tenths: usize) -> Routes {
    let lines = std::iter::repeat(format!("allow:{pattern}\n"));
    let file = filled("User-agent: *\n", lines, "", 50_000 * tenths);
    let mut routes = chain(3, &"a".repeat(2000), |_, next| Reply::redirect(next));
    routes.push(route("/robots.txt", Reply::of("text/plain", file)));
    routes
}

fn small_oembed_objects(_: &Site, tenths: usize) -> Routes {
    let document = format!(r#"{{"type":"link","x":[{}0]}}"#, r#"{"a":0},"#.repeat(3200 * tenths));
    vec![route("/", small_page(OEMBED_LINK)), route("/oembed", Reply::of("application/json", document))]
}

/// Lists the home page, and then as many of `others` as fit.
fn sitemap(site: &Site, others: impl Iterator<Item = String>, bytes: usize) -> (String, Reply) {
    let entries = std::iter::once(site.url("/")).chain(others).map(|url| format!("<url><loc>{url}</loc></url>"));
    route("/sitemap.xml", Reply::of("application/xml", filled("<urlset>", entries, "</urlset>", bytes)))
}

fn sitemap_of_hosts(site: &Site, host: fn(usize) -> String, tenths: usize) -> Routes {
    let others = (0..).map(|seed| site.url_as(&host(seed), "/"));
    vec![route("/", small_page("")), sitemap(site, others, PAGE_BYTES * tenths / 10)]
}

/// The home page's first links are to the others, so that a crawl takes them next.
fn linked_pages(page: impl Fn(usize) -> String) -> Routes {
    let links: String = (1..CRAWLED_PAGES).map(|number| format!("<a href=/{number}>x</a>")).collect();
    let mut routes = vec![route("/", Reply::html(page(0).replacen("<a ", &(links + "<a "), 1)))];
    for number in 1..CRAWLED_PAGES {
        routes.push((format!("/{number}"), Reply::html(page(number))));
    }
    routes
}
