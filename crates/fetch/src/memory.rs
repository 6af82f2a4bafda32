//! The one memory budget of an inspector, weighed in bytes.
//!
//! It has three parts, so that no sender can block the work by stalling, and no two bodies wait for each other:
//!
//! - A body takes from `arriving` step by step as its bytes come, and never waits for it. A stalled sender thus holds
//!   only what it has sent.
//! - When `arriving` is full, a body waits once for all that it can ever need from `reserved`, and never asks again.
//!   Each of a server's callers can hold only half of it.
//! - `working` is for decoder windows and parsers, and is never held while waiting for the network.

use std::sync::Arc;

use tokio::sync::{OwnedSemaphorePermit, Semaphore};
use tokio::time::{Instant, timeout_at};

use crate::FetchError;

/// A semaphore hands out at most `u32::MAX` permits at once, so one stands for this many bytes.
const UNIT: usize = 1024;

#[derive(Clone)]
pub(crate) struct Memory {
    arriving: Pool,
    reserved: Pool,
    working: Pool,
    /// What one caller may hold of `reserved`.
    callers_share: Option<Pool>,
}

#[derive(Clone)]
struct Pool {
    free: Arc<Semaphore>,
    units: usize,
}

impl Pool {
    fn new(bytes: usize) -> Self {
        let units = bytes.div_ceil(UNIT).min(u32::MAX as usize);
        Self { free: Arc::new(Semaphore::new(units)), units }
    }

    fn try_take(&self, units: usize) -> Option<OwnedSemaphorePermit> {
        self.free.clone().try_acquire_many_owned(u32::try_from(units).ok()?).ok()
    }

    /// Work that needs more than the whole part gets all of it, and so runs alone.
    async fn take(&self, bytes: usize, deadline: Instant) -> Result<OwnedSemaphorePermit, FetchError> {
        let units = bytes.div_ceil(UNIT).min(self.units) as u32;
        let taken = timeout_at(deadline, self.free.clone().acquire_many_owned(units)).await;
        taken.ok().and_then(Result::ok).ok_or(FetchError::Busy)
    }

    fn bytes_in_use(&self) -> usize {
        (self.units - self.free.available_permits()) * UNIT
    }
}

impl Memory {
    pub fn new(bytes: usize) -> Self {
        let eighth = bytes / 8;
        Self {
            arriving: Pool::new(2 * eighth),
            reserved: Pool::new(3 * eighth),
            working: Pool::new(3 * eighth),
            callers_share: None,
        }
    }

    /// The same budget.
    pub fn for_new_caller(&self) -> Self {
        Self { callers_share: Some(Pool::new(self.reserved.units * UNIT / 2)), ..self.clone() }
    }

    pub async fn take_for_work(&self, bytes: usize, deadline: Instant) -> Result<OwnedSemaphorePermit, FetchError> {
        self.working.take(bytes, deadline).await
    }

    pub fn bytes_in_use(&self) -> usize {
        self.arriving.bytes_in_use() + self.reserved.bytes_in_use() + self.working.bytes_in_use()
    }
}

/// The share of one body, and then of the value that is parsed from it. It is given back when dropped.
pub struct Room {
    memory: Arc<Memory>,
    /// The most that it will be asked to grow to.
    ceiling: usize,
    held: Option<OwnedSemaphorePermit>,
    held_of_share: Option<OwnedSemaphorePermit>,
    is_reserved: bool,
}

impl Room {
    pub(crate) fn new(memory: Arc<Memory>, ceiling: usize) -> Self {
        Self { memory, ceiling, held: None, held_of_share: None, is_reserved: false }
    }

    pub(crate) async fn grow_to(&mut self, bytes: usize, deadline: Instant) -> Result<(), FetchError> {
        let missing = bytes.div_ceil(UNIT).saturating_sub(self.units());
        if self.is_reserved || missing == 0 {
            return Ok(());
        }
        match (self.memory.arriving.try_take(missing), &mut self.held) {
            (Some(more), Some(held)) => held.merge(more),
            (Some(first), None) => self.held = Some(first),
            (None, _) => {
                if let Some(share) = &self.memory.callers_share {
                    self.held_of_share = Some(share.take(self.ceiling, deadline).await?);
                }
                self.held = Some(self.memory.reserved.take(self.ceiling, deadline).await?);
                self.is_reserved = true;
            }
        }
        Ok(())
    }

    /// Gives back what the parsed value does not need.
    pub fn shrink_to(&mut self, bytes: usize) {
        for held in self.held.iter_mut().chain(&mut self.held_of_share) {
            let spare = held.num_permits().saturating_sub(bytes.div_ceil(UNIT));
            drop(held.split(spare));
        }
    }

    fn units(&self) -> usize {
        self.held.as_ref().map_or(0, OwnedSemaphorePermit::num_permits)
    }
}

#[cfg(test)]
mod tests {
    use std::time::Duration;

    use futures_util::future::join_all;

    use super::*;

    const MB: usize = 1 << 20;

    fn soon() -> Instant {
        Instant::now() + Duration::from_secs(60)
    }

    #[tokio::test(start_paused = true)]
    async fn bodies_that_together_overfill_the_budget_all_finish_within_it() {
        let memory = Arc::new(Memory::new(8 * MB));
        let download = async || {
            let mut room = Room::new(memory.clone(), MB);
            for step in 1..=16 {
                room.grow_to(step * MB / 16, soon()).await?;
                assert!(memory.bytes_in_use() <= 5 * MB);
                tokio::time::sleep(Duration::from_millis(1)).await;
            }
            Ok::<(), FetchError>(())
        };
        assert_eq!(join_all((0..100).map(|_| download())).await, vec![Ok(()); 100]);
        assert_eq!(memory.bytes_in_use(), 0);
    }

    #[tokio::test(start_paused = true)]
    async fn one_callers_stalled_bodies_leave_room_for_anothers() {
        let memory = Memory::new(16 * MB);
        let [flooder, other] = [(); 2].map(|()| Arc::new(memory.for_new_caller()));
        let mut rooms: Vec<Room> = (0..20).map(|_| Room::new(flooder.clone(), MB)).collect();
        let grown = join_all(rooms.iter_mut().map(|room| room.grow_to(MB, soon()))).await;
        assert_eq!(grown.iter().flatten().count(), 4 + 3);
        assert_eq!(Room::new(other, 3 * MB).grow_to(3 * MB, soon()).await, Ok(()));
    }

    #[tokio::test(start_paused = true)]
    async fn waiting_for_room_ends_at_the_deadline_or_when_room_is_given_back() {
        let memory = Arc::new(Memory::new(8 * MB));
        let [mut first, mut second] = [(); 2].map(|()| Room::new(memory.clone(), 3 * MB));
        first.grow_to(3 * MB, soon()).await.unwrap();
        assert_eq!(second.grow_to(3 * MB, soon()).await, Err(FetchError::Busy));
        first.shrink_to(0);
        assert_eq!(second.grow_to(3 * MB, soon()).await, Ok(()));
    }
}
