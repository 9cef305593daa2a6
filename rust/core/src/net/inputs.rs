//! A client's inputs on the server. However many come, its fighters take one step for each of the server's.

use std::collections::BTreeMap;

use super::Input;

/// How far ahead of the next an input may be numbered.
const AHEAD: u64 = 256;
/// Inputs that are kept in hand, for when a packet is lost or late.
const SPARE: usize = 2;
/// Steps over which the fewest in hand are counted.
const WATCH: u32 = 90;
/// Inputs beyond the spare ones that wait for a moment of rest to be dropped in, and that are worked off slowly.
const PATIENT: usize = 4;
const BACKLOG: usize = 24;
/// The most inputs in one step.
const MERGED: usize = 8;
/// The steps that fighters may wait for a late input in a row, and the steps that earn one of those back.
const WAITS: u32 = 15;
const EARNED: u32 = 10;

/// What a client's fighters do in a step.
#[derive(Debug)]
pub enum Turn {
    /// They take these, which are several only to work off a backlog.
    Take(Vec<Input>),
    /// They stand frozen, so that the client's prediction stays right.
    Wait,
    /// They go on as they were told last, and have for so many steps.
    Coast(u32),
}

#[derive(Default)]
pub struct InputQueue {
    waiting: BTreeMap<u64, Input>,
    /// How many have been taken, and how many have come without a gap.
    done: u64,
    heard: u64,
    /// The fewest in hand in this watch, and its steps so far.
    fewest: (usize, u32),
    /// How many more than the spare ones were in hand all through the last watch.
    excess: usize,
    /// In steps to be earned back.
    waited: u32,
    coasted: u32,
}

/// How many packets a peer may yet send.
#[derive(Default)]
pub struct Allowance {
    spent: u32,
}

impl InputQueue {
    pub fn add(&mut self, first: u64, inputs: Vec<Input>) {
        for (number, input) in (first..first.saturating_add(AHEAD)).zip(inputs) {
            if (self.heard..self.done + AHEAD).contains(&number) {
                self.waiting.entry(number).or_insert(input);
            }
        }
        while self.waiting.contains_key(&self.heard) {
            self.heard += 1;
        }
    }

    pub fn done(&self) -> u64 {
        self.done
    }

    pub fn heard(&self) -> u64 {
        self.heard
    }

    pub fn newest(&self) -> Option<&Input> {
        self.waiting.get(&self.heard.checked_sub(1)?)
    }

    /// Fighters that are `at_rest` lose nothing by a tick less. Unless they `may_wait`, waiting would prolong a defence.
    pub fn take(&mut self, at_rest: bool, may_wait: bool) -> Turn {
        let ready = (self.heard - self.done) as usize;
        if self.done == 0 && ready <= SPARE {
            return Turn::Coast(0);
        } else if ready == 0 && may_wait && self.waited + EARNED <= WAITS * EARNED {
            (self.waited, self.excess, self.fewest.0) = (self.waited + EARNED, 0, 0);
            return Turn::Wait;
        } else if ready == 0 {
            self.coasted = self.coasted.saturating_add(1);
            return Turn::Coast(self.coasted);
        }
        self.fewest = (if self.fewest.1 == 0 { ready } else { self.fewest.0.min(ready) }, (self.fewest.1 + 1) % WATCH);
        if self.fewest.1 == 0 {
            self.excess = self.fewest.0.saturating_sub(SPARE + 1);
        }
        let is_idle = at_rest && self.waiting.get(&self.done).is_some_and(|it| it.intents.is_empty());
        // The steps that it coasted through were those of the inputs that are late.
        let owed = std::mem::take(&mut self.coasted) as usize;
        let extra = match ready - 1 {
            left if left > BACKLOG => left - SPARE,
            left if owed > 0 => owed.min(left.saturating_sub(SPARE)),
            left => usize::from(left > SPARE && self.excess > if is_idle { 0 } else { PATIENT }),
        };
        (self.waited, self.excess) = (self.waited.saturating_sub(1), self.excess.saturating_sub(extra));
        let inputs = Vec::from_iter((0..MERGED.min(extra + 1)).filter_map(|_| Some(self.waiting.pop_first()?.1)));
        self.done += inputs.len() as u64;
        Turn::Take(inputs)
    }
}

impl Allowance {
    /// On average for each step, and at once.
    const EACH_STEP: u32 = 4;
    const BURST: u32 = 128;

    pub fn spend(&mut self) -> bool {
        let is_left = self.spent < Self::BURST;
        self.spent += u32::from(is_left);
        is_left
    }

    pub fn refill(&mut self) {
        self.spent = self.spent.saturating_sub(Self::EACH_STEP);
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn add(queue: &mut InputQueue, number: u64) {
        queue.add(number, vec![Input { view: number, ..Input::default() }]);
    }

    #[test]
    fn inputs_are_taken_once_and_in_order_however_they_come() {
        let (mut queue, rng, mut taken) = (InputQueue::default(), &mut fastrand::Rng::with_seed(2), Vec::new());
        for tick in 0..2000u64 {
            (0..9).for_each(|_| add(&mut queue, tick.saturating_sub(rng.u64(..4))));
            add(&mut queue, tick.saturating_sub(6));
            add(&mut queue, u64::MAX - tick % 2);
            if let Turn::Take(inputs) = queue.take(rng.bool(), true) {
                taken.extend(inputs.iter().map(|it| it.view));
            }
        }
        assert!(taken.len() > 1990 && taken.iter().copied().eq(0..taken.len() as u64));
    }

    #[test]
    fn a_client_that_holds_its_inputs_back_freezes_its_fighters_only_briefly() {
        let mut queue = InputQueue::default();
        (0..3).for_each(|number| add(&mut queue, number));
        let waits = (0..600).filter(|_| matches!(queue.take(false, true), Turn::Wait)).count();
        assert_eq!(waits, WAITS as usize);
    }

    #[test]
    fn a_backlog_is_worked_off() {
        let mut queue = InputQueue::default();
        (0..200).for_each(|number| add(&mut queue, number));
        for number in 200..500 {
            add(&mut queue, number);
            queue.take(true, true);
        }
        assert_eq!(queue.heard() - queue.done(), SPARE as u64);
    }
}
