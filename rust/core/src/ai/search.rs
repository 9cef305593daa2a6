//! Looks for a way round what no navigation mesh tells of, over a grid that is felt out as it goes.

use std::collections::BTreeSet;

use glam::Vec3;
use serde::{Deserialize, Serialize};

use super::flat;
use super::terrain::Scout;
use crate::id::Id;

/// The steps that it tries before it gives up. On open ground they cover about 15 m each way.
const MAX_TRIES: u16 = 3000;
/// How much more the way left counts than the way gone.
const GREED: f32 = 1.6;
const NEIGHBOURS: [(i16, i16); 8] = [(1, 0), (0, 1), (-1, 0), (0, -1), (1, 1), (-1, 1), (-1, -1), (1, -1)];

/// A place at which the search may end.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct SearchGoal {
    pub point: Vec3,
    /// Level metres within which it is reached, beyond the grid's own coarseness.
    pub within: f32,
    /// Metres above or below.
    pub level: f32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Node {
    cell: (i16, i16),
    height: f32,
    walked: f32,
    parent: u16,
}

pub(super) enum Progress {
    Going,
    /// The corners of the way, the next one last.
    Found(Vec<Vec3>),
    Failed,
}

/// All its places are offsets from `origin`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Search {
    pub origin: Vec3,
    spacing: f32,
    marks: Vec<SearchGoal>,
    nodes: Vec<Node>,
    /// Each node's cell and index. A cell has a node for each floor.
    cells: BTreeSet<((i16, i16), u16)>,
    /// Steps to try, the best first: the promise in millimetres, the node and the neighbour.
    open: BTreeSet<(u32, u16, u8)>,
    tries: u16,
}

impl Search {
    pub fn new(origin: Vec3, spacing: f32, mut marks: Vec<SearchGoal>) -> Self {
        marks.iter_mut().for_each(|mark| mark.point -= origin);
        let (nodes, cells, open) = Default::default();
        let mut search = Self { origin, spacing, marks, nodes, cells, open, tries: 0 };
        search.add(Node { cell: (0, 0), height: 0.0, walked: 0.0, parent: 0 });
        search
    }

    /// Whether every index names a node, every way leads back to the first, and no cell is out of reach.
    pub fn is_sound(&self) -> bool {
        let is_node = |index: u16| usize::from(index) < self.nodes.len();
        let is_rooted = |(index, node): (usize, &Node)| {
            usize::from(node.parent) < index.max(1)
                && node.cell.0.unsigned_abs().max(node.cell.1.unsigned_abs()) <= MAX_TRIES
        };
        self.nodes.len() <= usize::from(self.tries.min(MAX_TRIES)) + 1
            && self.nodes.iter().enumerate().all(is_rooted)
            && self.cells.iter().all(|(_, index)| is_node(*index))
            && self.open.iter().all(|(_, index, way)| is_node(*index) && usize::from(*way) < NEIGHBOURS.len())
    }

    /// Tries up to `effort` steps. `target` does not hide a mark.
    pub fn advance(&mut self, effort: u32, scout: &Scout, target: Option<Id>) -> Progress {
        let (storey, mut left) = (scout.body.storey(), effort);
        while left > 0 {
            let Some((_, parent, way)) = self.open.pop_first().filter(|_| self.tries < MAX_TRIES) else {
                return Progress::Failed;
            };
            let from = self.nodes[usize::from(parent)];
            let cell = beside(from.cell, way);
            if self.has(cell, from.height, storey) {
                continue;
            }
            (self.tries, left) = (self.tries + 1, left - 1);
            let start = self.origin + self.place(from.cell, from.height);
            let offset = self.place(cell, 0.0) - self.place(from.cell, 0.0);
            let Some(end) = scout.walk(start, offset, start.y - scout.body.deepest_drop()) else { continue };
            let height = end.y - self.origin.y;
            if self.has(cell, height, storey) {
                continue;
            }
            self.add(Node { cell, height, walked: from.walked + start.distance(end), parent });
            let reached = |mark: &SearchGoal| {
                let left = self.origin + mark.point - end;
                flat(left).length() <= mark.within + self.spacing
                    && left.y.abs() <= mark.level
                    && scout.sees(end, end + left, target)
            };
            if self.marks.iter().any(reached) {
                return Progress::Found(self.corners());
            }
        }
        Progress::Going
    }

    fn place(&self, cell: (i16, i16), height: f32) -> Vec3 {
        Vec3::new(f32::from(cell.0) * self.spacing, height, f32::from(cell.1) * self.spacing)
    }

    fn has(&self, cell: (i16, i16), height: f32, storey: f32) -> bool {
        let mut floors = self.cells.range((cell, 0)..=(cell, u16::MAX));
        floors.any(|(_, index)| (self.nodes[usize::from(*index)].height - height).abs() < storey)
    }

    fn add(&mut self, node: Node) {
        let index = self.nodes.len() as u16;
        self.nodes.push(node);
        self.cells.insert((node.cell, index));
        for way in 0..NEIGHBOURS.len() as u8 {
            let next = self.place(beside(node.cell, way), node.height);
            let left = self.marks.iter().map(|mark| mark.point.distance(next)).fold(f32::MAX, f32::min);
            let walked = node.walked + next.distance(self.place(node.cell, node.height));
            self.open.insert((((walked + left * GREED) * 1000.0) as u32, index, way));
        }
    }

    /// From the newest node back to the first, where the way turns or changes height.
    fn corners(&self) -> Vec<Vec3> {
        let (mut corners, mut index, mut onward) = (Vec::new(), self.nodes.len() - 1, Vec3::ZERO);
        while index > 0 {
            let node = self.nodes[index];
            index = node.parent.into();
            let place = self.place(node.cell, node.height);
            let step = place - self.place(self.nodes[index].cell, self.nodes[index].height);
            if !step.abs_diff_eq(onward, 0.05) {
                corners.push(self.origin + place);
            }
            onward = step;
        }
        corners
    }
}

fn beside(cell: (i16, i16), way: u8) -> (i16, i16) {
    let (x, z) = NEIGHBOURS[usize::from(way)];
    (cell.0 + x, cell.1 + z)
}
