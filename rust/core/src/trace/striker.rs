//! The shape that a window swings, and its strokes.

use glam::{Affine3A, Vec3};

use super::{Chain, RigMotion};
use crate::geometry::{Bounds, Convex, Placement, Pose, Shape, Solid, Stroke};

pub enum Form {
    Blade {
        base: usize,
        tip: usize,
        radius: f32,
    },
    /// Convex parts that ride on one joint, whose scale they ignore.
    Carried {
        joint: usize,
        parts: Vec<(Convex, Placement)>,
        /// The point that `shape_scale` grows them from, if it applies.
        centre: Option<Vec3>,
    },
}

impl Form {
    /// `frame` places the shapes on the joint.
    pub fn carried(joint: usize, shapes: Vec<Shape>, frame: Affine3A, grows: bool) -> Self {
        let convex = |shape: Shape| match shape.solid {
            Solid::Convex(convex) => Some((convex, shape.placement.under(&frame))),
            _ => None,
        };
        let parts = shapes.into_iter().filter_map(convex).collect();
        Self::Carried { joint, parts, centre: grows.then(|| frame.translation.into()) }
    }

    /// Puts a form that rides on a fighter in the line of its sight: from an eye at `height`, and `pitch` radians above
    /// `ahead`. A volume that is round the fighter, and not before it, stays where it is.
    pub fn aimed(mut self, ahead: Vec3, height: f32, pitch: f32) -> Self {
        let Self::Carried { parts, centre, .. } = &mut self else { return self };
        let bounds = parts.iter().map(|(convex, at)| at.bounds(convex.bounds())).fold(Bounds::EMPTY, Bounds::union);
        let (middle, half_size, eye) = (bounds.centre(), bounds.half_size(), Vec3::Y * height);
        if centre.is_some() && middle.dot(ahead) <= half_size.z * 0.25 {
            return self;
        }
        // It rises no more than it takes for the line to pass well inside it.
        let gap = height - middle.y;
        let rise = (gap.abs() - half_size.y / 2.0).max(0.0).copysign(gap);
        let frame = Affine3A::from_translation(eye)
            * Affine3A::from_axis_angle(ahead.cross(Vec3::Y), pitch)
            * Affine3A::from_translation(Vec3::Y * rise - eye);
        parts.iter_mut().for_each(|(_, placement)| *placement = placement.under(&frame));
        *centre = centre.map(|centre| frame.transform_point3(centre));
        self
    }
}

/// A weapon's motion through part of a step, for a trail to draw.
pub struct TrailStroke {
    /// The path of a segment along the weapon, unless the window's shape is not on the weapon.
    pub stroke: Option<Stroke>,
    /// That segment's ends on the weapon, unless they are the blade's.
    pub ends: Option<[Vec3; 2]>,
    /// How far the wielder went in the whole step.
    pub travel: Vec3,
}

/// A form with its motion over one step.
pub struct Striker {
    form: Form,
    /// What carries the whole form, and for a blade the rest of the way to its base and its tip.
    chains: [Chain; 3],
    /// The window's `shape_scale` at the start and the end.
    scales: (f32, f32),
    wielder: Option<Chain>,
}

impl Striker {
    pub fn new(form: Form, motion: &RigMotion, wielder: Option<usize>, scales: (f32, f32)) -> Self {
        let chains = match form {
            Form::Blade { base, tip, .. } => {
                let (base, tip) = (motion.route(base), motion.route(tip));
                let shared = base.iter().zip(&tip).take_while(|(a, b)| a == b).count();
                [&base[..shared], &base[shared..], &tip[shared..]].map(|route| motion.chain(route))
            }
            Form::Carried { joint, .. } => [motion.chain(&motion.route(joint)), Chain::default(), Chain::default()],
        };
        Self { form, chains, scales, wielder: wielder.map(|joint| motion.chain(&motion.route(joint))) }
    }

    /// Where the wielder that carries it stands.
    pub fn wielder_at(&self, time: f32, segment: usize) -> Option<Vec3> {
        Some(self.wielder.as_ref()?.carry([Vec3::ZERO], time, segment)[0])
    }

    /// What a trail draws of a stroke on the weapon: the blade, or a line from the hand through the shape.
    pub fn trail(&self, stroke: Option<&Stroke>, segment: usize) -> TrailStroke {
        let travel = self.wielder_at(1.0, segment).zip(self.wielder_at(0.0, segment));
        let travel = travel.map(|(to, from)| to - from).filter(|travel| travel.is_finite()).unwrap_or_default();
        let (Some(stroke), Form::Carried { parts, .. }) = (stroke, &self.form) else {
            return TrailStroke { stroke: stroke.cloned(), ends: None, travel };
        };
        let ends = parts.first().map(|(convex, placement)| {
            let out = placement.bounds(convex.bounds()).centre().normalize_or(Vec3::Y);
            let reach = |way: Vec3| placement.support(convex, way).dot(way) + placement.radius;
            [-out * reach(-out).max(0.0), out * reach(out)]
        });
        let knots: Vec<f32> = stroke.keys().iter().map(|key| key.0).collect();
        let stroke = ends.and_then(|[base, tip]| {
            Stroke::follow(Convex::Segment.bounds(), &knots, |time| {
                Placement::capsule(base, tip, 0.0).under(&Pose::from(self.chains[0].at(time, segment)).rigid())
            })
        });
        TrailStroke { stroke, ends, travel }
    }

    /// The motion of each part between two times of one segment.
    pub fn strokes(&self, from: f32, to: f32, segment: usize) -> Vec<(Convex, Stroke)> {
        let mut knots = Vec::with_capacity(16);
        knots.extend([from, to]);
        self.chains.iter().for_each(|chain| chain.add_knots(from, to, segment, &mut knots));
        knots.sort_by(f32::total_cmp);
        let [carrier, base, tip] = &self.chains;
        let follow = |convex: &Convex, motion: &dyn Fn(f32) -> Placement| {
            Some((convex.clone(), Stroke::follow(convex.bounds(), &knots, motion)?))
        };
        match &self.form {
            Form::Blade { radius, .. } => {
                let motion = |time| {
                    let end = |chain: &Chain| chain.carry([Vec3::ZERO], time, segment)[0];
                    let [base, tip] = carrier.carry([end(base), end(tip)], time, segment);
                    Placement::capsule(base, tip, *radius)
                };
                follow(&Convex::Segment, &motion).into_iter().collect()
            }
            Form::Carried { parts, centre, .. } => {
                let (first, last) = self.scales;
                let part = |(convex, placement): &(Convex, Placement)| {
                    follow(convex, &|time| {
                        centre
                            .map_or(*placement, |centre| placement.scaled_about(centre, first + (last - first) * time))
                            .under(&Pose::from(carrier.at(time, segment)).rigid())
                    })
                };
                parts.iter().filter_map(part).collect()
            }
        }
    }
}
