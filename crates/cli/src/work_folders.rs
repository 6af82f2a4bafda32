//! Tells a framework's own work folder from the site that it builds.

use std::path::Path;

use anyhow::{Result, bail};

/// The folder's name, its framework, and what to use in its place.
const WORK_FOLDERS: [(&str, &str, &str); 6] = [
    (".next", "Next.js", "Start the site with next start and check its address, or set output: 'export' and name out"),
    (".nuxt", "Nuxt", "Run nuxt generate and name .output/public, or start the site and check its address"),
    (".output", "Nuxt", "Name .output/public, or start the site and check its address"),
    (
        ".svelte-kit",
        "SvelteKit",
        "Name the folder that the adapter writes, such as build, or start the site and check its address",
    ),
    (".docusaurus", "Docusaurus", "Name the folder build"),
    (".astro", "Astro", "Name the folder dist"),
];

/// Such a folder may hold HTML files, but not at the addresses that the site serves them at.
pub fn refuse(folder: &Path) -> Result<()> {
    let whole = std::path::absolute(folder)?;
    match WORK_FOLDERS.iter().find(|(name, ..)| whole.ends_with(name)) {
        Some((_, framework, advice)) => {
            bail!("{} is the work folder of {framework}, and no built site. {advice}", folder.display())
        }
        None => Ok(()),
    }
}
