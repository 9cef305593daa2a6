//! When a tree's heaviest clip changes in mid-swing, or an attack resumes after a one-shot has
//! covered it, it is still one swing. A window that is joined midway takes over the hits before it.

use melee_core::trace::{Entry, WindowEvent};

use super::tracker::{Progress, SharedTracker};

pub fn hand_over(armed: &[(SharedTracker, Progress)]) {
    for index in 0..armed.len() {
        let progress = &armed[index].1;
        let (Some(first), Some(last)) = (progress.segments.first().copied(), progress.segments.last().copied()) else {
            continue;
        };
        let in_tree = progress.clip.as_ref().is_some_and(|(observer, _)| observer.borrow().is_tree());
        let resumes = std::mem::replace(&mut armed[index].0.borrow_mut().reached, last.to) <= first.from;
        let midway = in_tree && first.entry == Entry::Started && first.from > 0.0 && first.from == first.to;
        let (true, [WindowEvent::Began(_), WindowEvent::Active { strike, .. }, ..]) =
            (midway, &armed[index].1.events[..])
        else {
            continue;
        };
        let strike = *strike;
        let wielder = armed[index].0.borrow().binding.wielder;
        let cut_off = armed.iter().enumerate().filter(|(other, (_, progress))| {
            if *other == index { resumes } else { matches!(progress.events.last(), Some(WindowEvent::Ended(_))) }
        });
        let of_wielder =
            cut_off.map(|(_, (window, _))| window.borrow()).filter(|window| window.binding.wielder == wielder);
        let targets: Vec<_> = of_wielder.flat_map(|window| window.hits.targets().collect::<Vec<_>>()).collect();
        let mut window = armed[index].0.borrow_mut();
        targets.into_iter().for_each(|target| window.hits.record(target, strike, 0.0));
    }
}
