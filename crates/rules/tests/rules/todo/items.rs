//! Which diagnostics make one item, and what it says.

use rstest::rstest;
use urlmeta_model::{Crawl, Include, Todo};
use urlmeta_rules::{Evidence, Received, Visit, platforms, todo};

use super::{ADDRESS, IMAGE, Picture, Sample, TWITTER_IMAGE, report, robots_tokens};

/// `score, impact rule, …`.
fn outline(todo: &Todo) -> String {
    todo.items.iter().fold(todo.score.to_string(), |text, item| format!("{text}, {} {}", item.impact, item.rule))
}

fn with_image(image: Picture) -> Sample {
    Sample { image: Some(image), ..Sample::sound() }
}

fn weighing(bytes: u64) -> Picture {
    Picture { bytes, ..Picture::sound() }
}

fn gone() -> Picture {
    Picture { loads: false, ..Picture::sound() }
}

#[rstest]
#[case(Sample::sound(), "100")]
#[case(Sample { description: "word ".repeat(30), ..Sample::sound() }, "100, cosmetic description-cut")]
#[case(Sample { description: String::new(), ..Sample::sound() }, "96, flawed tag-missing")]
#[case(Sample { twitter_card: String::new(), ..Sample::sound() }, "92, flawed tag-missing")]
#[case(with_image(weighing(400_000)), "92, flawed image-too-heavy")]
#[case(with_image(weighing(2_000_000)), "75, broken image-too-heavy")]
#[case(with_image(Picture { height: 1200, ..Picture::sound() }), "92, flawed image-ratio")]
#[case(Sample { is_noindex: true, ..Sample::sound() }, "71, broken noindex")]
#[case(with_image(gone()), "43, broken image-broken")]
#[case(Sample { image: None, ..Sample::sound() }, "43, broken tag-missing")]
fn one_cause_is_one_item(#[case] sample: Sample, #[case] expected: &str) {
    assert_eq!(outline(&sample.todo()), expected);
}

#[rstest]
#[case("<title>Hours</title><p>Open daily.</p>", "tag-missing")]
#[case("<title>App</title><script src=/app.js></script>", "app-shell")]
#[case("<title>Just a moment...</title><meta name=robots content=noindex>", "bot-challenge")]
#[case("<meta http-equiv=refresh content='0; url=/next'>", "meta-refresh")]
fn a_page_without_tags_has_one_item(#[case] html: &str, #[case] rule: &str) {
    let todo = report(html, Evidence::default(), &[Include::Todo]).todo.unwrap();
    assert_eq!(outline(&todo), format!("{}, broken {rule}", todo.score));
    assert!(todo.score < 50);
}

#[rstest]
#[case("<title>", "<div></div><title>", "head-ends-early")]
#[case(IMAGE, "http://localhost:3000/a.png", "local-address")]
#[case(IMAGE, "https://example.com/undefined", "placeholder-text")]
fn what_follows_from_a_cause_is_told_with_it(#[case] from: &str, #[case] to: &str, #[case] rule: &str) {
    let html = Sample::sound().html().replace(from, to);
    let list = report(&html, Sample::sound().evidence(), &[Include::Todo]).todo.unwrap();
    let rules: Vec<&str> = list.items.iter().map(|item| item.rule.as_str()).collect();
    assert_eq!(rules, [rule]);
}

#[test]
fn two_faulty_images_are_two_items() {
    let todo = Sample { twitter_image: Some(gone()), ..with_image(gone()) }.todo();
    let values: Vec<&str> = todo.items.iter().map(|item| item.value.as_str()).collect();
    assert_eq!(values, [IMAGE, TWITTER_IMAGE]);
}

#[test]
fn an_image_fix_names_every_limit_at_once() {
    let fix = &with_image(weighing(6_000_000)).todo().items[0].fix;
    assert!(fix.starts_with("Use a JPEG or PNG of 1200 × 630 pixels, under 300 KB."), "{fix}");
}

#[test]
fn the_robots_fix_names_every_blocked_crawler() {
    let todo = Sample { blocked: robots_tokens(), ..Sample::sound() }.todo();
    let lines: Vec<String> = robots_tokens().iter().map(|token| format!("User-agent: {token}")).collect();
    assert_eq!(todo.items.len(), 1);
    assert!(todo.items[0].fix.ends_with(&format!("\n{}\nAllow: /", lines.join("\n"))));
}

#[test]
fn what_was_not_checked_is_said_and_costs_nothing() {
    let page = report(&Sample::sound().html(), Evidence::default(), &[Include::Todo]);
    let list = page.todo.unwrap();
    assert_eq!(outline(&list), "100, cosmetic image-unchecked");
    assert!(!todo::is_folded(&list.items[0].rule, list.items[0].impact));
    assert_eq!(page.platforms, None);
}

#[rstest]
#[case("x", "100")]
#[case("whatsapp", "40, broken image-broken")]
#[case("google", "0, broken image-broken, broken noindex")]
fn the_list_follows_the_choice_of_platforms(#[case] id: &str, #[case] expected: &str) {
    let page = Sample { is_noindex: true, twitter_image: Some(Picture::sound()), ..with_image(gone()) }.page_on(&[id]);
    let mut list = page.todo.unwrap();
    list.items.sort_by(|one, other| one.rule.cmp(&other.rule));
    assert_eq!(outline(&list), expected);
}

#[rstest]
#[case("<title>App</title><script src=/app.js></script>")]
#[case("<title>Just a moment...</title>")]
fn a_page_that_the_crawlers_get_whole_is_sound(#[case] own_page: &str) {
    let visit = |&platform| Visit {
        platform,
        crawl: Crawl::default(),
        received: Received::Page(crate::document(ADDRESS, Sample::sound().html(), crate::served()).into()),
        obstacles: Vec::new(),
        evidence: Sample::sound().evidence(),
    };
    let visits = platforms::DEFAULT.iter().map(visit).collect();
    let page = report(own_page, Evidence { visits, ..Evidence::default() }, &[Include::Todo]);
    assert_eq!(page.audit.warnings.len(), 1);
    assert_eq!(outline(&page.todo.unwrap()), "100");
}

#[rstest]
#[case(100_000, "Write a width of 1200")]
#[case(6_000_000, "Replace the image first")]
fn a_wrong_declared_size_waits_for_a_new_file(#[case] bytes: u64, #[case] expected: &str) {
    let sample = with_image(weighing(bytes));
    let list = report(&sample.html().replace("1200", "400"), sample.evidence(), &[Include::Todo]).todo.unwrap();
    let item = list.items.iter().find(|item| item.rule == "image-size-mismatch").unwrap();
    assert!(item.fix.starts_with(expected), "{}", item.fix);
}

#[test]
fn images_that_were_not_checked_share_one_note() {
    let html = Sample { twitter_image: Some(Picture::sound()), ..Sample::sound() }.html();
    let list = report(&html, Evidence::default(), &[Include::Todo]).todo.unwrap();
    assert_eq!(outline(&list), "100, cosmetic image-unchecked");
}
