//! The manual's table of frameworks.

use urlmeta_rules::frameworks::spec::{Fault, Sign};
use urlmeta_rules::frameworks::{ALL, Framework};

pub fn table() -> String {
    let mut table = "| Framework | Known by | Also has advice for |\n|---|---|---|\n".to_owned();
    for framework in ALL {
        let signs: Vec<String> = framework.signs.iter().map(sign).collect();
        table += &format!("| {} | {} | {} |\n", framework.name, signs.join(", "), faults(framework));
    }
    table
}

fn sign(sign: &Sign) -> String {
    match sign {
        Sign::Generator(_) => "its generator tag".to_owned(),
        Sign::Meta(text) | Sign::Marker(text) | Sign::Asset(text) | Sign::Script(text) => format!("`{text}`"),
    }
}

/// Those that not every framework can have.
fn faults(framework: &Framework) -> String {
    let named = [
        (Fault::TagsInBrowser, "tags only in the browser"),
        (Fault::SharedShell, "one shell for all routes"),
        (Fault::StreamedTags, "streamed tags"),
    ];
    let is_mended = |(fault, _): &(Fault, &str)| framework.guides.iter().any(|guide| guide.mends.contains(fault));
    named.into_iter().filter(is_mended).map(|(_, name)| name).collect::<Vec<_>>().join(", ")
}
