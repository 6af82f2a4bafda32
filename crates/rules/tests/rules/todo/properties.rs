//! What must hold for any page: the score's bands, and advice that works when it is read and followed.

use std::collections::BTreeSet;

use proptest::prelude::*;
use proptest::sample::{select, subsequence};
use proptest::test_runner::RngSeed;
use urlmeta_model::{Card, Impact, Page, TodoItem};
use urlmeta_rules::platforms;

use super::{Picture, Sample, TWITTER_IMAGE, robots_tokens};

fn picture() -> impl Strategy<Value = Picture> {
    let size = prop_oneof![Just((1200, 630)), (50..1500_u32, 50..1500_u32), (50..7000_u32, 50..7000_u32)];
    let bytes = prop_oneof![1000..300_000_u64, 300_000..1_200_000_u64, 1_200_000..12_000_000_u64];
    let format = select(&["PNG", "PNG", "JPEG", "GIF", "WebP", "AVIF", "SVG"][..]);
    (prop::bool::weighted(0.85), format, size, bytes).prop_map(|(loads, format, (width, height), bytes)| Picture {
        loads,
        format: format.into(),
        width,
        height,
        bytes,
    })
}

fn text() -> impl Strategy<Value = String> {
    let letters = select(&["tide", "WM", "港"][..]);
    (letters, prop_oneof![Just(0), 1..10_usize, 10..100_usize]).prop_map(|(letters, count)| letters.repeat(count))
}

prop_compose! {
    fn sample()(
        title in text(),
        description in text(),
        twitter_card in select(&["", "summary", "summary_large_image"][..]),
        image in prop::option::weighted(0.8, picture()),
        twitter_image in prop::option::weighted(0.25, picture()),
        has_url in prop::bool::weighted(0.8),
        declares_size in prop::bool::weighted(0.8),
        is_image_relative in prop::bool::weighted(0.15),
        is_noindex in prop::bool::weighted(0.15),
        padding in prop_oneof![18 => Just(0), 1 => Just(40_000), 1 => Just(310_000)],
        blocked in prop_oneof![5 => Just(Vec::new()), 1 => subsequence(robots_tokens(), 1..=4)],
    ) -> Sample {
        let twitter_card = twitter_card.to_owned();
        Sample {
            title, description, has_url, twitter_card, image, twitter_image, declares_size, is_image_relative,
            is_noindex, padding, blocked,
        }
    }
}

/// The word after `words`, if the fix has them.
fn word_after<'a>(fix: &'a str, words: &str) -> Option<&'a str> {
    fix.split_once(words)?.1.split([' ', ',', '.']).next()
}

fn number_after(fix: &str, words: &str) -> Option<u32> {
    word_after(fix, words)?.parse().ok()
}

/// Does what the item's fix says and no more, at the very edge of each limit that it names.
fn follow(item: &TodoItem, mut sample: Sample) -> Sample {
    let fix = item.fix.as_str();
    if let Some(first_format) = word_after(fix, "Use a ") {
        let image = Some(Picture {
            loads: true,
            format: word_after(fix, &format!("{first_format} or ")).unwrap_or(first_format).into(),
            width: number_after(fix.split_once("Use a ").unwrap().1, " of ").unwrap(),
            height: number_after(fix, " × ").unwrap(),
            bytes: u64::from(number_after(fix, "under ").unwrap()) * 1000 - 1,
        });
        let adds_open_graph_image = fix.contains("Give the image's address in full");
        let is_for_twitter_card = item.value.is_empty() && fix.contains("twitter:card");
        if item.value == TWITTER_IMAGE || is_for_twitter_card && sample.twitter_image.is_some() {
            sample.twitter_image.clone_from(&image);
        } else {
            sample.image.clone_from(&image);
        }
        if adds_open_graph_image {
            sample.image = image;
            sample.is_image_relative = false;
        }
    }
    for (name, text) in [("title", &mut sample.title), ("description", &mut sample.description)] {
        if let Some(most) = number_after(fix, &format!("Shorten the {name} to ")) {
            *text = text.chars().take(most as usize).collect();
        }
        if let Some(most) = number_after(fix, &format!("Keep the {name} to ")) {
            *text = "tide".chars().cycle().take(most as usize).collect();
        }
    }
    if let Some(card) = word_after(fix, "Set twitter:card to ") {
        sample.twitter_card = card.into();
    }
    sample.declares_size |= fix.contains("og:image:width and og:image:height");
    sample.has_url |= fix.contains("og:url");
    sample.is_image_relative &= !fix.contains("Write it in full") && !fix.contains("Write the address in full");
    sample.is_noindex &= !fix.contains("Remove noindex");
    if fix.contains("Put the preview tags at the top of <head>") {
        sample.padding = 0;
    }
    sample.blocked.retain(|token| !fix.contains(&format!("\nUser-agent: {token}\n")));
    sample
}

/// Every warning and finding, by platform, rule and subject.
fn symptoms(page: &Page) -> BTreeSet<(String, &'static str, String)> {
    let mut all = BTreeSet::new();
    for warning in &page.audit.warnings {
        all.insert((String::new(), warning.rule.as_str(), String::new()));
    }
    for (id, verdict) in page.platforms.as_ref().unwrap() {
        for finding in &verdict.findings {
            all.insert((id.clone(), finding.rule.as_str(), finding.subject.clone()));
        }
    }
    all
}

/// The ids of some platforms.
fn choice(least: usize) -> impl Strategy<Value = Vec<&'static str>> {
    let ids: Vec<&str> = platforms::DEFAULT.iter().map(|platform| platform.id).collect();
    subsequence(ids, least..=platforms::DEFAULT.len())
}

fn score_on(sample: &Sample, ids: &[&str]) -> u8 {
    sample.page_on(ids).todo.unwrap().score
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 200, rng_seed: RngSeed::Fixed(12), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn following_a_fix_cures_its_item_brings_no_new_finding_and_never_lowers_the_score(sample in sample()) {
        let before = sample.page();
        let list = before.todo.as_ref().unwrap();
        for item in &list.items {
            let after = follow(item, sample.clone()).page();
            let new_list = after.todo.as_ref().unwrap();
            let is_same = |other: &TodoItem| (&other.rule, &other.subject, &other.value) == (&item.rule, &item.subject, &item.value);
            prop_assert!(!new_list.items.iter().any(is_same), "{item:?} is not cured");
            prop_assert!(new_list.score >= list.score, "{item:?} lowers {} to {}", list.score, new_list.score);
            let mut new = &symptoms(&after) - &symptoms(&before);
            // These let a platform see what was wrong all along.
            if ["robots-blocked", "tags-too-late"].contains(&item.rule.as_str()) {
                new.retain(|(id, ..)| !item.platforms.contains(id));
            }
            // The tags come too late already, and so does one that joins them.
            new.retain(|(_, rule, _)| *rule != "tags-too-late" || sample.padding == 0);
            prop_assert!(new.is_empty(), "{item:?} brings {new:?}");
        }
    }

    #[test]
    fn the_score_keeps_to_its_bands(sample in sample(), chosen in choice(1)) {
        let page = sample.page_on(&chosen);
        let list = page.todo.unwrap();
        let has = |impact| list.items.iter().any(|item| item.impact == impact);
        prop_assert_eq!(list.score == 100, !has(Impact::Broken) && !has(Impact::Flawed));
        prop_assert_eq!(list.score < 80, has(Impact::Broken));
        prop_assert!(list.items.is_sorted_by_key(|item| item.impact));

        let verdicts = page.platforms.unwrap();
        let sharing: Vec<_> = chosen.iter().copied().filter(|id| *id != "google").collect();
        if !sharing.is_empty() && sharing.iter().all(|id| matches!(verdicts[*id].card, Card::Text | Card::None)) {
            prop_assert!(list.score < 50);
        }
    }

    #[test]
    fn what_a_fix_uncovers_never_lowers_the_score(
        sample in sample(),
        hidden in picture(),
        chosen in choice(2),
    ) {
        let fixed = Sample { image: Some(Picture { loads: true, ..hidden.clone() }), twitter_image: None, ..sample };
        let mut faulty = vec![
            Sample { image: Some(Picture { loads: false, ..hidden }), ..fixed.clone() },
            Sample { image: None, ..fixed.clone() },
            Sample { is_noindex: true, ..fixed.clone() },
            Sample { blocked: robots_tokens(), ..fixed.clone() },
        ];
        if fixed.padding == 0 {
            faulty.push(Sample { padding: 310_000, ..fixed.clone() });
        }
        let score = score_on(&fixed, &chosen);
        for before in faulty {
            prop_assert!(score_on(&before, &chosen) <= score, "{before:?} scores over {score}");
        }
    }
}
