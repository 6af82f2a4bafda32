//! All that the app knows, and the one function that changes it. Nothing here touches the browser.

use std::rc::Rc;

use urlmeta_model::{Info, UrlResult};
use yew::Reducible;

use crate::entries::Entries;
use crate::saved::{Saved, Theme, View};

#[derive(Clone, Debug, Default, PartialEq)]
pub struct State {
    pub entries: Entries,
    /// The list came from a shared link, and must not replace the saved one until it is edited.
    pub is_shared_list: bool,
    pub theme: Option<Theme>,
    pub view: View,
    pub server: Server,
    pub info: Option<Rc<Info>>,
    pub results: Vec<Rc<UrlResult>>,
    /// The request under way.
    pub job: Option<Job>,
    pub problem: Option<String>,
    /// Seconds until the rate limit lets another request through.
    pub wait: u64,
    /// Empty where none was entered.
    pub api_key: String,
    /// The request that was refused for want of a key. It is sent again once one is entered.
    pub waits_for_key: Option<Job>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Server {
    #[default]
    Connecting,
    Ready,
    Unreachable,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Job {
    pub urls: Vec<String>,
    /// The result that it replaces, or `None` for all of them.
    pub retry_of: Option<usize>,
    pub as_crawlers: bool,
}

/// Why a request gave no results.
#[derive(Debug)]
pub enum Setback {
    Unreachable,
    Wait(u64),
    /// The API key is missing or wrong.
    KeyRefused,
    Other(String),
}

pub enum Action {
    Type(String),
    Paste(String),
    EditLast,
    Remove(usize),
    Clear,
    Submit,
    Retry(usize),
    CheckAsCrawlers(usize),
    Cancel,
    Finish(Result<Vec<UrlResult>, Setback>),
    WaitLeft(u64),
    EnterKey(String),
    ForgetKey,
    Connect,
    Connected(Option<Info>),
    SetTheme(Theme),
    SetView(View),
}

impl State {
    /// `shared` holds the links in the page's own address.
    pub fn new(saved: Saved, shared: Vec<String>) -> Self {
        let mut state = Self { theme: saved.theme, view: saved.view, ..Self::default() };
        if shared.is_empty() {
            (state.entries.chips, state.entries.draft) = (saved.urls, saved.draft);
        } else {
            (state.entries.chips, state.is_shared_list) = (shared, true);
            state.submit();
        }
        state
    }

    pub fn max_urls(&self) -> Option<usize> {
        self.info.as_ref().map(|info| info.limits.max_urls_per_request)
    }

    pub fn asks_for_key(&self) -> bool {
        let is_private = self.info.as_ref().is_some_and(|info| info.requires_api_key);
        self.api_key.is_empty() && (is_private || self.waits_for_key.is_some())
    }

    pub fn can_send(&self) -> bool {
        self.job.is_none() && self.wait == 0
    }

    /// Whether this result is being fetched again, as crawlers or else as urlmeta.
    pub fn is_fetching(&self, index: usize, as_crawlers: bool) -> bool {
        self.job.as_ref().is_some_and(|job| job.retry_of == Some(index) && job.as_crawlers == as_crawlers)
    }

    fn apply(&mut self, action: Action) {
        match action {
            Action::Type(text) => self.edit().type_text(text),
            Action::Paste(text) => {
                self.edit().commit();
                self.entries.add(&text);
            }
            Action::EditLast => self.edit().edit_last(),
            Action::Remove(index) if index < self.entries.chips.len() => drop(self.edit().chips.remove(index)),
            Action::Clear => *self.edit() = Entries::default(),
            Action::Submit if self.can_send() => self.submit(),
            Action::Retry(index) | Action::CheckAsCrawlers(index) if self.can_send() => {
                let as_crawlers = matches!(action, Action::CheckAsCrawlers(_));
                let urls = self.results.get(index).map(|result| vec![result.url().to_owned()]);
                (self.job, self.problem) = (urls.map(|urls| Job { urls, retry_of: Some(index), as_crawlers }), None);
            }
            Action::Remove(_) | Action::Submit | Action::Retry(_) | Action::CheckAsCrawlers(_) => {}
            Action::Cancel => self.job = None,
            Action::Finish(outcome) => self.finish(outcome),
            Action::WaitLeft(seconds) => self.wait = seconds,
            Action::EnterKey(key) => self.enter_key(key.trim()),
            Action::ForgetKey => self.api_key.clear(),
            Action::Connect => self.server = Server::Connecting,
            Action::Connected(None) => self.server = Server::Unreachable,
            Action::Connected(Some(info)) => (self.server, self.info) = (Server::Ready, Some(Rc::new(info))),
            Action::SetTheme(theme) => self.theme = Some(theme),
            Action::SetView(view) => self.view = view,
        }
    }

    fn edit(&mut self) -> &mut Entries {
        (self.is_shared_list, self.problem, self.entries.note) = (false, None, None);
        &mut self.entries
    }

    fn submit(&mut self) {
        self.entries.commit();
        let urls = self.entries.sendable();
        self.problem = match self.max_urls() {
            _ if urls.is_empty() => Some("Enter a link first, such as example.com/page.".into()),
            Some(max) if urls.len() > max => {
                Some(format!("At most {max} links can be inspected at once. Remove {}.", urls.len() - max))
            }
            _ => None,
        };
        self.job = self.problem.is_none().then_some(Job { urls, retry_of: None, as_crawlers: false });
    }

    fn enter_key(&mut self, key: &str) {
        // The browser would throw on a header with any other character.
        if key.is_empty() || !key.chars().all(|c| c.is_ascii_graphic()) {
            self.problem = Some("That is not an API key. Paste the key alone, without spaces.".into());
            return;
        }
        self.api_key = key.to_owned();
        self.problem = None;
        if self.can_send() {
            self.job = self.waits_for_key.take();
        }
    }

    fn finish(&mut self, outcome: Result<Vec<UrlResult>, Setback>) {
        let Some(job) = self.job.take() else { return };
        self.waits_for_key = None;
        if outcome.is_ok() && self.server == Server::Unreachable {
            self.server = Server::Connecting;
        }
        match (outcome, job.retry_of) {
            (Ok(results), None) => self.results = results.into_iter().map(Rc::new).collect(),
            (Ok(results), Some(index)) => {
                self.results[index..].iter_mut().zip(results).for_each(|(old, new)| *old = Rc::new(new))
            }
            (Err(Setback::Wait(seconds)), _) => self.wait = seconds,
            (Err(Setback::KeyRefused), _) => {
                if !std::mem::take(&mut self.api_key).is_empty() {
                    self.problem = Some("The server does not know that API key. Check it and enter it again.".into());
                }
                self.waits_for_key = Some(job);
            }
            (Err(Setback::Other(message)), _) => self.problem = Some(message),
            (Err(Setback::Unreachable), _) => {
                self.server = Server::Unreachable;
                self.problem = Some("urlmeta could not be reached. Check your connection and try again.".into());
            }
        }
    }
}

impl Reducible for State {
    type Action = Action;

    fn reduce(self: Rc<Self>, action: Action) -> Rc<Self> {
        let mut next = Rc::unwrap_or_clone(self);
        next.apply(action);
        Rc::new(next)
    }
}

#[cfg(test)]
mod tests {
    use urlmeta_model::{ErrorCode, Failure, UrlError};

    use super::*;

    fn failed(url: &str, message: &str) -> UrlResult {
        UrlResult::Failure(Failure::new(url.into(), 0, UrlError::new(ErrorCode::Timeout, message)))
    }

    fn with_results() -> State {
        let mut state = State::new(Saved::default(), vec!["a.example".into(), "b.example".into()]);
        state.apply(Action::Finish(Ok(vec![failed("a.example", "old"), failed("b.example", "old")])));
        state
    }

    #[test]
    fn a_retry_replaces_its_own_result() {
        let mut state = with_results();
        state.apply(Action::Retry(0));
        assert_eq!(state.job.as_ref().unwrap().urls, ["a.example"]);
        state.apply(Action::Finish(Ok(vec![failed("a.example", "new")])));
        assert_eq!(state.results, [failed("a.example", "new"), failed("b.example", "old")].map(Rc::new));
    }

    #[test]
    fn an_answer_after_a_cancel_changes_nothing() {
        let mut state = with_results();
        [Action::Submit, Action::Cancel, Action::Finish(Ok(Vec::new()))]
            .into_iter()
            .for_each(|action| state.apply(action));
        assert_eq!(state, with_results());
    }

    #[test]
    fn a_request_that_wants_a_key_is_sent_again_with_one() {
        let mut state = with_results();
        state.apply(Action::Retry(1));
        let job = state.job.clone();
        state.apply(Action::Finish(Err(Setback::KeyRefused)));
        state.apply(Action::EnterKey("not a key".into()));
        assert!(state.asks_for_key() && state.job.is_none() && state.problem.is_some());
        state.apply(Action::EnterKey(" sesame\n".into()));
        assert_eq!((state.api_key.as_str(), &state.job, state.asks_for_key()), ("sesame", &job, false));
    }

    #[test]
    fn nothing_is_sent_while_the_rate_limit_lasts() {
        let mut state = with_results();
        [Action::Submit, Action::Finish(Err(Setback::Wait(3))), Action::Submit, Action::Retry(0)]
            .into_iter()
            .for_each(|action| state.apply(action));
        assert_eq!(state, State { wait: 3, ..with_results() });
    }
}
