//! The move phase: each body plans, then each slides, then the nodes and scripts are told.

use glam::{Affine3A, Mat3A, Vec3};

use super::{Arena, Body, BodyTuning, Event, Host, Row, Simulation};
use crate::geometry::SpatialIndex;
use crate::id::Id;
use crate::movement::{
    Crowd, Facing, Hull, Member, MotorEvents, Neighbours, Obstacle, OnLeave, Rules, Scenery, Touching, flat,
};
use crate::portable::Portable;

/// Steps between readings of the shapes and areas, which give no sign when they change.
const HULL_STEPS: u32 = 16;
/// Steps before the engine can be trusted to know a new body's gravity.
const NEW_STEPS: u32 = 2;
/// Metres beyond which a teleport is not interpolated.
const LEAP: f32 = 1.0;
/// Metres from which a teleport counts among a body's `leaps`.
const FAR: f64 = 5.0;

/// A body's node as it is before a move. The engine's own settings give no sign when they change.
#[derive(Clone, Copy, Debug)]
pub struct BodyReading {
    /// What the host knows the body by.
    pub handle: u64,
    pub frame: Affine3A,
    pub velocity: Vec3,
    pub floor_max_angle: f32,
    pub snap_length: f32,
    pub margin: f32,
    pub layer: u32,
    pub mask: u32,
    pub platform_layers: u32,
}

/// What the scenery needs to know of the body that moves.
#[derive(Clone, Copy, Debug)]
pub struct Probe {
    pub handle: u64,
    pub basis: Mat3A,
    pub margin: f32,
    pub mask: u32,
    pub platform_layers: u32,
    pub pushes: bool,
    pub round: Round,
}

/// What all the moves that are made together share.
#[derive(Clone, Copy, Debug, Default)]
pub struct Round {
    /// No script runs, and so only a shove changes scenery, while this stays the same.
    pub number: u64,
    /// As in [`Support`](crate::movement::Support).
    pub drawn: [f32; 2],
}

/// What has changed of a body's node.
#[derive(Clone, Copy, Debug, Default)]
pub struct BodyMove {
    pub frame: Option<Affine3A>,
    pub velocity: Option<Vec3>,
    /// It has been put somewhere, and is not to be drawn on the way there.
    pub leapt: bool,
}

/// One body's move, while it is made.
struct Trip {
    id: Id,
    reading: BodyReading,
    probe: Probe,
    rules: Rules,
    facing: Vec3,
    /// Metres by which it was moved from outside.
    displaced: Vec3,
    /// `None` for a body that does not move itself.
    stride: Option<Vec3>,
    /// More than the step for a body that has skipped some.
    delta: f32,
    /// Scenery has moved near it.
    disturbed: bool,
}

impl Body {
    /// Its shapes are read again once its hull has been forgotten.
    pub(super) fn measure(&mut self, id: Id, reading: &BodyReading, host: &dyn Host) {
        let basis = reading.frame.matrix3;
        if self.hull.radius == 0.0 {
            self.hull = Hull::round(host.shapes_of(id), basis);
            self.reach = (basis * self.hull.base).length() + self.hull.height.max(self.hull.radius);
            self.slope = reading.floor_max_angle.min(1.4).tangent();
        }
        self.sole = (basis * self.hull.base).y;
    }

    /// Plans its move for a step of `delta` seconds.
    fn begin_trip(&mut self, id: Id, delta: f32, round: Round, disturbed: bool, host: &dyn Host) -> Option<Trip> {
        let delta = (delta + self.detail.moving_lag(delta)) * self.steering.pace.max(1e-3);
        (self.age, self.member) = (self.age.wrapping_add(1), None);
        if self.age.is_multiple_of(HULL_STEPS) {
            self.hull = Hull::default();
        }
        let mut trip = Trip { delta, disturbed, ..self.set_out(id, round, host)? };
        self.plan(&mut trip, host);
        Some(trip)
    }

    /// Reads the node into the motor.
    fn set_out(&mut self, id: Id, round: Round, host: &dyn Host) -> Option<Trip> {
        let (reading, BodyTuning { step_offset, push_force, .. }) = (host.read_body(id)?, self.setup.tuning);
        let BodyReading { handle, frame, velocity, margin, mask, platform_layers, .. } = reading;
        if !velocity.is_finite() || !self.intent.is_finite() {
            let problem = "velocity or move_intent is not finite, so it counts as zero. Check the script that sets it.";
            host.complain(id, problem);
        }
        self.measure(id, &reading, host);
        let facing = self.facing(&frame);
        // A script that turns a first-person fighter turns its view.
        if let Some(looking) = &mut self.looking
            && self.age > 1
            && facing.distance(self.motor.facing.now) > 1e-3
        {
            looking.gaze.face(facing);
        }
        let displaced = self.motor.observe(frame.translation.into(), facing, velocity);
        self.setup.displaced += displaced.as_dvec3();
        let rules = Rules {
            floor_max_angle: reading.floor_max_angle,
            snap_length: reading.snap_length,
            step_offset,
            margin,
            sole: self.sole,
            radius: self.hull.radius,
            on_leave: OnLeave::Keep,
        };
        let pushes = push_force > 0.0;
        let probe = Probe { handle, basis: frame.matrix3, margin, mask, platform_layers, pushes, round };
        Some(Trip { id, reading, probe, rules, facing, displaced, stride: None, delta: 0.0, disturbed: false })
    }

    fn moves_itself(&self) -> bool {
        self.setup.tuning.auto_move && !self.steering.frozen
    }

    /// Its place in the crowd when its origin is at `position`, if it has one.
    pub(super) fn member_at(
        &self,
        id: Id,
        hull: Hull,
        reading: &BodyReading,
        position: Vec3,
        stride: Vec3,
    ) -> Option<Member> {
        (self.steering.solid && hull.radius > 0.0 && position.is_finite()).then(|| Member {
            id,
            feet: position + reading.frame.matrix3 * hull.base,
            radius: hull.radius,
            height: hull.height,
            layer: reading.layer,
            mask: reading.mask,
            stride,
            yields: self.moves_itself(),
            on_floor: self.motor.is_on_floor(),
        })
    }

    /// Finds its floor, and works out its stride.
    fn plan(&mut self, trip: &mut Trip, host: &dyn Host) {
        let is_due = self.age <= NEW_STEPS || self.age.is_multiple_of(HULL_STEPS);
        if is_due && self.motor.position_delta == Vec3::ZERO {
            host.refresh_gravity(&trip.probe, trip.reading.frame);
        }
        self.motor.stand(&mut *host.scenery(&trip.probe), &trip.rules, self.steering.frozen, trip.delta);
        self.carry_gaze(trip.facing);
        if let Some(gaze) = self.followed_gaze() {
            (self.steering.face, self.steering.turn_rate) = (Some(gaze.facing()), Some(f32::INFINITY));
        }
        if self.motor.is_carried(trip.delta) {
            trip.rules.on_leave = host.on_leave(trip.id);
        }
        trip.stride = self.moves_itself().then(|| {
            let tuning = &self.setup.tuning;
            let gravity = host.gravity(trip.id, self.age < NEW_STEPS) * tuning.gravity_scale;
            self.motor.plan(&tuning.movement, &self.steering, self.intent, gravity, trip.delta)
        });
        self.member =
            self.member_at(trip.id, self.hull, &trip.reading, self.motor.position, trip.stride.unwrap_or_default());
    }

    /// Shoves the rigid bodies that a move of `stride` in `delta` seconds has met, up to the speed of that move.
    fn shove(&self, scenery: &mut dyn Scenery, stride: Vec3, delta: f32) {
        for (index, bump) in self.bumps.iter().enumerate() {
            if let Obstacle::Scenery(body) = bump.obstacle
                && self.bumps[..index].iter().all(|earlier| earlier.obstacle != bump.obstacle)
                && scenery.gives_way(body)
            {
                let way = -flat(bump.normal).normalize_or_zero();
                scenery.shove(body, way, (stride / delta).dot(way), self.setup.tuning.push_force * delta);
            }
        }
    }

    fn travel(&mut self, trip: &Trip, crowd: &Crowd, near: &mut Neighbours, repeating: bool, host: &dyn Host) {
        let (from, scenery) = (self.motor.position, &mut *host.scenery(&trip.probe));
        if let Some(stride) = trip.stride {
            crowd.find_neighbours(trip.id, stride, trip.delta, near);
            if trip.disturbed {
                self.motor.wake();
            }
            let bumps = self.motor.travel(scenery, &trip.rules, near, stride, trip.delta);
            self.note_bumps(bumps);
            if !repeating {
                self.shove(scenery, stride, trip.delta);
            }
        } else {
            self.motor.submit(scenery, &trip.rules, trip.disturbed, trip.delta);
        }
        let moved = self.motor.position - from;
        self.member = self.member.map(|member| Member { feet: member.feet + moved, stride: Vec3::ZERO, ..member });
    }

    fn follow_anchor(&mut self, trip: &Trip, host: &dyn Host) {
        if let Some(place) =
            self.held_at.and_then(|it| host.frame(it)).filter(|it| it.is_finite() && self.setup.running)
        {
            let before = self.motor.facing.now;
            let heading = Facing::level(self.setup.tuning.front.along(place.z_axis.into()));
            let bumps =
                self.motor.hold_at(&mut *host.scenery(&trip.probe), &trip.rules, place.translation.into(), heading);
            self.carry_gaze(before);
            self.note_bumps(bumps);
        }
    }

    fn finish(&mut self, trip: &Trip) -> (Id, BodyMove, MotorEvents) {
        let (events, setup) = (self.motor.finish(&self.steering, trip.delta), &mut self.setup);
        setup.leaps =
            setup.leaps.wrapping_add(u32::from(events.teleported && setup.displaced.distance(setup.settled) >= FAR));
        if events.teleported || !self.motor.is_shifting() {
            setup.settled = setup.displaced;
        }
        let outcome = self.outcome(trip);
        self.setup.has_stirred |= outcome.frame.is_some();
        (trip.id, outcome, events)
    }

    fn outcome(&self, trip: &Trip) -> BodyMove {
        let before = trip.reading.frame;
        let matrix3 = Facing::turned(before.matrix3, trip.facing, self.motor.facing.now);
        let frame = Affine3A { matrix3, translation: self.motor.position.into() };
        BodyMove {
            frame: Some(frame).filter(|frame| *frame != before && frame.is_finite()),
            velocity: Some(self.motor.velocity).filter(|velocity| *velocity != trip.reading.velocity),
            leapt: trip.displaced.length() > LEAP,
        }
    }
}

/// Where scenery is on the move, if it is anywhere.
pub(super) fn machinery(host: &dyn Host) -> Option<SpatialIndex> {
    Some(host.moving_scenery()).filter(|regions| !regions.is_empty()).map(SpatialIndex::new)
}

impl Simulation {
    fn begin_round(&mut self) -> Round {
        self.local.rounds += 1;
        Round { number: self.local.rounds, drawn: self.local.drawn }
    }

    /// Has each body that is due plan its move, and files the crowd. The trips come with their fighters' places.
    fn plan_trips(&mut self, delta: f32, host: &dyn Host) -> Vec<(usize, Trip)> {
        let (mut trips, mut resting) = (Vec::new(), Vec::new());
        let (machinery, round) = (machinery(host), self.begin_round());
        for (index, (&id, fighter)) in self.fighters.iter_mut().enumerate() {
            let Some(body) = &mut fighter.body else { continue };
            if !body.setup.running {
                body.motor.miss_step();
                continue;
            }
            if body.detail.is_resting() {
                resting.push(index);
                continue;
            }
            if !self.local.online.is_puppet(id) {
                let trip = body.begin_trip(id, delta, round, body.is_near(machinery.as_ref()), host);
                trips.extend(trip.map(|trip| (index, trip)));
            }
        }
        // If the level has shifted, those who rest have gone with it.
        let shifted = trips.iter().any(|trip| trip.1.displaced != Vec3::ZERO);
        let crowd = &mut self.local.crowd;
        crowd.clear();
        let mut resting = resting.into_iter().peekable();
        for (index, (&id, fighter)) in self.fighters.iter().enumerate() {
            let rests = resting.next_if_eq(&index).is_some();
            let Some(body) = fighter.running_body().filter(|body| body.steering.solid) else { continue };
            let place = (rests && shifted).then(|| host.position(id)).flatten();
            let moved = place.map_or(Vec3::ZERO, |place| place - body.motor.position);
            if let Some(member) = body.member.filter(|_| moved.is_finite()) {
                crowd.add(Member { id, feet: member.feet + moved, ..member }, body.setup.exceptions.iter().copied());
            }
        }
        crowd.index();
        trips
    }

    /// The move of one body whose step is run again.
    pub(super) fn travel_alone(&mut self, index: usize, id: Id, delta: f32, host: &dyn Host) -> Option<BodyMove> {
        let round = self.begin_round();
        let body = self.fighters[index].body.as_mut()?;
        let trip = body.begin_trip(id, delta, round, body.is_near(machinery(host).as_ref()), host)?;
        let (crowd, body) = (self.seen_crowd(id)?, self.fighters[index].body.as_mut()?);
        body.travel(&trip, &crowd, &mut Neighbours::default(), true, host);
        Some(BodyMove { leapt: false, ..body.finish(&trip).1 })
    }

    /// Makes the crowd ready for moves between steps, once a tick.
    fn gather_crowd(&mut self, host: &dyn Host) {
        if std::mem::replace(&mut self.local.gathered, true) {
            return;
        }
        self.local.crowd.clear();
        for (&id, body) in self.fighters.iter().filter_map(|(id, fighter)| Some((id, fighter.running_body()?))) {
            let Some(reading) = host.read_body(id) else { continue };
            let measure = || Hull::round(host.shapes_of(id), reading.frame.matrix3);
            let hull = if body.hull.radius > 0.0 { body.hull } else { measure() };
            if let Some(member) = body.member_at(id, hull, &reading, reading.frame.translation.into(), Vec3::ZERO) {
                self.local.crowd.add(member, body.setup.exceptions.iter().copied());
            }
        }
        self.local.crowd.index();
    }

    fn displace(&mut self, id: Id, by: Vec3, tick: f32, host: &dyn Host) -> Option<(BodyMove, Touching)> {
        self.gather_crowd(host);
        let (repeating, round) = (self.is_repeating(host), self.begin_round());
        let (body, crowd) = (self.fighters.get_mut(&id)?.body.as_mut()?, &mut self.local.crowd);
        let trip = body.set_out(id, round, host)?;
        let (scenery, near) = (&mut *host.scenery(&trip.probe), &mut Neighbours::default());
        let base = trip.probe.basis * body.hull.base;
        body.motor.stand(scenery, &trip.rules, false, 0.0);
        crowd.relocate(id, body.motor.position + base);
        crowd.find_neighbours(id, by, 0.0, near);
        let bumps = body.motor.displace(scenery, &trip.rules, near, by);
        body.note_bumps(bumps);
        if !repeating {
            body.shove(scenery, by, tick);
        }
        crowd.relocate(id, body.motor.position + base);
        Some((body.outcome(&trip), body.motor.touching))
    }
}

impl Arena<'_> {
    pub(super) fn travel(self, delta: f32) {
        let (mut done, mut held) = (Vec::new(), Vec::new());
        self.phase(|sim| {
            sim.local.gathered = false;
            if delta <= 0.0 || sim.fighters.is_empty() {
                return;
            }
            let (repeating, near) = (sim.is_repeating(self.host), &mut Neighbours::default());
            for (index, trip) in sim.plan_trips(delta, self.host) {
                let seen = sim.seen_crowd(trip.id);
                let Some(body) = &mut sim.fighters[index].body else { continue };
                if body.held_at.is_some() {
                    held.push(trip);
                } else {
                    body.travel(&trip, seen.as_ref().unwrap_or(&sim.local.crowd), near, repeating, self.host);
                    done.push(body.finish(&trip));
                }
            }
        });
        done.iter().for_each(|(id, to, _)| self.host.move_body(*id, to));
        // An anchor is read once the fighter that carries it has moved.
        for mut trip in held {
            let hold = |sim: &mut Simulation| {
                trip.probe.round = sim.begin_round();
                let body = Body::find_mut(sim, trip.id)?;
                body.follow_anchor(&trip, self.host);
                Some(body.finish(&trip))
            };
            done.extend(self.fight.edit(hold).inspect(|(id, to, _)| self.host.move_body(*id, to)));
        }
        self.fight.edit(|sim| sim.local.drawn = if delta > 0.0 { [0.0, sim.local.drawn[0]] } else { sim.local.drawn });
        for (body, _, events) in done.into_iter().filter(|it| it.2.is_news()) {
            self.host.announce(Event::Moved { body, events });
        }
    }

    /// Moves one body at once, for a script, in a tick of `tick` seconds. Returns what it met.
    pub fn displace(self, body: Id, by: Vec3, tick: f32) -> Touching {
        let moved = self.fight.edit(|sim| sim.displace(body, by, tick, self.host));
        moved.inspect(|moved| self.host.move_body(body, &moved.0)).map(|moved| moved.1).unwrap_or_default()
    }

    /// Turns a body at once to look along a level direction.
    pub fn face(self, id: Id, direction: Vec3) {
        let turn = |sim: &mut Simulation| Some(Body::find_mut(sim, id)?.face(self.host.frame(id)?, direction));
        self.host.move_body(id, &BodyMove { frame: self.fight.edit(turn), ..BodyMove::default() });
    }
}

impl Body {
    /// Returns its `frame`, turned to look along a level direction.
    pub fn face(&mut self, frame: Affine3A, direction: Vec3) -> Affine3A {
        let matrix3 = Facing::turned(frame.matrix3, self.facing(&frame), direction);
        self.motor.facing = Facing::towards(direction);
        self.looking.iter_mut().for_each(|looking| looking.gaze.face(direction));
        Affine3A { matrix3, ..frame }
    }
}
