//! All that the app knows, and the one function that changes it. Nothing here touches the browser.

mod jobs;
mod list;
#[cfg(test)]
mod tests;

use std::rc::Rc;

use urlmeta_model::{Info, PlatformChoice};

pub use self::jobs::{Call, Job, Reply, Setback};
pub use self::list::ListAction;
use crate::entries::Entries;
use crate::link::Link;
use crate::run::Run;
use crate::saved::{Saved, Theme, View};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub entries: Entries,
    /// The reader's own list, while that of a shared link is shown in its place.
    pub own_list: Option<Entries>,
    /// What Clear took away, until the next edit.
    pub cleared: Option<Entries>,
    pub theme: Option<Theme>,
    pub view: View,
    /// Those that the next inspection is for. Empty for the default ones.
    pub platforms: Vec<PlatformChoice>,
    pub panel: Panel,
    pub server: Server,
    pub info: Option<Rc<Info>>,
    /// Whether /info is being asked for.
    pub is_connecting: bool,
    /// The results that are shown.
    pub run: Option<Rc<Run>>,
    /// The run that replaces those, once its first results come.
    pub next_run: Option<Run>,
    /// The last inspection gave nothing, so the results are from the one before.
    pub is_outdated: bool,
    /// The stored run that is being opened.
    pub restoring: Option<u64>,
    /// What to inspect if that is gone.
    link: Link,
    pub job: Option<Job>,
    /// Tells a request from the same one made again.
    pub attempt: u32,
    pub problem: Option<Problem>,
    /// Seconds until the rate limit lets the job go on.
    pub wait: u64,
    /// Empty where none was entered.
    pub api_key: String,
    /// The job that was refused for want of a key. It goes on once one is entered.
    pub waits_for_key: Option<Job>,
}

/// What is shown under the list.
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Panel {
    #[default]
    Results,
    Example,
    /// With the HTML to start from, or nothing.
    Unpublished(Rc<str>),
}

/// By its last answer.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Server {
    #[default]
    Unknown,
    Ready,
    Failing,
    Unreachable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Problem {
    pub message: String,
    /// The result whose button was pressed. It is shown there.
    pub result: Option<usize>,
}

pub enum Action {
    List(ListAction),
    /// The page was opened, or Back was pressed. With the id of that history entry's run.
    Arrive(Link, Option<u64>),
    Restored(u64, Option<Run>),
    Submit,
    InspectAgain,
    Continue,
    CheckSite(String),
    Retry(usize),
    CheckAsCrawlers(usize),
    Stop,
    Finish(Call, Result<Reply, Setback>),
    WaitLeft(u64),
    ClearResults,
    Show(Panel),
    EnterKey(String),
    ForgetKey,
    Connect,
    Connected(Option<Info>),
    SetTheme(Theme),
    SetView(View),
    SetPlatforms(Vec<PlatformChoice>),
}

impl State {
    pub fn new(saved: Saved, api_key: String) -> Self {
        let entries = Entries::of(saved.urls, saved.draft);
        Self {
            entries,
            theme: saved.theme,
            view: saved.view,
            platforms: saved.platforms,
            api_key,
            is_connecting: true,
            ..Self::default()
        }
    }

    /// What belongs in storage.
    pub fn saved(&self) -> Saved {
        let own = self.own_list.as_ref().unwrap_or(&self.entries);
        Saved {
            urls: own.chips.clone(),
            draft: own.draft.clone(),
            theme: self.theme,
            view: self.view,
            platforms: self.platforms.clone(),
        }
    }

    pub fn asks_for_key(&self) -> bool {
        let is_private = self.info.as_ref().is_some_and(|info| info.requires_api_key);
        self.api_key.is_empty() && (is_private || self.waits_for_key.is_some())
    }

    pub fn apply(&mut self, action: Action) {
        match action {
            Action::List(action) => self.change_list(action),
            Action::Arrive(link, id) => self.arrive(link, id),
            Action::Restored(id, run) if self.restoring == Some(id) => self.restore(run),
            Action::Restored(..) => {}
            Action::Submit => self.submit(),
            Action::InspectAgain => self.inspect_again(),
            Action::Continue => self.start(Job::Batches, None),
            Action::CheckSite(url) => self.start(Job::ListPages(url), None),
            Action::Retry(index) => self.start(Job::Again { index, as_crawlers: false }, None),
            Action::CheckAsCrawlers(index) => self.start(Job::Again { index, as_crawlers: true }, None),
            Action::Stop => self.stop(),
            Action::Finish(call, outcome) => self.finish(call, outcome),
            Action::WaitLeft(seconds) => self.wait = seconds.min(self.wait),
            Action::ClearResults => self.drop_results(),
            Action::Show(panel) => self.panel = panel,
            Action::EnterKey(key) => self.enter_key(key.trim()),
            Action::ForgetKey => self.api_key.clear(),
            Action::Connect => (self.server, self.is_connecting) = (Server::Unknown, true),
            Action::Connected(info) => self.connected(info),
            Action::SetTheme(theme) => self.theme = Some(theme),
            Action::SetView(view) => self.view = view,
            Action::SetPlatforms(platforms) => self.platforms = platforms,
        }
    }

    fn arrive(&mut self, link: Link, id: Option<u64>) {
        self.drop_results();
        self.panel = Panel::Results;
        self.show_shared_list(&link.urls);
        self.link = link;
        self.restoring = id;
        if id.is_none() {
            self.restore(None);
        }
    }

    fn restore(&mut self, run: Option<Run>) {
        self.restoring = None;
        let link = std::mem::take(&mut self.link);
        match (run, link.site) {
            (Some(run), _) => self.run = Some(Rc::new(run)),
            (None, Some(site)) => self.start(Job::ListPages(site), None),
            (None, None) if !link.urls.is_empty() => self.submit(),
            (None, None) => {}
        }
    }

    fn drop_results(&mut self) {
        self.stop();
        self.run = None;
        self.problem = None;
        self.is_outdated = false;
    }

    /// A request that has ended since says more of the server than this does.
    fn connected(&mut self, info: Option<Info>) {
        self.is_connecting = false;
        if self.server == Server::Unknown {
            self.server = if info.is_some() { Server::Ready } else { Server::Unreachable };
        }
        self.info = info.map(Rc::new).or(self.info.take());
    }

    fn complain(&mut self, message: &str) {
        self.problem = Some(Problem { message: message.to_owned(), result: None });
    }
}
