//! Bounds the links that are waiting or under way, so that no caller and no host can take the room of the rest.
//!
//! A link is let in while its caller and its host together have fewer places than are still free. So one caller or one
//! host gets at most half of them, the next at most half of the rest, and some are always left.

use std::collections::HashMap;
use std::hash::Hash;
use std::sync::{Mutex, MutexGuard, PoisonError};

use url::Url;
use urlmeta_fetch::HostKey;

use crate::client::QuotaKey;

/// Each can hold a client's connection and a few sockets of its own.
const MAX_PLACES: usize = 1000;
/// These are only for callers who have few, so that many busy callers still leave room for a quiet one.
const KEPT_PLACES: usize = 200;
const FEW_PLACES: usize = 40;
/// What one caller gets of an idle server.
pub(crate) const MAX_PLACES_OF_CALLER: usize = (MAX_PLACES - KEPT_PLACES) / 2;

#[derive(Default)]
pub(crate) struct Capacity(Mutex<Taken>);

#[derive(Default)]
struct Taken {
    total: usize,
    by_caller: HashMap<QuotaKey, usize>,
    by_host: HashMap<HostKey, usize>,
}

/// Given back when dropped.
pub(crate) struct Places<'a> {
    capacity: &'a Capacity,
    caller: QuotaKey,
    hosts: Vec<HostKey>,
}

impl Capacity {
    /// A place for each of `links`, or none.
    pub fn take(&self, caller: QuotaKey, links: &[Url]) -> Option<Places<'_>> {
        let hosts: Vec<HostKey> = links.iter().map(HostKey::new).collect();
        let mut taken = self.taken();
        if !hosts.is_empty() && !taken.has_room(caller, &hosts) {
            return None;
        }
        taken.total += hosts.len();
        for host in &hosts {
            *taken.by_caller.entry(caller).or_default() += 1;
            *taken.by_host.entry(host.clone()).or_default() += 1;
        }
        Some(Places { capacity: self, caller, hosts })
    }

    fn taken(&self) -> MutexGuard<'_, Taken> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Taken {
    fn has_room(&self, caller: QuotaKey, hosts: &[HostKey]) -> bool {
        let of_caller = self.by_caller.get(&caller).copied().unwrap_or_default();
        let of_host = hosts.iter().filter_map(|host| self.by_host.get(host)).max().copied().unwrap_or_default();
        let has_few = of_caller + hosts.len() <= FEW_PLACES;
        let to_leave_free = if has_few { of_host } else { of_host + of_caller + KEPT_PLACES };
        self.total + hosts.len() + to_leave_free <= MAX_PLACES
    }
}

impl Drop for Places<'_> {
    fn drop(&mut self) {
        let mut taken = self.capacity.taken();
        taken.total -= self.hosts.len();
        for host in &self.hosts {
            count_down(&mut taken.by_caller, &self.caller);
            count_down(&mut taken.by_host, host);
        }
    }
}

fn count_down<K: Eq + Hash>(counts: &mut HashMap<K, usize>, key: &K) {
    match counts.get_mut(key) {
        Some(count) if *count > 1 => *count -= 1,
        _ => drop(counts.remove(key)),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Takes places one at a time until it is refused.
    fn flood(capacity: &Capacity, caller: u8, host: impl Fn(usize) -> String) -> Vec<Places<'_>> {
        let link = |number| format!("https://{}.example/", host(number)).parse().unwrap();
        (0..).map_while(|number| capacity.take(QuotaKey::Api([caller; 16]), &[link(number)])).collect()
    }

    #[test]
    fn a_caller_who_floods_one_host_still_has_room_for_others() {
        let capacity = Capacity::default();
        let slow = flood(&capacity, 0, |_| "slow".into());
        let others = flood(&capacity, 0, |number| format!("other{number}"));
        assert_eq!((slow.len(), slow.len() + others.len()), (267, MAX_PLACES_OF_CALLER));
        drop((slow, others));
        let taken = capacity.taken();
        assert_eq!((taken.total, taken.by_caller.len(), taken.by_host.len()), (0, 0, 0));
    }

    #[test]
    fn any_number_of_callers_on_one_host_leave_half() {
        let capacity = Capacity::default();
        let floods: Vec<_> = (0..200).map(|caller| flood(&capacity, caller, |_| "slow".into())).collect();
        assert_eq!(floods.iter().map(Vec::len).sum::<usize>(), MAX_PLACES / 2);
    }

    #[test]
    fn several_callers_who_flood_many_hosts_leave_room_for_a_quiet_one() {
        let capacity = Capacity::default();
        let floods: Vec<_> = (0..6).map(|caller| flood(&capacity, caller, |number| format!("slow{number}"))).collect();
        assert_eq!((floods[0].len(), flood(&capacity, 9, |_| "quick".into()).len()), (400, FEW_PLACES));
    }
}
