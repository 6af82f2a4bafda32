//! An address of a staging site that was left in the tags.

use urlmeta_model::text::excerpt;
use urlmeta_model::{Impact, Level};

use super::{Facts, Fault};
use crate::registry::{Rule, Subject};
use crate::signs::hosts::Leftover;

pub static RULE: Rule = Rule {
    id: "staging-address",
    level: Level::Error,
    impact: Impact::Broken,
    subject: Subject::Page,
    title: "A staging address is left in the tags",
    when: "Such an address has a word such as `staging` or `uat` in its host, or `dev`, `qa` or `preview` under the site's own name, or is one deployment's on Vercel, Netlify, Cloudflare, Firebase, Amplify, Azure, Render, Railway or Heroku",
    fix: Some("Build the site with its production address."),
    is_fixed_by_snippet: false,
};

pub(super) fn check(page: &Facts<'_>) -> Option<Fault> {
    let (tag, written) = page.leftover(Leftover::Staging)?;
    let message = format!(
        "The address in {tag} is {}, which looks like a staging site. Write the production address.",
        excerpt(written, 200)
    );
    Some(Fault::new(message).with_value(written))
}
