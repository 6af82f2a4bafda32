//! One page's result, with the parts that were asked for.

use urlmeta_model::{Citation, Finding, Include, Options, Page, PlatformRule, Todo, TodoItem, Verdict, Verdicts};

use super::{audit, details, replay};
use crate::analysis::Analysis;
use crate::diagnosis::Diagnosis;
use crate::diagnostic::Diagnostic;
use crate::fix::{Fix, Hints};
use crate::judge::Preview;
use crate::remedy::Goal;
use crate::todo::{self, Item, score};

/// `options` are those that it was analysed with. The caller fills in `url` and `elapsed_ms`.
pub fn page(analysis: &Analysis, options: &Options) -> Page {
    let content = &analysis.document.content;
    let mut page = Page::default();
    page.ok = true;
    page.final_url = content.url.to_string();
    page.status = analysis.document.delivery.status;
    page.metadata = content.metadata.clone();
    page.sources = content.sources.clone();
    page.audit = audit::audit(analysis);
    page.platforms = options.includes(Include::Platforms).then(|| verdicts(&analysis.diagnosis));
    if options.includes(Include::Todo) {
        let mut list = todo_list(&analysis.diagnosis);
        list.unchecked = todo::unchecked(analysis);
        list.old_card = (list.score == 100).then(|| todo::old_card(analysis));
        page.preview_score = Some(list.score);
        page.todo = Some(list);
    }
    page.fix = options.includes(Include::Fix).then(|| Fix::plan(analysis, &Hints::default()).snippet(&content.tags));
    page.replay = options.includes(Include::Replay).then(|| replay::write(analysis)).flatten();
    if options.includes(Include::Details) {
        page.details = Some(details::details(analysis, options));
        page.truncated = content.truncated.iter().map(|&name| name.to_owned()).collect();
    }
    page
}

pub fn verdicts(diagnosis: &Diagnosis) -> Verdicts {
    diagnosis.previews.iter().map(|preview| (preview.platform.id.to_owned(), verdict(preview, diagnosis))).collect()
}

pub fn todo_list(diagnosis: &Diagnosis) -> Todo {
    let mut list = Todo::default();
    list.score = score::for_page(diagnosis);
    list.items = todo::items(diagnosis).into_iter().map(todo_item).collect();
    list
}

fn verdict(preview: &Preview, diagnosis: &Diagnosis) -> Verdict {
    let (refresh, _) = preview.platform.refresh;
    let mut verdict = Verdict::default();
    verdict.card = preview.card;
    verdict.title.clone_from(&preview.title);
    verdict.description.clone_from(&preview.description);
    verdict.image.clone_from(&preview.image);
    verdict.site_name.clone_from(&preview.site_name);
    verdict.color.clone_from(&preview.color);
    verdict.tags.clone_from(&preview.origins);
    verdict.refresh = refresh.to_owned();
    verdict.findings = diagnosis.found_by(Some(preview.platform)).filter_map(finding).collect();
    verdict.notes.clone_from(&preview.notes);
    verdict.crawl.clone_from(&preview.crawl);
    verdict
}

fn finding(diagnostic: &Diagnostic) -> Option<Finding> {
    let (rule, subject) = match diagnostic.remedy.goal {
        Goal::AllowIndexing => (PlatformRule::RobotsBlocked, "noindex".to_owned()),
        _ => (PlatformRule::from_id(diagnostic.rule.id), diagnostic.subject.to_string()),
    };
    Some(Finding {
        rule,
        level: diagnostic.level,
        impact: diagnostic.impact(),
        value: diagnostic.value.clone(),
        subject,
        message: diagnostic.message.clone(),
        fix: diagnostic.remedy.words.clone(),
        source: Citation::from(diagnostic.source?),
    })
}

fn todo_item(item: Item) -> TodoItem {
    TodoItem {
        rule: item.rule.id.to_owned(),
        impact: item.impact,
        title: item.title,
        subject: item.subject,
        value: item.value,
        platforms: item.platforms.iter().map(|platform| platform.id.to_owned()).collect(),
        message: item.message,
        fix: item.fix,
        docs: item.docs,
        source: item.source,
    }
}
