//! The redirect chain, and the tags as the page wrote them.

use std::rc::Rc;

use urlmeta_model::{Details, UrlResult};
use yew::prelude::*;

use super::fold::Fold;

pub(super) fn section(result: &Rc<UrlResult>) -> Html {
    let result = result.clone();
    let content = move |()| match &*result {
        UrlResult::Page(page) => page.details.as_ref().map(|details| raw(details, &page.truncated)).unwrap_or_default(),
        UrlResult::Failure(_) => Html::default(),
    };
    html! { <Fold label="Raw tags and redirects" {content} /> }
}

fn raw(details: &Details, truncated: &[String]) -> Html {
    let hops = details
        .redirects
        .iter()
        .map(|hop| (hop.status, &hop.url))
        .chain([(details.response.status, &details.response.url)]);
    let documents = details
        .json_ld
        .iter()
        .map(|block| ("JSON-LD", block))
        .chain(details.oembed.iter().map(|found| ("oEmbed", found)));
    html! {
        <div class="raw">
            <ol aria-label="Redirect chain">
                { for hops.map(|(status, url)| html! { <li><span class="badge plain">{ status }</span><code>{ url }</code></li> }) }
            </ol>
            <table>
                <thead><tr><th>{ "Byte" }</th><th>{ "Tag" }</th><th>{ "Value" }</th></tr></thead>
                <tbody>
                    { for details.tags.iter().map(|tag| html! {
                        <tr><td>{ tag.offset }</td><td><code>{ &tag.key }</code></td><td><bdi>{ &tag.value }</bdi></td></tr>
                    }) }
                </tbody>
            </table>
            { for documents.map(|(kind, value)| html! {
                <div><h4>{ kind }</h4><code class="json">{ serde_json::to_string_pretty(value).unwrap_or_default() }</code></div>
            }) }
            if !truncated.is_empty() {
                <p>{ format!("Shortened to fit: {}.", truncated.join(", ")) }</p>
            }
        </div>
    }
}
