//! One definition for each framework. To add one, write its file and list it here.

mod astro;
mod docusaurus;
mod gatsby;
mod ghost;
mod hugo;
mod jekyll;
mod mkdocs_material;
mod next;
mod next_pages;
mod nuxt;
mod prelude;
mod rank_math;
mod shopify;
mod sveltekit;
mod vite;
mod vitepress;
mod wordpress;
mod yoast;

use super::spec::Framework;

/// Of two whose signs a page has, the first is taken.
pub static ALL: &[&Framework] = &[
    &next_pages::FRAMEWORK,
    &next::FRAMEWORK,
    &astro::FRAMEWORK,
    &nuxt::FRAMEWORK,
    &sveltekit::FRAMEWORK,
    &gatsby::FRAMEWORK,
    &hugo::FRAMEWORK,
    &jekyll::FRAMEWORK,
    &docusaurus::FRAMEWORK,
    &vitepress::FRAMEWORK,
    &mkdocs_material::FRAMEWORK,
    &yoast::FRAMEWORK,
    &rank_math::FRAMEWORK,
    &wordpress::FRAMEWORK,
    &ghost::FRAMEWORK,
    &shopify::FRAMEWORK,
    &vite::FRAMEWORK,
];
