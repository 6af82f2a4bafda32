//! `urlmeta check`.

mod builds;
mod causes;
mod crawlers;
mod folders;
mod frameworks;
mod gate;
mod generator;
mod live;
mod outputs;
mod previews;
mod reports;

use serde_json::Value;
use tempfile::TempDir;
use urlmeta_testkit::files::png;

use crate::{Run, run, urlmeta};

pub const SITE: &str = "https://example.com";

/// A page with nothing to find, whose image is `/card.png`.
pub fn page(origin: &str, path: &str) -> String {
    let metas = [
        ("description", "Tides"),
        ("og:title", &format!("Notes on {path}")),
        ("og:description", "Tides"),
        ("og:url", &format!("{origin}{path}")),
        ("og:image", &format!("{origin}/card.png")),
        ("og:image:width", "1200"),
        ("og:image:height", "630"),
        ("twitter:card", "summary_large_image"),
    ];
    "<title>Notes</title>".to_owned()
        + &metas.map(|(key, value)| format!("<meta property=\"{key}\" content=\"{value}\">")).concat()
}

pub fn sitemap(origin: &str, paths: &[&str]) -> String {
    let entries: String = paths.iter().map(|path| format!("<url><loc>{origin}{path}</loc></url>")).collect();
    format!("<urlset>{entries}</urlset>")
}

/// A project folder with its built site in `dist`.
pub struct Project(pub TempDir);

impl Project {
    pub fn with_pages(paths: &[&str]) -> Self {
        let project = Self(TempDir::new().unwrap());
        project.write("dist/card.png", png(1200, 630, 5000));
        paths.iter().for_each(|path| project.page(path, "", ""));
        project
    }

    /// Writes a sound page with one text replaced by another.
    pub fn page(&self, path: &str, from: &str, to: &str) {
        let file = if path.ends_with('/') { format!("dist{path}index.html") } else { format!("dist{path}") };
        self.write(&file, page(SITE, path).replace(from, to));
    }

    pub fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        let path = self.0.path().join(name);
        std::fs::create_dir_all(path.parent().unwrap()).unwrap();
        std::fs::write(path, bytes).unwrap();
    }

    pub fn read(&self, name: &str) -> String {
        std::fs::read_to_string(self.0.path().join(name)).unwrap()
    }

    async fn run(&self, args: &[&str]) -> Run {
        run(urlmeta(&[&["check"], args].concat()).current_dir(self.0.path()), b"").await
    }

    /// Checks `dist` offline.
    pub async fn check(&self, flags: &[&str]) -> Run {
        let format: &[&str] =
            if flags.contains(&"--format") || flags.contains(&"--output") { &[] } else { &["--format", "json"] };
        self.run(&[&["dist", "--base-url", SITE, "--offline"], format, flags].concat()).await
    }
}

impl Run {
    pub fn report(&self) -> Value {
        serde_json::from_str(&self.stdout).unwrap_or_else(|_| panic!("{}", self.stderr))
    }

    /// The exit status, the number of pages, and `level rule count` of each finding.
    pub fn outline(&self) -> String {
        let report = self.report();
        let findings = report["findings"].as_array().unwrap().iter();
        let start = format!("exit {}, {} pages", self.status, report["summary"]["pages"]);
        findings
            .fold(start, |text, found| format!("{text}, {} {} {}", found["level"], found["rule"], found["count"]))
            .replace('"', "")
    }

    #[track_caller]
    pub fn assert_refused(&self, status: i32, phrase: &str) {
        assert!(
            self.status == status && self.stderr.contains(phrase) && self.stdout.is_empty(),
            "{}: {}",
            self.status,
            self.stderr
        );
    }
}
