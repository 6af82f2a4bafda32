//! Fetches the oEmbed document that a page links.

use serde_json::{Map, Value};
use url::Url;

use super::Visit;
use crate::extract::shallow;
use crate::xml;

const MAX_BYTES: usize = 256 * 1024;

impl Visit<'_> {
    /// `None` for any fault: a side request never fails a result.
    pub async fn oembed(&self, url: &str) -> Option<Value> {
        let body = self.whole(&Url::parse(url).ok()?, MAX_BYTES).await.ok()??;
        let text = xml::decode(&body);
        let mut document = match text.trim_start().starts_with('<') {
            true => from_xml(&text)?,
            false => Value::Object(serde_json::from_str(&text).ok()?),
        };
        shallow(&mut document);
        // An API's error can come with status 200.
        (document["type"].is_string() || document["title"].is_string()).then_some(document)
    }
}

fn from_xml(text: &str) -> Option<Value> {
    let mut members = Map::new();
    let member = |path: &[String], text: &str| {
        if let [root, name] = path
            && root == "oembed"
        {
            let number = text.parse::<u32>().ok().filter(|_| name.ends_with("width") || name.ends_with("height"));
            members.insert(name.clone(), number.map_or_else(|| text.into(), Value::from));
        }
        true
    };
    xml::each_element(text, member).ok()?;
    Some(Value::Object(members))
}
