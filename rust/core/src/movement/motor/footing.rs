//! Edges: an attack stops at one, and a body that only its rim holds up slips off.

use glam::Vec3;

use super::{LIMIT, Motor};
use crate::movement::slide::Slide;
use crate::movement::{Bump, Neighbours, Rules, Scenery, Steering, Tuning, bounded, flat};

/// Metres a second at which a body slips off an edge.
const SLIP_SPEED: f32 = 1.5;
/// Metres by which a step down may exceed the limit.
const TOLERANCE: f32 = 0.02;

impl Motor {
    /// Notes the part of this step's stride that must not leave the ground. A dash by a script is no part of it.
    pub(super) fn plan_footing(&mut self, tuning: &Tuning, steering: &Steering, delta: f32) {
        if !steering.keeps_footing {
            self.footing = None;
        } else if self.is_on_floor() || self.footing.is_some() {
            let run = flat(self.velocity - self.drift);
            let running = run.length() <= tuning.sprint_speed.max(tuning.run_speed) * 1.01;
            let own = flat(bounded(steering.displacement, LIMIT)) + if running { run * delta } else { Vec3::ZERO };
            self.tally.guarded = (own, running);
            // Root motion may lift it before it goes anywhere.
            if steering.displacement.y > 0.0 {
                self.footing = self.footing.or(self.touching.floor.map(|floor| floor.height));
            }
        }
    }

    /// Slides by `stride`, less the guarded part if that would take the body's middle over a drop.
    pub(super) fn slide_with_care(
        &mut self,
        scenery: &mut dyn Scenery,
        rules: &Rules,
        near: &Neighbours,
        stride: Vec3,
    ) -> Vec<Bump> {
        let (own, running) = self.tally.guarded;
        let Some(ahead) = own.try_normalize() else { return self.slide(scenery, rules, near, stride) };
        if self.footing.is_none() {
            let floor = self.touching.floor.map_or(self.position.y + rules.sole, |floor| floor.height);
            // On steep stairs it leans on an edge two treads up, and a ray down its middle may meet a riser.
            let under = [self.position, self.position + ahead * TOLERANCE]
                .into_iter()
                .find_map(|place| self.ground_under(scenery, rules, place, floor - rules.radius, rules.radius));
            self.footing = Some(under.unwrap_or(floor));
        }
        let (before, height) = (*self, self.footing.unwrap_or_default());
        let bumps = self.slide(scenery, rules, near, stride);
        let walked = flat(self.last_motion).length();
        // Ground just beyond makes it a crack, which the body bridges.
        let ground = self.ground_under(scenery, rules, self.position, height, walked).or_else(|| {
            let beyond = self.position + ahead * rules.radius;
            self.ground_under(scenery, rules, beyond, height, walked + rules.radius)
        });
        if ground.is_some() {
            self.footing = ground;
            return bumps;
        }
        *self = before;
        if running {
            self.velocity = self.drift.with_y(self.velocity.y);
        }
        self.slide(scenery, rules, near, stride - own)
    }

    /// The height of the floor under a body at `place`, if it could get there from `height` by walking `metres`.
    fn ground_under(
        &self,
        scenery: &mut dyn Scenery,
        rules: &Rules,
        place: Vec3,
        height: f32,
        metres: f32,
    ) -> Option<f32> {
        let step = rules.step_offset.max(rules.snap_length) + TOLERANCE;
        let lowest = |normal_y: f32| height - step - metres * (1.0 - normal_y * normal_y).max(0.0).sqrt() / normal_y;
        let from = place + Vec3::Y * (rules.sole + step);
        let to = from.with_y(lowest(rules.floor_y().max(0.3)).min(from.y - step));
        let ground = self.caught_up(scenery).ray(from, to)?;
        (ground.normal.y >= rules.floor_y() && ground.point.y >= lowest(ground.normal.y)).then_some(ground.point.y)
    }

    /// The stride of a body that means to stand still.
    pub(super) fn slip(&mut self, scenery: &mut dyn Scenery, rules: &Rules, delta: f32) -> Vec3 {
        let mut lagging = self.caught_up(scenery);
        let way_off = Slide::new(&mut lagging, rules, &[], self.position, self.touching.floor).way_off_rim();
        way_off.unwrap_or_default() * SLIP_SPEED * delta
    }
}
