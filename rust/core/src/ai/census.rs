//! Everyone that a brain can notice, in one grid for each team.

use std::ops::Range;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use crate::Id;

/// Metres along a cell's side.
const CELL: f32 = 3.0;

/// An attack that is still in its attack phase. Times are real seconds.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Swing {
    /// Tells it from the same fighter's next one.
    pub serial: u32,
    /// The move.
    pub source: Id,
    pub age: f32,
    /// Until its first hit window opens. Negative afterwards.
    pub due: f32,
    pub facing: Vec3,
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Figure {
    pub id: Id,
    /// Of its feet.
    pub position: Vec3,
    pub radius: f32,
    pub height: f32,
    /// A blow has staggered it.
    pub reeling: bool,
    pub team: i32,
    pub swing: Option<Swing>,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Census {
    /// Sorted by id.
    figures: Vec<Figure>,
    /// Each figure's team, cell and index, sorted.
    cells: Vec<(i32, (i32, i32), usize)>,
    /// Each team's part of `cells`.
    teams: Vec<(i32, Range<usize>)>,
}

fn cell_of(point: Vec3) -> (i32, i32) {
    ((point.x / CELL).floor() as i32, (point.z / CELL).floor() as i32)
}

impl Census {
    /// Replaces everyone. The order in which they come does not matter.
    pub fn take(&mut self, figures: impl IntoIterator<Item = Figure>) {
        self.figures.clear();
        self.figures.extend(figures.into_iter().filter(|figure| figure.position.is_finite()));
        self.figures.sort_unstable_by_key(|figure| figure.id);
        self.cells.clear();
        self.cells.extend(self.figures.iter().enumerate().map(|(index, it)| (it.team, cell_of(it.position), index)));
        self.cells.sort_unstable();
        self.teams.clear();
        for team in self.cells.chunk_by(|a, b| a.0 == b.0) {
            let start = self.teams.last().map_or(0, |(_, part)| part.end);
            self.teams.push((team[0].0, start..start + team.len()));
        }
    }

    pub fn get(&self, id: Id) -> Option<&Figure> {
        self.figures.binary_search_by_key(&id, |figure| figure.id).ok().map(|index| &self.figures[index])
    }

    /// Visits the members of some teams that are within `range` of a point.
    pub fn each_near<'a>(
        &'a self,
        point: Vec3,
        range: f32,
        teams: impl Fn(i32) -> bool,
        mut visit: impl FnMut(&'a Figure),
    ) {
        let (low, high) = (cell_of(point - range), cell_of(point + range));
        for (_, part) in self.teams.iter().filter(|(team, _)| teams(*team)) {
            let mut cells = &self.cells[part.clone()];
            while let Some(&(_, (row, column), index)) = cells.first().filter(|first| first.1.0 <= high.0) {
                let skipped = if row < low.0 || column < low.1 {
                    cells.partition_point(|entry| entry.1 < (row.max(low.0), low.1))
                } else if column > high.1 {
                    cells.partition_point(|entry| entry.1.0 <= row)
                } else {
                    let figure = &self.figures[index];
                    if figure.position.distance_squared(point) <= range * range {
                        visit(figure);
                    }
                    1
                };
                cells = &cells[skipped..];
            }
        }
    }

    /// The member of some teams that is nearest to `me`, of those that are `allowed` and within `range`.
    pub fn nearest(
        &self,
        me: &Figure,
        range: f32,
        teams: impl Fn(i32) -> bool,
        allowed: impl Fn(&Figure) -> bool,
    ) -> Option<&Figure> {
        let mut best: Option<(f32, &Figure)> = None;
        let mut radius = CELL;
        loop {
            self.each_near(me.position, radius.min(range), &teams, |other| {
                let distance = other.position.distance_squared(me.position);
                if other.id != me.id && best.is_none_or(|(least, _)| distance < least) && allowed(other) {
                    best = Some((distance, other));
                }
            });
            if best.is_some() || radius >= range {
                return best.map(|(_, figure)| figure);
            }
            radius *= 2.0;
        }
    }
}
