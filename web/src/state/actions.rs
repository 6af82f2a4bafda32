//! The one function that changes the state.

use std::rc::Rc;

use urlmeta_model::{Info, PlatformChoice};

use super::data::{Job, Panel, ServerStatus, State};
use super::jobs::{Call, CallError, CallReply};
use super::list::ListAction;
use crate::link::SharedLink;
use crate::run::Run;
use crate::saved::{Theme, View};

pub enum Action {
    List(ListAction),
    /// The page was opened, or Back was pressed. With the id of that history entry's run.
    Arrive(SharedLink, Option<u64>),
    Restored(u64, Option<Run>),
    Submit,
    InspectAgain,
    Continue,
    CheckSite(String),
    Retry(usize),
    CheckAsCrawlers(usize),
    Stop,
    Finish(Call, Result<CallReply, CallError>),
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
            Action::Retry(index) => {
                let as_crawlers = self.run.as_ref().is_some_and(|run| self.checks_as_crawlers(run));
                self.start(Job::Again { index, as_crawlers }, None);
            }
            Action::CheckAsCrawlers(index) => self.start(Job::Again { index, as_crawlers: true }, None),
            Action::Stop => self.stop(),
            Action::Finish(call, outcome) => self.finish(call, outcome),
            Action::WaitLeft(seconds) => self.wait = seconds.min(self.wait),
            Action::ClearResults => self.drop_results(),
            Action::Show(panel) => self.panel = panel,
            Action::EnterKey(key) => self.enter_key(key.trim()),
            Action::ForgetKey => self.api_key.clear(),
            Action::Connect => (self.server, self.is_connecting) = (ServerStatus::Unknown, true),
            Action::Connected(info) => self.connected(info),
            Action::SetTheme(theme) => self.theme = Some(theme),
            Action::SetView(view) => self.view = view,
            Action::SetPlatforms(platforms) => self.platforms = platforms,
        }
    }

    fn arrive(&mut self, link: SharedLink, id: Option<u64>) {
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
        if self.server == ServerStatus::Unknown {
            self.server = if info.is_some() { ServerStatus::Ready } else { ServerStatus::Unreachable };
        }
        self.info = info.map(Rc::new).or(self.info.take());
    }
}
