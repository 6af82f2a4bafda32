//! A starter's files, which are changed as a reader of urlmeta's advice would change them.
//!
//! In a starter's text, `--- NAME` begins a file, and an empty `.png` is a picture. The lines between `>>> PLACE` and `<<<` are
//! what a reader finds at a place that the advice names; ` | ` parts several names of one place.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result, ensure};

use crate::shell::root;

const COMMENTS: [(&str, &str); 4] = [("// ", ""), ("# ", ""), ("<!-- ", " -->"), ("{/* ", " */}")];
const PICTURE: &str = "web/public/preview.png";

#[derive(Clone, PartialEq)]
pub struct StarterFiles {
    files: Vec<(String, Vec<Stretch>)>,
}

/// Some lines of a file.
#[derive(Clone, Default, PartialEq)]
struct Stretch {
    /// Empty where nothing may be pasted.
    places: Vec<String>,
    margin: String,
    lines: Vec<String>,
}

impl StarterFiles {
    pub fn parse(text: &str) -> Self {
        let mut files = Vec::new();
        for file in text.split("\n--- ").skip(1) {
            let mut lines = file.lines();
            let name = lines.next().unwrap_or_default().to_owned();
            let mut stretches = Vec::new();
            let mut current = Stretch::default();
            for line in lines {
                if let Some((margin, places)) = line.split_once(">>> ") {
                    let places = places.split(" | ").map(str::to_owned).collect();
                    let next = Stretch { places, margin: margin.to_owned(), lines: Vec::new() };
                    stretches.push(std::mem::replace(&mut current, next));
                } else if line.trim() == "<<<" {
                    stretches.push(std::mem::take(&mut current));
                } else {
                    current.lines.push(line.strip_prefix(&current.margin).unwrap_or(line).to_owned());
                }
            }
            stretches.push(current);
            files.push((name, stretches));
        }
        Self { files }
    }

    pub fn write(&self, folder: &Path) -> Result<()> {
        for (name, stretches) in &self.files {
            let path = folder.join(name);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            if name.ends_with(".png") {
                fs::copy(root().join(PICTURE), path)?;
                continue;
            }
            let lines =
                stretches.iter().flat_map(|part| part.lines.iter().map(|line| [&part.margin, &**line, "\n"].concat()));
            fs::write(path, lines.collect::<String>())?;
        }
        Ok(())
    }

    /// Does what a finding's `fix` says: saves the picture, and pastes each group of lines where its comment points.
    pub fn follow(&mut self, fix: &str) -> Result<()> {
        let (words, lines) = fix.split_once('\n').unwrap_or((fix, ""));
        let picture = words.split_once("Save the picture as ").and_then(|(_, rest)| rest.split_once(". "));
        if let Some((name, _)) = picture.filter(|(name, _)| self.files.iter().all(|(known, _)| known != name)) {
            self.files.push((name.to_owned(), Vec::new()));
        }
        let lines: Vec<String> = lines.lines().map(with_own_words).collect();
        for group in lines.chunk_by(|_, next| place_in(next).is_none()) {
            let place = place_in(&group[0]).context("the lines name no file")?;
            let stretches = self.files.iter_mut().flat_map(|(_, stretches)| stretches);
            let named: Vec<&mut Stretch> = stretches.filter(|part| part.places.iter().any(|it| it == place)).collect();
            ensure!(!named.is_empty(), "the starter has no \"{place}\"");
            named.into_iter().for_each(|stretch| stretch.paste(&group[1..]));
        }
        Ok(())
    }
}

impl Stretch {
    /// Each setting takes the place of one with its name, or else goes last.
    fn paste(&mut self, lines: &[String]) {
        let mut all: Vec<&[String]> = settings(&self.lines).collect();
        for new in settings(lines) {
            match all.iter_mut().find(|old| setting_name(&old[0]) == setting_name(&new[0])) {
                Some(old) => *old = new,
                None => all.push(new),
            }
        }
        self.lines = all.concat();
    }
}

/// Each is a line, with those that are indented under it or close it.
fn settings(lines: &[String]) -> impl Iterator<Item = &[String]> {
    lines.chunk_by(|_, next| next.starts_with([' ', '}', ']']))
}

fn setting_name(line: &str) -> &str {
    let value = line.find(" content").or(line.find(" href=")).or(line.find([':', '=', '>']));
    line[..value.unwrap_or(line.len())].trim_end()
}

fn place_in(line: &str) -> Option<&str> {
    COMMENTS.iter().find_map(|(start, end)| line.strip_prefix(start)?.strip_suffix(end))
}

/// Fills in what the advice leaves to the reader.
fn with_own_words(line: &str) -> String {
    let words = match line.to_lowercase() {
        name if name.contains("description") => "Tides, moorings and weather in the harbour.",
        name if name.contains("title") => "News from the quay",
        _ => return line.to_owned(),
    };
    line.replace("\"\"", &format!("\"{words}\"")).replace("></title>", &format!(">{words}</title>"))
}
