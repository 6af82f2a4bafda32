//! The manual's table of frameworks.

use urlmeta_rules::frameworks::spec::{Fault, Sign};
use urlmeta_rules::frameworks::{ALL, Framework};

pub fn table() -> String {
    let mut table = "| Framework | Known by | Has advice for |\n|---|---|---|\n".to_owned();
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

fn faults(framework: &Framework) -> String {
    let mut faults: Vec<Fault> = framework.recipes.iter().flat_map(|recipe| recipe.mends).copied().collect();
    faults.sort_by_key(|fault| *fault as u8);
    let name = |fault| match fault {
        Fault::NoSiteAddress => "site address",
        Fault::RelativeImage => "relative image",
        Fault::NoImage => "no image",
        Fault::NoImageSize => "no size",
        Fault::NoTags => "no tags",
        Fault::InheritedTitle => "inherited title",
        Fault::InheritedAddress => "inherited address",
        Fault::TagsInBrowser => "tags only in the browser",
        Fault::SharedShell => "shared shell",
        Fault::StreamedTags => "streamed tags",
        Fault::Locale => "locale",
        Fault::StarterText => "starter's text",
    };
    faults.into_iter().map(name).collect::<Vec<_>>().join(", ")
}
