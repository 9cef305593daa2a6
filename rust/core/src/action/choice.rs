//! Which move a press starts.

use super::{Move, MoveKind, Situation};

/// The move for `input`, which is an input's name or a move's.
///
/// A link from the `previous` move of the chain comes first. Then comes an opener for a special
/// situation that `holds`, and then the next ordinary move of that input in the list, wrapping round.
pub fn choose<'a>(
    moves: &'a [Move],
    input: &str,
    previous: Option<&Move>,
    holds: impl Fn(Situation) -> bool,
) -> Option<&'a Move> {
    let fits = |it: &&Move| it.kind != MoveKind::Guard && it.input == input && holds(it.situation);
    let linked = previous
        .into_iter()
        .flat_map(|previous| &previous.links)
        .filter_map(|link| moves.iter().find(|it| it.name == *link))
        .find(fits);
    let openers = || moves.iter().filter(fits).filter(|it| !it.link_only);
    // A running attack opens a chain and does not repeat within one.
    let special =
        openers().filter(|it| it.situation > if previous.is_some() { Situation::Running } else { Situation::Always });
    let special = special.min_by_key(|it| std::cmp::Reverse(it.situation));
    let ordinary = || openers().filter(|it| it.situation == Situation::Always);
    let next = previous.and_then(|previous| ordinary().skip_while(|it| it.source != previous.source).nth(1));
    let named = || moves.iter().find(|it| it.name == input && it.kind != MoveKind::Guard);
    linked.or(special).or(next).or_else(|| ordinary().next()).or_else(named)
}
