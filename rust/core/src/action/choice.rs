//! Which move a press starts.

use std::cmp::Reverse;

use super::{HandTest, Move, MoveKind, Situation};

/// The move for `input`, which is an input's name or a move's. `offers` says whether a move's situation and
/// conditions hold, given whether it is asked for by its name.
///
/// A link from the `previous` move of the chain comes first. Then come the openers that ask the most of the moment. Of
/// those that need no special situation it is the next in the list, wrapping round.
pub fn choose<'a>(
    moves: &'a [Move],
    input: &str,
    previous: Option<&Move>,
    offers: impl Fn(&Move, bool) -> bool,
) -> Option<&'a Move> {
    let is_chord = |it: &Move| it.hand_tests().any(|test| matches!(test, HandTest::With(other) if other == input));
    let fits = |it: &&Move| it.kind != MoveKind::Guard && (it.input == input || is_chord(it)) && offers(it, false);
    let links = previous.into_iter().flat_map(|previous| &previous.links);
    let linked = links.filter_map(|link| moves.iter().find(|it| it.name == *link)).filter(fits);
    // A running attack opens a chain and does not repeat within one.
    let opens = |it: &&Move| !it.link_only && (previous.is_none() || it.situation != Situation::Running);
    let opener = || {
        let openers = moves.iter().filter(opens).filter(fits);
        let rank = |it: &Move| (it.situation, it.demands());
        let first = openers.clone().min_by_key(|it| Reverse(rank(it)))?;
        let mut peers = openers.filter(|it| it.situation == Situation::Always && rank(it) == rank(first));
        let next =
            previous.and_then(|previous| peers.find(|it| it.source == previous.source).and_then(|_| peers.next()));
        next.or(Some(first))
    };
    let named = || moves.iter().find(|it| it.name == input && it.kind != MoveKind::Guard && offers(it, true));
    linked.min_by_key(|it| Reverse(it.demands())).or_else(opener).or_else(named)
}

impl Move {
    fn hand_tests(&self) -> impl Iterator<Item = &HandTest> {
        self.conditions.iter().filter_map(|it| it.of_hands())
    }

    /// How many conditions it has, a victim among them, and the milliseconds that they take.
    fn demands(&self) -> (usize, u32) {
        let seconds = |test: &HandTest| if let HandTest::Held(it) | HandTest::Paused(it) = test { *it } else { 0.0 };
        (
            self.conditions.len() + usize::from(self.pairing.is_some()),
            (self.hand_tests().map(seconds).sum::<f32>() * 1000.0) as u32,
        )
    }
}
