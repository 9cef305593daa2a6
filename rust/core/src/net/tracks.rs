//! Reads a server's frames, and says how each fighter stood at any step between them.

use std::collections::VecDeque;

use indexmap::IndexMap;
use rustc_hash::FxBuildHasher;

use super::feed::WORDS;
use super::{Acks, Figure, Frame};
use crate::limits::ONLINE_FIGHTERS;

/// The frames that are kept, of each fighter and of the client's own.
const KEPT: usize = 2 * Acks::SPAN as usize;
/// The most bytes of a client's own fighters.
const MAX_OWN: usize = 64 << 10;

struct ToldFigure {
    step: u64,
    /// The frame before it, in which the fighter was left out if it had not changed.
    after: u64,
    figure: Figure,
}

pub struct FigureTrack {
    pub key: u64,
    /// In order, and never empty.
    samples: VecDeque<ToldFigure>,
}

/// A step between two frames.
pub struct BetweenFrames<'a> {
    pub before: &'a Figure,
    pub after: &'a Figure,
    /// Steps since the one, and until the other.
    pub since: f32,
    pub until: f32,
}

#[derive(Default)]
pub struct Tracks {
    pub all: IndexMap<i32, FigureTrack, FxBuildHasher>,
    pub acks: Acks,
    /// The oldest first.
    words: IndexMap<i32, Vec<u8>, FxBuildHasher>,
    own: VecDeque<(u64, Vec<u8>)>,
    newest: u64,
    scratch: Vec<u8>,
}

impl FigureTrack {
    /// It holds still before its first frame and after its last.
    pub fn at(&self, step: u64) -> BetweenFrames<'_> {
        let next = self.samples.partition_point(|it| it.step < step).min(self.samples.len() - 1);
        let (before, after) = (&self.samples[next.saturating_sub(1)], &self.samples[next]);
        let start = if before.figure.is_still() { before.step.max(after.after) } else { before.step };
        let step = step.max(start).min(after.step);
        let [since, until] = [step.saturating_sub(start), after.step - step].map(|steps| steps as f32);
        BetweenFrames { before: &before.figure, after: &after.figure, since, until }
    }

    fn figure_at(&self, step: u64) -> Option<Figure> {
        Some(self.samples[self.samples.binary_search_by_key(&step, |it| it.step).ok()?].figure)
    }
}

impl BetweenFrames<'_> {
    /// The share of the way from the one frame to the other.
    pub fn share(&self) -> f32 {
        if self.until > 0.0 { self.since / (self.since + self.until) } else { 1.0 }
    }
}

impl Tracks {
    pub fn word(&self, number: i32) -> Option<&[u8]> {
        self.words.get(&number).map(Vec::as_slice)
    }

    /// Returns the state of the client's own fighters. A frame that cannot be read changes nothing, and is not answered.
    pub fn read(&mut self, frame: Frame) -> Option<&[u8]> {
        let (Frame { serial, step, own: (age, packed), words, .. }, mut figures) = (&frame, Vec::new());
        let base = || self.own.iter().find(|it| Some(it.0) == serial.checked_sub((*age).into())).map(|it| &it.1[..]);
        let base = if *age == 0 { &[] } else { base()? };
        self.scratch.resize(MAX_OWN, 0);
        let length = lz4_flex::block::decompress_into_with_dict(packed, &mut self.scratch, base).ok()?;
        let numbers = &mut frame.figures.iter().copied();
        while let Some(number) = numbers.next() {
            let (key, base) = match u64::try_from(numbers.next()?).ok()? {
                0 => {
                    let [low, high] = [numbers.next()?, numbers.next()?].map(|half| u64::from(half.cast_unsigned()));
                    (low | high << 32, Figure::default())
                }
                age => self.all.get(&number).and_then(|it| Some((it.key, it.figure_at(step.checked_sub(age)?)?)))?,
            };
            figures.push((number, key, base.read(numbers)?));
        }
        let after = if self.newest < *step { self.newest } else { 0 };
        for (number, key, figure) in figures {
            if self.all.len() < ONLINE_FIGHTERS || self.all.contains_key(&number) {
                let FigureTrack { samples, .. } =
                    self.all.entry(number).or_insert(FigureTrack { key, samples: VecDeque::new() });
                if let Err(place) = samples.binary_search_by_key(step, |it| it.step) {
                    samples.insert(place, ToldFigure { step: *step, after, figure });
                    samples.drain(..samples.len().saturating_sub(KEPT));
                }
            }
        }
        for (number, bytes) in words {
            self.words.shift_remove(number);
            self.words.insert(*number, bytes.clone());
        }
        if self.words.len() > 4 * WORDS {
            self.words.drain(..WORDS);
        }
        self.newest = self.newest.max(*step);
        self.acks.note(*serial);
        self.own.drain(..self.own.len().saturating_sub(KEPT));
        self.own.push_back((*serial, self.scratch[..length].to_vec()));
        self.own.back().map(|it| &it.1[..])
    }
}

#[cfg(test)]
mod tests {
    use super::super::{Feed, FigureField, FramedFighter, Vocabulary};
    use super::*;

    #[test]
    fn whatever_is_lost_or_late_each_frame_that_is_read_is_exact_and_the_last_state_arrives() {
        for seed in 0..20 {
            let (mut feed, mut tracks, mut words) = (Feed::default(), Tracks::default(), Vocabulary::default());
            let (rng, mut flying, mut truth) = (&mut fastrand::Rng::with_seed(seed), Vec::new(), Vec::new());
            let mut figures = [Figure::default(); 150];
            for step in 0..400 {
                for figure in figures.iter_mut().filter(|_| step < 300) {
                    figure[FigureField::X] += rng.i32(-1..2) * rng.i32(0..2);
                    figure[FigureField::Action] = words.word(&[rng.u8(..2); 40]).0;
                }
                truth.push(figures);
                let subject = |(number, figure): (usize, &Figure)| {
                    let word = (0..2).map(|it| words.word(&[it; 40])).find(|it| it.0 == figure[FigureField::Action]);
                    FramedFighter {
                        number: number as i32,
                        key: !(number as u64),
                        figure: *figure,
                        words: [word, None, None],
                    }
                };
                let mut all: Vec<_> = figures.iter().enumerate().map(subject).collect();
                all.retain(|it| feed.wait(it, step).is_some());
                all.sort_by_key(|it| std::cmp::Reverse(feed.wait(it, step)));
                let frame = feed.write(step, step.to_le_bytes().repeat(9), all.iter());
                assert!(postcard::to_allocvec(&frame).unwrap().len() < super::super::MAX_PACKET);
                flying.extend((rng.u8(..5) > 0 && !(100..150).contains(&step)).then_some(frame));
                while flying.len() > rng.usize(..4) {
                    let frame = flying.remove(rng.usize(..flying.len().min(2)));
                    let own = frame.step.to_le_bytes().repeat(9);
                    assert_eq!(tracks.read(frame), Some(&own[..]));
                }
                (rng.u8(..3) > 0).then(|| feed.acknowledge(tracks.acks));
            }
            for (number, track) in &tracks.all {
                assert_eq!((track.key, *track.at(400).after), (!(*number as u64), figures[*number as usize]));
                assert!(track.samples.iter().all(|it| it.figure == truth[it.step as usize][*number as usize]));
                assert!(tracks.word(track.at(400).after[FigureField::Action]).is_some());
            }
            assert_eq!(tracks.all.len(), figures.len());
        }
    }
}
