//! Shares out each host's turns between callers and their links. A request that waits here holds nothing.
//!
//! A free turn goes to the caller who has the fewest at that host, then to a link that has been there before, then to
//! each caller in rotation. Of one caller's links, those that have begun go first, and then the oldest.

use std::collections::{HashMap, HashSet};
use std::sync::atomic::{AtomicU64, Ordering};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

use tokio::sync::oneshot;
use url::Url;

use crate::hosts::HostKey;

/// So many callers who share a link count for its place in a queue. It bounds the time that choosing takes.
const MAX_CALLERS_OF_LINK: usize = 16;

/// Tells one caller from another.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct CallerId(u64);

impl CallerId {
    pub(crate) fn unique() -> Self {
        Self(next_number())
    }
}

fn next_number() -> u64 {
    static NEXT: AtomicU64 = AtomicU64::new(0);
    NEXT.fetch_add(1, Ordering::Relaxed)
}

/// The callers who wait for one link. It goes as soon as any of them has a turn.
#[derive(Clone)]
pub struct LinkCallers(Arc<Mutex<Vec<CallerId>>>);

impl LinkCallers {
    pub fn add(&self, caller: CallerId) {
        let mut callers = lock(&self.0);
        if callers.len() < MAX_CALLERS_OF_LINK && !callers.contains(&caller) {
            callers.push(caller);
        }
    }

    fn is_only(&self, caller: CallerId) -> bool {
        *lock(&self.0) == [caller]
    }

    /// The one who has the fewest of `holders`' turns, after that number.
    fn least_served(&self, holders: &[CallerId]) -> Option<(usize, CallerId)> {
        let turns = |caller: &CallerId| holders.iter().filter(|holder| *holder == caller).count();
        lock(&self.0).iter().map(|caller| (turns(caller), *caller)).min_by_key(|(turns, _)| *turns)
    }
}

/// The requests for one link: its redirects, its page and its side requests.
pub(crate) struct LinkRequests {
    pub callers: LinkCallers,
    starter: CallerId,
    /// Lower for older links.
    number: u64,
    progress: Mutex<Progress>,
}

#[derive(Default)]
struct Progress {
    visited: HashSet<HostKey>,
    open_requests: usize,
    /// The turn of its last request, until it makes another. If a new link took it while the page is being parsed, the
    /// page's image would wait for that link's page.
    kept: Option<Turn>,
}

impl LinkRequests {
    pub fn new(caller: CallerId) -> Arc<Self> {
        let callers = LinkCallers(Arc::new(Mutex::new(vec![caller])));
        Arc::new(Self { callers, starter: caller, number: next_number(), progress: Mutex::default() })
    }
}

/// A request that waits for its turn or has it. Dropping it ends either.
pub(crate) struct OpenRequest {
    link: Arc<LinkRequests>,
    turn: Option<Turn>,
}

impl Drop for OpenRequest {
    fn drop(&mut self) {
        let mut progress = lock(&self.link.progress);
        progress.open_requests -= 1;
        if progress.open_requests == 0 {
            progress.kept = self.turn.take();
        }
    }
}

/// Given back when dropped.
struct Turn {
    turns: Arc<HostTurns>,
    host: HostKey,
    caller: CallerId,
}

impl Drop for Turn {
    fn drop(&mut self) {
        if let Some(queue) = lock(&self.turns.queues).get_mut(&self.host)
            && let Some(index) = queue.holders.iter().position(|holder| *holder == self.caller)
        {
            queue.holders.swap_remove(index);
        }
        self.turns.hand_out(&self.host);
    }
}

pub(crate) struct HostTurns {
    per_host: usize,
    /// Only of the hosts that have a request under way.
    queues: Mutex<HashMap<HostKey, Queue>>,
}

#[derive(Default)]
struct Queue {
    /// One entry for each turn that is taken.
    holders: Vec<CallerId>,
    waiting: Vec<Waiter>,
    turns_given: u64,
}

struct Waiter {
    callers: LinkCallers,
    link_number: u64,
    is_first_request: bool,
    is_new_here: bool,
    /// Its caller's place in the rotation.
    round: u64,
    sender: oneshot::Sender<Turn>,
}

impl HostTurns {
    pub fn new(per_host: usize) -> Arc<Self> {
        Arc::new(Self { per_host, queues: Mutex::default() })
    }

    pub async fn take(self: &Arc<Self>, url: &Url, link: Arc<LinkRequests>) -> OpenRequest {
        let host = HostKey::new(url);
        let (sender, receiver) = oneshot::channel();
        let (waiter, kept) = {
            let mut progress = lock(&link.progress);
            progress.open_requests += 1;
            let waiter = Waiter {
                callers: link.callers.clone(),
                link_number: link.number,
                is_first_request: progress.visited.is_empty(),
                is_new_here: !progress.visited.contains(&host),
                round: 0,
                sender,
            };
            (waiter, progress.kept.take())
        };
        lock(&self.queues).entry(host.clone()).or_default().add(waiter, link.starter);
        let mut request = OpenRequest { link, turn: None };
        // Only now that this request is in the queue, so that the turn can come back to it.
        drop(kept);
        self.hand_out(&host);
        request.turn = receiver.await.ok();
        lock(&request.link.progress).visited.insert(host);
        request
    }

    /// Gives a free turn, if there is one, to the request that is next.
    fn hand_out(self: &Arc<Self>, host: &HostKey) {
        let mut queues = lock(&self.queues);
        let Some(queue) = queues.get_mut(host) else { return };
        let next = if queue.holders.len() < self.per_host { queue.choose() } else { None };
        if queue.holders.is_empty() {
            queues.remove(host);
        }
        drop(queues);
        if let Some((caller, sender)) = next {
            // If the request has just been given up, the turn is dropped and so goes to the next.
            let _ = sender.send(Turn { turns: self.clone(), host: host.clone(), caller });
        }
    }
}

impl Queue {
    fn add(&mut self, mut waiter: Waiter, caller: CallerId) {
        self.waiting.retain(|other| !other.sender.is_closed());
        let of_same_caller = self.waiting.iter().find(|other| other.callers.is_only(caller));
        waiter.round = of_same_caller.map_or(self.turns_given, |other| other.round);
        self.waiting.push(waiter);
    }

    /// Takes out the request that is next, and counts a turn as its caller's.
    fn choose(&mut self) -> Option<(CallerId, oneshot::Sender<Turn>)> {
        self.waiting.retain(|waiter| !waiter.sender.is_closed());
        let ranked = self.waiting.iter().enumerate().filter_map(|(index, waiter)| {
            let (turns_held, caller) = waiter.callers.least_served(&self.holders)?;
            let rank = (turns_held, waiter.is_new_here, waiter.round, waiter.is_first_request, waiter.link_number);
            Some((rank, index, caller))
        });
        let (_, index, caller) = ranked.min_by_key(|(rank, ..)| *rank)?;
        let chosen = self.waiting.remove(index);
        self.holders.push(caller);
        self.turns_given += 1;
        for waiter in self.waiting.iter_mut().filter(|waiter| waiter.callers.is_only(caller)) {
            // Behind any caller who comes before the next turn.
            waiter.round = self.turns_given + 1;
        }
        Some((caller, chosen.sender))
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[cfg(test)]
mod tests {
    use futures_util::FutureExt;
    use futures_util::future::BoxFuture;

    use super::*;

    /// Requests by name, which are polled only when a test asks which of them have a turn.
    struct Trial {
        turns: Arc<HostTurns>,
        waiting: Vec<(&'static str, BoxFuture<'static, OpenRequest>)>,
        running: Vec<(&'static str, OpenRequest)>,
    }

    impl Trial {
        fn new(per_host: usize) -> Self {
            Self { turns: HostTurns::new(per_host), waiting: Vec::new(), running: Vec::new() }
        }

        fn ask(&mut self, name: &'static str, host: &str, link: &Arc<LinkRequests>) {
            let (turns, link, url) = (self.turns.clone(), link.clone(), format!("http://{host}/").parse().unwrap());
            self.waiting.push((name, async move { turns.take(&url, link).await }.boxed()));
            self.running();
        }

        fn finish(&mut self, name: &str) -> Vec<&'static str> {
            self.running.retain(|(running, _)| *running != name);
            self.running()
        }

        fn running(&mut self) -> Vec<&'static str> {
            self.waiting.retain_mut(|(name, request)| {
                request.now_or_never().map(|request| self.running.push((name, request))).is_none()
            });
            self.running.iter().map(|(name, _)| *name).collect()
        }
    }

    #[test]
    fn the_caller_with_the_fewest_turns_is_next() {
        let (mut trial, flooder) = (Trial::new(2), CallerId::unique());
        for name in ["a1", "a2", "a3", "a4"] {
            trial.ask(name, "slow", &LinkRequests::new(flooder));
        }
        trial.ask("b", "slow", &LinkRequests::new(CallerId::unique()));
        assert_eq!(trial.finish("a1"), ["a2", "b"]);
        assert_eq!(trial.finish("b"), ["a2", "a3"]);
    }

    #[test]
    fn more_callers_than_turns_go_in_rotation() {
        let mut trial = Trial::new(1);
        for names in [&["a1", "a2", "a3"][..], &["b1", "b2"], &["c1"]] {
            let caller = CallerId::unique();
            for name in names {
                trial.ask(name, "slow", &LinkRequests::new(caller));
            }
        }
        for pair in ["a1", "a2", "b1", "c1", "a3", "b2"].windows(2) {
            assert_eq!(trial.finish(pair[0]), [pair[1]]);
        }
        trial.finish("b2");
        assert!(lock(&trial.turns.queues).is_empty());
    }

    #[test]
    fn a_link_keeps_its_turn_for_its_image_but_not_while_it_waits_for_another_host() {
        let (mut trial, caller) = (Trial::new(1), CallerId::unique());
        let link = LinkRequests::new(caller);
        trial.ask("blocker", "cdn", &LinkRequests::new(caller));
        trial.ask("page", "site", &link);
        trial.ask("next page", "site", &LinkRequests::new(caller));
        assert_eq!(trial.finish("page"), ["blocker"]);
        trial.ask("icon", "site", &link);
        trial.ask("image", "cdn", &link);
        assert_eq!(trial.running(), ["blocker", "icon"]);
        assert_eq!(trial.finish("icon"), ["blocker", "next page"]);
    }

    #[test]
    fn a_link_that_has_begun_elsewhere_goes_before_an_older_one_that_has_not() {
        let (mut trial, caller) = (Trial::new(1), CallerId::unique());
        trial.ask("first", "cdn", &LinkRequests::new(caller));
        trial.ask("older", "cdn", &LinkRequests::new(caller));
        let link = LinkRequests::new(caller);
        trial.ask("page", "site", &link);
        trial.finish("page");
        trial.ask("image", "cdn", &link);
        assert_eq!(trial.finish("first"), ["image"]);
    }

    #[test]
    fn a_shared_link_does_not_wait_behind_its_starters_others() {
        let (mut trial, flooder) = (Trial::new(2), CallerId::unique());
        for name in ["a1", "a2", "a3"] {
            trial.ask(name, "slow", &LinkRequests::new(flooder));
        }
        let shared = LinkRequests::new(flooder);
        trial.ask("shared", "slow", &shared);
        shared.callers.add(CallerId::unique());
        assert_eq!(trial.finish("a1"), ["a2", "shared"]);
    }

    #[test]
    fn a_request_that_is_given_up_loses_no_turn() {
        let (mut trial, caller) = (Trial::new(1), CallerId::unique());
        for name in ["first", "left early", "left late", "last"] {
            trial.ask(name, "slow", &LinkRequests::new(caller));
        }
        drop(trial.waiting.remove(0));
        trial.running.clear();
        drop(trial.waiting.remove(0));
        assert_eq!(trial.running(), ["last"]);
    }
}
