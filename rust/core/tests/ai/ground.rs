//! Minds and spawners in a level of plain blocks.

use glam::{Vec2, Vec3, Vec3Swizzles};
use melee_core::ai::*;
use melee_core::id::Id;

use super::{Field, TICK, field, hero};

const BODY: Physique = Physique { radius: 0.4, height: 1.8, step: 0.3, slope: 1.0 };

/// Each block is its lowest and its highest corner.
#[derive(Default)]
pub struct Level {
    blocks: Vec<(Vec3, Vec3)>,
    keep_outs: Vec<KeepOut>,
}

impl Level {
    fn of(blocks: &[[f32; 6]]) -> Self {
        let corners = |it: &[f32; 6]| (Vec3::from_slice(it), Vec3::from_slice(&it[3..]));
        Self { blocks: blocks.iter().map(corners).collect(), keep_outs: Vec::new() }
    }

    fn is_free(&self, feet: Vec3) -> bool {
        let (low, high) = (feet - Vec3::new(0.39, -0.01, 0.39), feet + Vec3::new(0.39, BODY.height, 0.39));
        !self.blocks.iter().any(|(min, max)| low.cmplt(*max).all() && high.cmpgt(*min).all())
    }

    fn has_floor(&self, feet: Vec3) -> bool {
        self.ray(feet + Vec3::Y * 0.1, feet - Vec3::Y * 0.1).is_some()
    }
}

impl Terrain for Level {
    fn ray(&self, from: Vec3, to: Vec3) -> Option<(Vec3, Vec3)> {
        let meet = |(min, max): &(Vec3, Vec3)| {
            let (a, b) = ((min - from) / (to - from), (max - from) / (to - from));
            let (enters, leaves) = (a.min(b), a.max(b).min_element());
            let (share, axis) = (enters.max_element(), Vec3::AXES[enters.max_position()]);
            (0.0..=leaves.min(1.0)).contains(&share).then(|| (share, axis * (from - to).signum()))
        };
        let (share, normal) = self.blocks.iter().filter_map(meet).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((from.lerp(to, share), normal))
    }
    fn sees(&self, from: Vec3, to: Vec3, _: Option<Id>) -> bool {
        self.ray(from, to).is_none()
    }
    fn passes(&self, from: Vec3, to: Vec3) -> bool {
        (1..=8).all(|eighth| self.is_free(from.lerp(to, eighth as f32 / 8.0)))
    }
    fn keep_outs(&self) -> &[KeepOut] {
        &self.keep_outs
    }
}

/// Walks a body from the origin for 20 s or until it strikes, and returns everywhere that it stood.
fn chase(field: &Field) -> (Vec<Vec3>, Option<Id>) {
    let level = field.level.as_ref().unwrap();
    let legs = Footwork { speed: 4.0, braking: 40.0, step: 0.3, slope: 1.0, grounded: true, ..Footwork::default() };
    let combatant = Combatant { radius: 0.4, height: 1.8, team: 2, ..Combatant::default() };
    let mut me = Myself { combatant, legs, facing: Vec3::X, health: 1.0, ..Myself::default() };
    let (mut mind, mut orders, mut track) = (Mind::default(), Orders::default(), Vec::new());
    while orders.tap.is_none() && track.len() < 1200 {
        if mind.tick(TICK) {
            orders = mind.think(&me, &BrainTuning::DEFAULT, 9, TICK, field).unwrap();
        }
        let (wish, from) = (orders.walk * legs.speed, me.combatant.position);
        let slides = [wish, wish * Vec3::X, wish * Vec3::Z, Vec3::ZERO];
        me.legs.velocity = slides.into_iter().find(|it| level.is_free(from + *it * TICK)).unwrap();
        me.legs.wall = (me.legs.velocity - wish).try_normalize();
        me.combatant.position += me.legs.velocity * TICK;
        me.facing =
            orders.aim.and_then(|id| (field.targets.get(id)?.position - from).try_normalize()).unwrap_or(me.facing);
        track.push(me.combatant.position);
    }
    (track, orders.aim.filter(|_| orders.tap.is_some()))
}

fn yard(blocks: &[[f32; 6]]) -> Field {
    Field { level: Some(Level::of(blocks)), ..field(hero(10.0)) }
}

const FLOOR: [f32; 6] = [-20.0, -1.0, -20.0, 20.0, 0.0, 20.0];
const BANKS: [[f32; 6]; 2] = [[-9.0, -1.0, -9.0, 3.0, 0.0, 9.0], [7.0, -1.0, -9.0, 19.0, 0.0, 9.0]];

#[test]
fn it_finds_its_way_out_of_a_pocket() {
    let walls = [[4.0, 0.0, -3.0, 4.5, 2.0, 3.0], [1.0, 0.0, -3.5, 4.5, 2.0, -3.0], [1.0, 0.0, 3.0, 4.5, 2.0, 3.5]];
    assert_eq!(chase(&yard(&[&[FLOOR], &walls[..]].concat())).1, Some(Id(1)));
}

#[test]
fn it_stops_at_a_gap_and_takes_a_bridge() {
    for (bridge, struck) in [(&[][..], None), (&[[3.0, -1.0, 5.0, 7.0, 0.0, 6.5]], Some(Id(1)))] {
        let field = yard(&[&BANKS, bridge].concat());
        let (track, target) = chase(&field);
        assert_eq!(target, struck);
        let level = field.level.unwrap();
        let is_held =
            |at: &Vec3| [Vec3::X, Vec3::Z, -Vec3::X, -Vec3::Z].iter().any(|way| level.has_floor(at + way * 0.2));
        assert!(track.iter().all(is_held));
    }
}

#[test]
fn it_turns_to_a_farther_target_that_it_can_reach() {
    let mut field = yard(&BANKS);
    field.targets.take([hero(8.0), Combatant { id: Id(2), position: Vec3::new(-8.0, 0.0, 8.0), ..hero(0.0) }]);
    assert_eq!(chase(&field).1, Some(Id(2)));
}

#[test]
fn it_keeps_out_of_a_circle_and_of_an_outline() {
    let square = [(-1.5, -1.5), (1.5, -1.5), (1.5, 1.5), (-1.5, 1.5)].map(Vec2::from).into();
    for (radius, outline) in [(1.5, Vec::new()), (0.0, square)] {
        let mut field = yard(&[FLOOR]);
        field.level.as_mut().unwrap().keep_outs = vec![KeepOut::new(Vec3::X * 4.0, 1.0, radius, outline)];
        let (track, target) = chase(&field);
        assert_eq!(target, Some(Id(1)));
        assert!(track.iter().all(|at| at.xz().distance(Vec2::X * 4.0) > 1.45));
    }
}

#[test]
fn a_spawn_is_on_free_ground_of_the_spawners_own_bank() {
    let level = Level::of(&[BANKS[0], BANKS[1], [-2.0, 0.0, -2.0, -1.0, 1.0, 2.0]]);
    let dice = &mut Dice(5);
    for _ in 0..200 {
        let feet = free_place(Vec3::X * 2.0, 8.0, BODY, 0.0, &level, dice, |feet| level.is_free(feet)).unwrap();
        assert!(level.is_free(feet) && level.has_floor(feet) && feet.y.abs() < 1e-4 && feet.x <= 3.0, "{feet}");
    }
    assert_eq!(free_place(Vec3::ZERO, 8.0, BODY, 0.0, &level, dice, |_| false), None);
}
