//! Converts between what was read of a page and the API's `details`, which has a tag's form in lists beside the tags.

use urlmeta_extract::{Document, Tag};
use urlmeta_model::{self as wire, Details, KeyAttribute};

pub(crate) fn from_content(content: &Document) -> Details {
    let mut details = Details::default();
    details.response.url = content.url.to_string();
    details.response.base_url = content.base.to_string();
    details.tags = content.tags.iter().map(listed).collect();
    details.tag_attributes = content.tags.iter().map(|tag| tag.attribute).collect();
    details.images.clone_from(&content.images);
    details.icons.clone_from(&content.icons);
    details.videos.clone_from(&content.videos);
    details.feeds.clone_from(&content.feeds);
    details.json_ld.clone_from(&content.json_ld_blocks);
    details.unparsed_json_ld.clone_from(&content.unparsed_json_ld);
    let particulars = &mut details.particulars;
    let by_value_attribute = content.tags.iter().filter_map(|tag| tag.by_value_attribute.as_deref());
    particulars.metas_without_content = by_value_attribute.map(listed).collect();
    particulars.oembed_link.clone_from(&content.oembed_link);
    particulars.title_outside_head = content.observations.is_title_outside_head;
    particulars.component_embed = content.observations.has_component_embed;
    details
}

fn listed(tag: &Tag) -> wire::Tag {
    wire::Tag {
        element: tag.element,
        key: tag.key.clone(),
        name: tag.name.clone(),
        value: tag.value.clone(),
        offset: tag.offset,
        length: tag.length,
        in_head: tag.in_head,
    }
}

/// The tags again, as far as `details` shows how they are written.
pub(crate) fn tags(details: &Details) -> Vec<Tag> {
    let particulars = &details.particulars;
    let mut tags = Vec::with_capacity(details.tags.len());
    for (index, listed) in details.tags.iter().enumerate() {
        let attribute = details.tag_attributes.get(index).copied().unwrap_or(KeyAttribute::Name);
        let mut tag = Tag::new(listed.element, attribute, &listed.key, listed.value.clone());
        tag.name.clone_from(&listed.name);
        tag.offset = listed.offset;
        tag.length = listed.length;
        tag.in_head = listed.in_head;
        let mut readings = particulars.extras.iter().flat_map(|extras| &extras.readings);
        if let Some(spelling) = readings.find_map(|reading| reading.spelling(listed)) {
            tag.is_named_twice = spelling.named_twice;
            tag.in_noscript = spelling.in_noscript;
            tag.is_unquoted = spelling.unquoted;
        }
        let is_same = |other: &&wire::Tag| other.offset == listed.offset && other.length == listed.length;
        if let Some(other) = particulars.metas_without_content.iter().find(is_same) {
            tag.by_value_attribute = Some(Box::new(Tag { value: other.value.clone(), ..tag.clone() }));
        }
        tags.push(tag);
    }
    tags
}
