//! Finds development addresses that were left in a page's tags.

use url::{Host, Url};
use urlmeta_model::text::excerpt;
use urlmeta_model::{Details, address};
use urlmeta_rules::registry::site::{LOCAL_ADDRESS, STAGING_ADDRESS};

use crate::problems::Problem;

const ADDRESS_TAGS: [&str; 4] = ["og:url", "canonical", "twitter:url", "og:video"];
const LOCAL_ENDINGS: [&str; 5] = [".local", ".test", ".internal", ".lan", ".localdomain"];
const STAGING_WORDS: [&str; 5] = ["staging", "stg", "preprod", "uat", "ngrok"];
/// Public services use these too, so they count only under the site's own name.
const OWN_STAGING_WORDS: [&str; 5] = ["dev", "test", "qa", "stage", "preview"];

/// The host that the page itself is on is never a fault: that is the site being checked.
pub fn left_over(details: &Details, page: &Url) -> Vec<Problem> {
    let tags = details.tags.iter().filter(|tag| ADDRESS_TAGS.iter().any(|key| tag.key.eq_ignore_ascii_case(key)));
    let images = details.images.iter().map(|image| ("The image", &image.url));
    let mut problems: Vec<Problem> = Vec::new();
    for (place, written) in tags.map(|tag| (tag.key.as_str(), &tag.value)).chain(images) {
        let Ok(url) = page.join(written) else { continue };
        let Some((host, own)) = url.host().zip(page.host()).filter(|(host, own)| host != own) else { continue };
        let (rule, kind) = if is_local(&host, &own) {
            (&LOCAL_ADDRESS, "which only a developer's machine can reach")
        } else if is_staging(&host, &own) {
            (&STAGING_ADDRESS, "which looks like a staging site")
        } else {
            continue;
        };
        if problems.iter().all(|known| known.cause.rule != rule) {
            problems.push(Problem::new(rule, format!("{place} is {}, {kind}.", excerpt(written, 200))));
        }
    }
    problems
}

fn is_local(host: &Host<&str>, own: &Host<&str>) -> bool {
    match (host, own) {
        (Host::Domain(name), _) => {
            let is_foreign_ending = |ending: &&str| name.ends_with(ending) && !own.to_string().ends_with(ending);
            address::is_localhost(name) || LOCAL_ENDINGS.iter().any(is_foreign_ending)
        }
        // A site that is itself at a bare address has its neighbours at such addresses too.
        (_, Host::Ipv4(_) | Host::Ipv6(_)) => false,
        (Host::Ipv4(ip), _) => ip.is_loopback() || ip.is_private() || ip.is_unspecified() || ip.is_link_local(),
        (Host::Ipv6(ip), _) => ip.is_loopback() || ip.is_unique_local() || ip.is_unspecified(),
    }
}

fn is_staging(host: &Host<&str>, own: &Host<&str>) -> bool {
    let Host::Domain(name) = host else { return false };
    let own = own.to_string();
    let has = |name: &str, words: &[&str]| {
        name.split(['.', '-']).any(|word| words.contains(&word.trim_end_matches(|c: char| c.is_ascii_digit())))
    };
    let under_own_name = name.strip_suffix(own.trim_start_matches("www.")).filter(|start| start.ends_with('.'));
    !has(&own, &STAGING_WORDS)
        && (has(name, &STAGING_WORDS)
            || name.starts_with("deploy-preview-")
            || under_own_name.is_some_and(|start| has(start, &OWN_STAGING_WORDS)))
}

#[cfg(test)]
mod tests {
    use rstest::rstest;
    use urlmeta_model::Tag;
    use urlmeta_rules::registry::Rule;

    use super::*;

    #[rstest]
    #[case("https://www.example.com/", "http://localhost:4321/a", Some(&LOCAL_ADDRESS))]
    #[case("https://www.example.com/", "//192.168.1.4/a", Some(&LOCAL_ADDRESS))]
    #[case("https://www.example.com/", "http://shop.test/", Some(&LOCAL_ADDRESS))]
    #[case("https://www.example.com/", "https://shop-staging2.example.org/", Some(&STAGING_ADDRESS))]
    #[case("https://www.example.com/", "https://dev.example.com/", Some(&STAGING_ADDRESS))]
    #[case("https://www.example.com/", "https://dev-uploads.example.org/", None)]
    #[case("https://www.example.com/", "https://cdn.example.com/staging/", None)]
    #[case("https://staging.example.com/", "https://cdn-staging.example.com/", None)]
    #[case("http://localhost:3000/", "http://localhost:4000/", None)]
    #[case("https://shop.test/", "https://cdn.shop.test/", None)]
    fn judges_a_host_against_the_sites_own(#[case] page: &str, #[case] value: &str, #[case] expected: Option<&Rule>) {
        let mut details = Details::default();
        details.tags.push(Tag { key: "og:url".into(), value: value.into(), ..Tag::default() });
        assert_eq!(left_over(&details, &page.parse().unwrap()).first().map(|problem| problem.cause.rule), expected);
    }
}
