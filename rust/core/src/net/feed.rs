//! Writes one client's frames: each tells how things differ from what that client is known to have.

use std::collections::VecDeque;
use std::sync::Arc;

use postcard::ser_flavors::Size;
use rustc_hash::{FxHashMap, FxHashSet};
use serde::Serialize;

use super::{Acks, Figure, Frame, MAX_PACKET};

/// The words that a server remembers, or takes a client to know. A client keeps several times as many.
pub(super) const WORDS: usize = 2048;
/// The most that a frame takes beside its lists.
const HEADING: usize = 48;

/// Bytes that many frames refer to, such as a move, with their number. No word has 0.
#[derive(Clone)]
pub struct Word(pub i32, Arc<[u8]>);

#[derive(Default)]
pub struct Vocabulary {
    known: FxHashMap<Arc<[u8]>, i32>,
    last: i32,
}

/// A fighter in one frame.
pub struct FramedFighter {
    /// Stands for its key, once a client has that.
    pub number: i32,
    pub key: u64,
    pub figure: Figure,
    pub words: [Option<Word>; 3],
}

/// What a client has been sent of one fighter.
#[derive(Default)]
struct SentSoFar {
    /// The newest that it is known to have, with its step.
    base: Option<(u64, Figure)>,
    /// The last that was sent, and the steps at which it first and last was.
    sent: (Figure, u64, u64),
    /// Frames that have had it since the base.
    unanswered: u64,
}

/// A frame that may yet be answered.
struct Flying {
    serial: u64,
    step: u64,
    own: Vec<u8>,
    words: Vec<i32>,
    figures: Vec<(i32, Figure)>,
}

#[derive(Default)]
pub struct Feed {
    serial: u64,
    flying: VecDeque<Flying>,
    subjects: FxHashMap<i32, SentSoFar>,
    words: FxHashSet<i32>,
    /// With its frame's serial.
    own: (u64, Vec<u8>),
}

fn size(value: &impl Serialize) -> usize {
    postcard::serialize_with_flavor(value, Size::default()).unwrap_or_default()
}

impl Vocabulary {
    pub fn word(&mut self, bytes: &[u8]) -> Word {
        if let Some((bytes, number)) = self.known.get_key_value(bytes) {
            return Word(*number, bytes.clone());
        }
        if self.known.len() >= WORDS {
            self.known.clear();
        }
        self.last = self.last % i32::MAX + 1;
        let word = Word(self.last, bytes.into());
        self.known.insert(word.1.clone(), word.0);
        word
    }
}

impl Feed {
    pub fn acknowledge(&mut self, acks: Acks) {
        let Self { flying, subjects, words, own, .. } = self;
        flying.retain_mut(|frame| {
            if !acks.has(frame.serial) {
                return true;
            }
            if words.len() >= WORDS {
                words.clear();
            }
            words.extend(&frame.words);
            if frame.serial > own.0 {
                *own = (frame.serial, std::mem::take(&mut frame.own));
            }
            for (number, figure) in &frame.figures {
                if let Some(it) = subjects.get_mut(number).filter(|it| it.base.is_none_or(|it| it.0 < frame.step)) {
                    (it.base, it.unanswered) = (Some((frame.step, *figure)), 0);
                }
            }
            false
        });
    }

    pub fn forget(&mut self, number: i32) {
        self.subjects.remove(&number);
    }

    /// Steps since a fighter was last sent, or `None` if the client has it as it is.
    pub fn wait(&self, subject: &FramedFighter, step: u64) -> Option<u64> {
        let Some(SentSoFar { base, sent: (figure, since, last), .. }) = self.subjects.get(&subject.number) else {
            return Some(u64::MAX);
        };
        (*figure != subject.figure || base.is_none_or(|base| base.0 < *since)).then_some(step - last)
    }

    /// It takes as many `subjects` as fit in a packet, and always the first.
    pub fn write<'a>(&mut self, step: u64, own: Vec<u8>, subjects: impl Iterator<Item = &'a FramedFighter>) -> Frame {
        self.serial += 1;
        let age = Some(self.serial - self.own.0).filter(|age| self.own.0 > 0 && *age < Acks::SPAN);
        let packed = lz4_flex::block::compress_with_dict(&own, if age.is_some() { &self.own.1 } else { &[] });
        let mut frame = Frame { serial: self.serial, step, own: (age.unwrap_or(0) as u8, packed), ..Frame::default() };
        let mut flying = Flying { serial: self.serial, step, own, words: Vec::new(), figures: Vec::new() };
        let (mut used, mut numbers) = (HEADING + frame.own.1.len(), Vec::new());
        for subject in subjects {
            let progress = self.subjects.entry(subject.number).or_default();
            // A client keeps only so many of a fighter's frames.
            progress.base.take_if(|base| progress.unanswered >= Acks::SPAN || step - base.0 > i32::MAX as u64);
            numbers.clear();
            match progress.base {
                Some((since, _)) => numbers.extend([subject.number, (step - since) as i32]),
                None => numbers.extend([subject.number, 0, subject.key as i32, (subject.key >> 32) as i32]),
            }
            subject.figure.write(&progress.base.unwrap_or_default().1, &mut numbers);
            let is_new = |word: &&Word| !self.words.contains(&word.0) && !flying.words.contains(&word.0);
            let words: Vec<_> = subject.words.iter().flatten().filter(is_new).map(|it| (it.0, it.1.to_vec())).collect();
            used += size(&numbers) + size(&words) - 2;
            if used > MAX_PACKET && !flying.figures.is_empty() {
                break;
            }
            let since = if progress.sent.0 == subject.figure { progress.sent.1 } else { step };
            (progress.sent, progress.unanswered) = ((subject.figure, since, step), progress.unanswered + 1);
            flying.figures.push((subject.number, subject.figure));
            flying.words.extend(words.iter().map(|word| word.0));
            frame.figures.extend(&numbers);
            frame.words.extend(words);
        }
        self.flying.pop_front_if(|oldest| oldest.serial + Acks::SPAN <= self.serial);
        self.flying.push_back(flying);
        frame
    }
}
