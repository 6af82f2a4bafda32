//! Bylines and datelines: what is guessed, and what must not be.

use rstest::rstest;

use crate::{read, read_at};

/// `{}` stands for the article's text, which puts what follows far from the headline.
fn article(body: &str) -> String {
    let prose = format!("<p>{}</p>", "The tide came in and went out again. ".repeat(40));
    format!(
        "<title>Harbour notes | Quay</title><h1>Quay</h1><nav>Home</nav><h2>Harbour notes</h2>{}",
        body.replace("{}", &prose)
    )
}

#[rstest]
#[case("<p>By Example Desk and Sample Studio, 14 March 2024</p>{}", "Example Desk, Sample Studio")]
#[case("<p>14.03.2024 | Von Muster von Beispiel</p>{}", "Muster von Beispiel")]
#[case("<div class=c-Byline><b>By</b><a href=/x>Example Desk</a><button>Follow</button></div>{}", "Example Desk")]
#[case("<div class=author><h4>Author</h4><p>Example Desk</p><p>Staff Writer</p></div>{}", "Example Desk")]
#[case("<p>Posted on March 14, 2024 by tidewatcher</p>{}", "tidewatcher")]
#[case("{}<a href=/author/tidewatcher/>tidewatcher</a>", "tidewatcher")]
#[case("{}<dl><dt>Autor<dd>Muster Beispiel</dl>", "Muster Beispiel")]
#[case::a_sentence("<p>By noon the quay was dry.</p>{}", "")]
#[case::a_picture_credit("<figure><figcaption>By Sample Studio</figcaption></figure>{}", "")]
#[case::a_commenter("{}<ol id=comments><li><b class=author>Example Desk</b></ol>", "")]
#[case::other_articles("{}<p class=author>Example Desk</p><p class=author>Sample Studio</p>", "")]
#[case::a_link_label("<a class=author rel=author href=/x>View All Posts</a>{}", "")]
fn bylines(#[case] body: &str, #[case] expected: &str) {
    assert_eq!(read(article(body)).metadata.author, expected);
}

#[rstest]
#[case("<time datetime='2024-03-14T08:05+01:00'>Thursday</time>{}", "2024-03-14T08:05:00+01:00")]
#[case("<p>Thursday, 14 March 2024</p>{}", "2024-03-14")]
#[case("<p>Updated 2 April 2024, published 14 March 2024</p>{}", "2024-03-14")]
#[case("<p><span class=date>14.03.24</span><span>08:05</span></p>{}", "2024-03-14")]
#[case(
    "<p>Bremen, 14.03.2024 – Die Fähre legt von heute an wieder an jedem Tag der Woche am alten Kai im Hafen ab.</p>",
    "2024-03-14"
)]
#[case("{}<p>Veröffentlicht am 14. März 2024</p>", "2024-03-14")]
#[case("<html lang=en-US><p>03/04/2024</p>{}", "2024-03-04")]
#[case("<html lang=fr><p>03/04/2024</p>{}", "2024-04-03")]
#[case::either_order("<p>03/04/2024</p>{}", "")]
#[case::a_labelled_modification("<p>Last updated: <time datetime=2024-03-14>Thursday</time></p>{}", "")]
#[case::a_marked_modification("<time class=updated datetime=2024-03-14>14 March 2024</time>{}", "")]
#[case::a_sentence(
    "<p>The harbour wall, which was first built in stone, gave way on 14 March 2024 in a storm that nobody foresaw.</p>",
    ""
)]
#[case::a_comment("{}<div class=comment><time datetime=2024-03-14>then</time></div>", "")]
#[case::other_articles("{}<time datetime=2024-03-14>a</time> <time datetime=2024-03-15>b</time>", "")]
fn datelines(#[case] body: &str, #[case] expected: &str) {
    assert_eq!(read(article(body)).metadata.published_at, expected);
}

#[rstest]
#[case("/2024/03/14/tides/", "{}", "2024-03-14")]
#[case("/blog/2024-03-14-tides", "{}", "2024-03-14")]
#[case("/news/20240314/tides", "{}", "2024-03-14")]
#[case("/2024/03/10-tips", "{}", "")]
#[case("/2024/03/14/tides/", "<time datetime=2024-03-15>a</time>{}", "2024-03-15")]
#[case("/2024/03/tides", "{}<p>2 April 2024</p><p>14 March 2024</p>", "2024-03-14")]
fn dates_in_paths(#[case] path: &str, #[case] body: &str, #[case] expected: &str) {
    assert_eq!(read_at(&format!("https://example.com{path}"), article(body)).metadata.published_at, expected);
}
