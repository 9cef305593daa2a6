//! What the peers of an online fight have seen, and how well that agrees.

use std::collections::BTreeMap;
use std::fmt;

use serde::Deserialize;

use super::SERVER;

/// Seconds within which the server judges a blow that a client has seen. Blows at one target are twice as far apart.
const VERDICT_TIME: f64 = 1.2;

/// A line from `tests/bench/net`.
#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Event {
    Listening,
    Started,
    Stopped,
    Late,
    Tick(f64),
    Answered(f64),
    Correction(f64),
    Seen(Blow),
    Defended(Blow),
    Judged(Blow),
    Doubled(String),
    Tally { seat: i32, fighters: BTreeMap<String, Tally> },
}

#[derive(Default, Deserialize)]
#[serde(default)]
pub(super) struct Blow {
    target: String,
    /// By the wall clock.
    at: f64,
    /// What the defender tried, or what came of it.
    #[serde(alias = "parries")]
    parried: bool,
    hurt: bool,
}

#[derive(Debug, Deserialize)]
pub(super) struct Tally {
    hits: u32,
    deaths: u32,
    health: f64,
}

#[derive(Default)]
pub struct Record {
    pub problems: Vec<String>,
    /// The bytes that each client was sent.
    pub downloads: Vec<u64>,
    /// Those that any process began more than a tick late.
    pub late_ticks: u32,
    /// Milliseconds.
    pub ticks: Vec<f64>,
    /// Ticks from each press to its effect.
    pub answers: Vec<f64>,
    /// Metres.
    pub corrections: Vec<f64>,
    seen: Vec<Blow>,
    defended: Vec<Blow>,
    judged: Vec<Blow>,
    doubled_effects: Vec<String>,
    /// By seat and fighter.
    pub(super) tallies: BTreeMap<i32, BTreeMap<String, Tally>>,
}

pub struct Share {
    pub met: usize,
    pub of: usize,
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:.1}% of {}", 100.0 * self.met as f64 / self.of as f64, self.of)
    }
}

impl Record {
    pub(super) fn add(&mut self, event: Event) {
        match event {
            Event::Late => self.late_ticks += 1,
            Event::Tick(cost) => self.ticks.push(cost),
            Event::Answered(ticks) => self.answers.push(ticks),
            Event::Correction(metres) => self.corrections.push(metres),
            Event::Seen(blow) => self.seen.push(blow),
            Event::Defended(blow) => self.defended.push(blow),
            Event::Judged(blow) => self.judged.push(blow),
            Event::Doubled(effect) => self.doubled_effects.push(effect),
            Event::Tally { seat, fighters } => _ = self.tallies.insert(seat, fighters),
            Event::Listening | Event::Started | Event::Stopped => {}
        }
    }

    fn verdicts<'a>(&'a self, blow: &'a Blow) -> impl Iterator<Item = &'a Blow> {
        self.judged.iter().filter(|it| it.target == blow.target && (it.at - blow.at).abs() < VERDICT_TIME)
    }

    pub fn confirmed_hits(&self) -> Share {
        let met = self.seen.iter().filter(|blow| self.verdicts(blow).any(|it| it.hurt)).count();
        Share { met, of: self.seen.len() }
    }

    /// A parry that only blocks is not honoured.
    pub fn honoured_defences(&self) -> Share {
        let is_honoured = |blow: &&Blow| {
            self.verdicts(blow).all(|it| !it.hurt) && (!blow.parried || self.verdicts(blow).any(|it| it.parried))
        };
        Share { met: self.defended.iter().filter(is_honoured).count(), of: self.defended.len() }
    }

    /// Those that the server's fighters have taken.
    pub fn hits(&self) -> u32 {
        self.tallies.get(&SERVER).into_iter().flatten().map(|it| it.1.hits).sum()
    }

    fn differences(&self, differs: impl Fn(&Tally, &Tally) -> bool) -> Vec<String> {
        let all = self.tallies.iter().flat_map(|(seat, fighters)| fighters.iter().map(move |it| (seat, it)));
        let difference = |(seat, (name, own)): (&i32, (&String, &Tally))| {
            let truth = self.tallies.get(&SERVER)?.get(name).filter(|truth| differs(own, truth))?;
            Some(format!("{name} has {own:?} in seat {seat}, and {truth:?} on the server"))
        };
        all.filter_map(difference).collect()
    }

    /// Effects that were shown twice, and fighters who took another number of hits on a client than on the server.
    pub fn doubles(&self) -> Vec<String> {
        [self.doubled_effects.clone(), self.differences(|own, truth| own.hits != truth.hits)].concat()
    }

    pub fn disagreements(&self) -> Vec<String> {
        self.differences(|own, truth| (own.health, own.deaths) != (truth.health, truth.deaths))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_the_server_did_not_bear_out_is_found() {
        let lines = r#"{"seen": {"target": "A", "at": 1}} {"seen": {"target": "A", "at": 4}}
            {"judged": {"target": "A", "at": 1.3, "hurt": true}} {"judged": {"target": "B", "at": 4.3, "hurt": true}}
            {"defended": {"target": "B", "at": 4}} {"defended": {"target": "B", "at": 7}}
            {"defended": {"target": "C", "at": 1, "parries": true}} {"judged": {"target": "C", "at": 1.3}}
            {"tally": {"seat": -1, "fighters": {"A": {"hits": 1, "deaths": 0, "health": 9}}}}
            {"tally": {"seat": 0, "fighters": {"A": {"hits": 2, "deaths": 0, "health": 9}}}}
            {"tally": {"seat": 1, "fighters": {"A": {"hits": 1, "deaths": 1, "health": 9}}}}"#;
        let mut record = Record::default();
        serde_json::Deserializer::from_str(lines).into_iter().for_each(|event| record.add(event.unwrap()));
        assert_eq!(record.confirmed_hits().to_string(), "50.0% of 2");
        assert_eq!(record.honoured_defences().to_string(), "33.3% of 3");
        assert_eq!([record.doubles().len(), record.disagreements().len()], [1, 1]);
    }
}
