//! What a move shoots or throws, from its launch to where it sticks.

use glam::{Affine3A, Vec3};
use serde::{Deserialize, Serialize};

use super::candidates::{CandidateSearch, Eligibility, Ignored};
use super::contacts::{ContactSearch, Touch, TouchKind};
use super::online::HeldBlow;
use super::{Arena, Fighter, Hit, HitEvent, Host, Presence, Simulation, Weapon, WeaponTuning, deliver};
use crate::defence::{Blow, Outcome};
use crate::geometry::{Convex, Shape, Stroke};
use crate::id::Id;
use crate::limits::PROJECTILES;
use crate::movement::flat;
use crate::portable::Portable;
use crate::trace::{HitList, Passage, Strike, Vicinity};

/// Seconds for which one stays where it has stuck.
const STUCK: f32 = 3.0;
/// The share of its first step in which it comes from its owner to its cue.
const LEAVING: f32 = 0.01;

/// Metres and seconds.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct ProjectileTuning {
    /// The resource that it came from.
    pub source: Id,
    pub speed: f32,
    pub gravity_scale: f32,
    pub radius: f32,
    pub lifetime: f32,
    pub blow: Blow,
    pub knockback: f32,
    /// A parry sends it back.
    pub returns: bool,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Projectile {
    pub serial: u32,
    /// Its blow has the team and the factors of its launch.
    pub tuning: ProjectileTuning,
    pub position: Vec3,
    /// One that has stuck keeps its last.
    pub velocity: Vec3,
    pub age: f32,
    pub is_stuck: bool,
    /// Seconds until it is gone.
    left: f32,
    gravity: Vec3,
    owner: Id,
    weapon: Option<Id>,
    attack: Option<Id>,
    /// Of targets, and of obstacles.
    masks: [u32; 2],
    /// Where its owner's middle was, until its first step.
    source: Option<Vec3>,
    passed: HitList,
    /// What its first owner was under. It pauses and goes with that.
    #[serde(skip)]
    pub level: Option<Id>,
    #[serde(skip)]
    is_paused: bool,
}

#[derive(Default, Serialize, Deserialize)]
pub struct Projectiles {
    /// In the order of their serials.
    pub all: Vec<Projectile>,
    launched: u32,
}

/// The velocity of some `speed` that meets a target which is `offset` away and moves at `drift`. It falls short of one
/// that is out of range.
fn aim(offset: Vec3, drift: Vec3, gravity: Vec3, speed: f32) -> Option<Vec3> {
    let lead = |time: f32| offset + drift * time - gravity * (time * time / 2.0);
    let limit = offset.length() / speed * 2.0;
    let time = (0..8).fold(limit / 2.0, |time, _| (lead(time).length() / speed).min(limit));
    Some(lead(time).try_normalize()? * speed)
}

impl ProjectileTuning {
    /// Metres within which a brain uses it: as far as it flies in a second, on a flat arc.
    pub fn range(&self) -> f32 {
        (self.speed * self.lifetime.min(1.0)).min(self.speed * self.speed / (15.0 * self.gravity_scale))
    }
}

impl Projectiles {
    /// Puts one in its place among them, after so many seconds more of flight.
    pub(super) fn copy(&mut self, mut it: Projectile, seconds: f32) {
        it.fly(seconds);
        self.all.retain(|other| other.serial != it.serial);
        self.all.drain(..self.all.len().saturating_sub(PROJECTILES - 1));
        let age = |serial: u32| self.launched.wrapping_sub(serial).cast_signed();
        self.all.insert(self.all.partition_point(|other| age(other.serial) > age(it.serial)), it);
    }
}

impl Projectile {
    pub(super) fn owner(&self) -> Id {
        self.owner
    }

    /// It meets nothing.
    pub(super) fn fly(&mut self, seconds: f32) {
        if !self.is_stuck {
            (self.position, self.velocity) = (self.place_at(seconds), self.velocity + self.gravity * seconds);
            self.age += seconds;
        }
    }

    fn place_at(&self, seconds: f32) -> Vec3 {
        self.position + self.velocity * seconds + self.gravity * (seconds * seconds / 2.0)
    }
}

impl Simulation {
    pub(super) fn has_projectiles(&self) -> bool {
        !self.projectiles.all.is_empty() || !self.local.launches.is_empty()
    }

    fn velocity_toward(&self, it: &Projectile, target: Id, host: &dyn Host) -> Option<Vec3> {
        let stature = self.stature(target, host);
        let chest = host.position(target)? + Vec3::Y * (stature.sole + stature.height * 0.62);
        aim(chest - it.position, flat(host.velocity(target)), it.gravity, it.tuning.speed)
    }

    fn launch(&mut self, owner: Id, from: Id, mut tuning: ProjectileTuning, host: &dyn Host) -> Option<()> {
        let (fighter, weapon, position) =
            (self.fighters.get(&owner)?, self.live_weapon_of(owner), host.position(from)?);
        let (of_weapon, action) = (weapon.map(|it| self.weapons[&it].setup.tuning), fighter.actor.action());
        tuning.blow.damage *=
            of_weapon.map_or(1.0, |it| it.damage_scale) * action.damage_scale() * self.status_damage_scale(Some(owner));
        tuning.blow.team = self.vitals_of(owner).map_or(0, |it| it.team);
        tuning.blow.friendly_fire = of_weapon.is_some_and(|it| it.friendly_fire);
        let (facing, gaze) = (fighter.facing(owner, host), fighter.body.as_ref().and_then(|body| body.followed_gaze()));
        let ahead = gaze.map_or(facing, |gaze| facing * gaze.pitch.cosine() + Vec3::Y * gaze.pitch.sine());
        let mut projectile = Projectile {
            serial: self.projectiles.launched,
            tuning,
            position,
            left: tuning.lifetime,
            gravity: host.gravity(owner, false) * tuning.gravity_scale,
            owner,
            weapon,
            attack: action.attack().map(|run| run.definition.source),
            masks: of_weapon.map_or([1; 2], |it| [it.target_mask, it.obstacle_mask]),
            source: fighter.body.as_ref().map(|body| body.middle()),
            level: host.parent(owner),
            ..Projectile::default()
        };
        let target = gaze.is_none().then(|| self.target_of(owner, host)).flatten();
        let aimed = target.and_then(|target| self.velocity_toward(&projectile, target, host));
        projectile.velocity = aimed.filter(|it| it.dot(facing) > 0.0).unwrap_or(ahead * tuning.speed);
        self.local.target_layers |= projectile.masks[0];
        let Projectiles { all, launched } = &mut self.projectiles;
        all.drain(..all.len().saturating_sub(PROJECTILES - 1));
        all.push(projectile);
        *launched = launched.wrapping_add(1);
        Some(())
    }

    /// What one meets in a step, in order.
    fn sweep_projectile(&self, it: &Projectile, delta: f32, host: &dyn Host) -> Option<Vec<Touch>> {
        let ball = Shape::sphere(it.tuning.radius).placement;
        // It begins by coming from its owner's middle, so that nothing is too near to be hit.
        let start = it.source.unwrap_or(it.position) - it.position;
        let place = |time: f32| it.place_at(time * delta) + start * (1.0 - time / LEAVING).max(0.0);
        let motion = |time: f32| ball.under(&Affine3A::from_translation(place(time)));
        let strokes = [(
            Convex::Point,
            Stroke::follow(
                Convex::Point.bounds(),
                if it.source.is_some() { &[0.0, LEAVING, 1.0] } else { &[0.0, 1.0] },
                motion,
            )?,
        )];
        let ([target_mask, obstacle_mask], mut weapon) = (it.masks, Weapon::default());
        weapon.setup.tuning = WeaponTuning { target_mask, obstacle_mask, ..WeaponTuning::default() };
        weapon.setup.holder = Some(it.owner);
        let is_own =
            it.weapon.and_then(|id| self.weapons.get(&id)).is_some_and(|row| row.setup.holder == Some(it.owner));
        let search = CandidateSearch {
            sim: self,
            host,
            weapon: (it.weapon.filter(|_| is_own).unwrap_or_default(), &weapon),
            eligibility: Eligibility {
                hits: &it.passed,
                strike: Strike::default(),
                interval: None,
                step_start: 0.0,
                delta,
            },
            meets_obstacles: true,
            frozen: false,
            passage: Passage::default(),
            sight: None,
        };
        let contacts = ContactSearch { search: &search, strokes: &strokes, body_at: &|_, hilt| hilt };
        // A hand that is through a wall launches nothing.
        it.source.is_none_or(|source| !contacts.is_blocked(source, it.position)).then_some(())?;
        let mut touches = contacts.run(search.run(&Vicinity::of_strokes(&strokes)?, &mut Ignored::default()));
        touches.retain(|touch| !matches!(touch.kind, TouchKind::Target { receiver, .. } if receiver.node == it.owner));
        touches.sort_by(|a, b| a.contact.time.total_cmp(&b.contact.time));
        Some(touches)
    }

    fn projectile(&mut self, serial: u32) -> Option<&mut Projectile> {
        let all = &mut self.projectiles.all;
        let first = all.first()?.serial;
        let index = all.binary_search_by_key(&serial.wrapping_sub(first), |it| it.serial.wrapping_sub(first)).ok()?;
        all.get_mut(index)
    }

    /// One that has waited for a remote player to see it strike goes on as that came out.
    pub(super) fn resume_projectile(
        &mut self,
        before: &Projectile,
        target: Id,
        outcome: Outcome,
        seconds: f32,
        host: &dyn Host,
    ) {
        self.projectiles.copy(Projectile { source: None, ..before.clone() }, seconds);
        self.after_touch(before, target, outcome, seconds, host);
        self.projectiles.all.retain(|it| it.left > 0.0);
    }

    /// Returns whether it flies on as it was.
    fn after_touch(
        &mut self,
        before: &Projectile,
        target: Id,
        outcome: Outcome,
        seconds: f32,
        host: &dyn Host,
    ) -> bool {
        let mut now = Projectile { position: before.place_at(seconds), source: None, ..before.clone() };
        let is_in_move =
            |it: &&mut Fighter| it.actor.action().attack().map(|run| run.definition.source) == before.attack;
        let owner = self.fighters.get_mut(&before.owner).filter(|_| outcome.landed() && before.attack.is_some());
        owner.filter(is_in_move).into_iter().for_each(|it| it.actor.note_outcome(outcome));
        match outcome {
            Outcome::Obstacle => (now.is_stuck, now.left) = (true, STUCK),
            Outcome::Parried if now.tuning.returns => {
                now.velocity = self.velocity_toward(&now, now.owner, host).unwrap_or(-now.velocity);
                now.tuning.blow.team = self.vitals_of(target).map_or(0, |it| it.team);
                let masks = self.live_weapon_of(target).map(|id| self.weapons[&id].setup.tuning.target_mask);
                (now.owner, now.weapon, now.attack) = (target, self.live_weapon_of(target), None);
                (now.masks[0], now.left, now.passed) =
                    (masks.unwrap_or(now.masks[0]), now.tuning.lifetime, HitList::default());
            }
            outcome if outcome.landed() => now.left = 0.0,
            _ => {
                self.projectile(before.serial)
                    .into_iter()
                    .for_each(|it| it.passed.record(target, Strike::default(), 0.0));
                return true;
            }
        }
        self.projectile(before.serial).into_iter().for_each(|it| *it = now.clone());
        false
    }
}

impl Arena<'_> {
    /// The step began at `time`.
    pub(super) fn fly_projectiles(self, time: f64, delta: f32) {
        if delta <= 0.0 || !self.fight.read(|sim| sim.has_projectiles() && !sim.local.online.is_client()) {
            return;
        }
        let flights: Vec<_> = self.phase(|sim| {
            for (owner, from, tuning) in std::mem::take(&mut sim.local.launches) {
                sim.launch(owner, from, tuning, self.host);
            }
            let is_paused = sim.time == time;
            sim.projectiles.all.retain_mut(|it| {
                it.level = it.level.or_else(|| self.host.parent(it.owner));
                let presence = it.level.map(|level| self.host.presence(level));
                it.is_paused = presence.map_or(is_paused, |it| it == Presence::Paused);
                presence != Some(Presence::Gone)
            });
            let flying = sim.projectiles.all.iter().filter(|it| !it.is_stuck && !it.is_paused);
            flying.map(|it| (it.clone(), sim.sweep_projectile(it, delta, self.host))).collect()
        });
        for (it, touches) in flights {
            let flies_on = touches.iter().flatten().all(|touch| self.meet(&it, touch, time, delta));
            self.fight.edit(|sim| {
                let Some(now) = sim.projectile(it.serial).filter(|_| flies_on) else { return };
                (now.position, now.velocity) = (it.place_at(delta), it.velocity + it.gravity * delta);
                (now.age, now.source, now.left) = (it.age + delta, None, if touches.is_some() { it.left } else { 0.0 });
            });
        }
        self.fight.edit(|sim| {
            sim.projectiles.all.iter_mut().filter(|it| !it.is_paused).for_each(|it| it.left -= delta);
            sim.projectiles.all.retain(|it| it.left > 0.0 && it.position.is_finite());
        });
    }

    /// Returns whether it flies on as it was.
    fn meet(self, it: &Projectile, Touch { contact, collider, kind }: &Touch, time: f64, delta: f32) -> bool {
        let mut hit = Hit {
            attacker: Some(it.owner),
            target: Some(*collider),
            collider: Some(*collider),
            weapon: it.weapon,
            projectile: Some(it.tuning.source),
            attack: it.attack,
            position: contact.point,
            normal: contact.normal,
            direction: contact.direction,
            time: time + f64::from(contact.time * delta),
            blow: it.tuning.blow,
            knockback: it.tuning.knockback,
            ..Hit::default()
        };
        let (target, outcome) = match *kind {
            TouchKind::Target { receiver, damage_scale } if self.host.is_in_scene(receiver.node) => {
                hit.blow.damage *= damage_scale;
                let blow = self.fight.edit(|sim| {
                    let (hit, projectile) = (
                        sim.roll_critical(it.weapon.unwrap_or_default(), hit),
                        Some((it.clone(), contact.time * delta)),
                    );
                    let blow =
                        sim.hold(HeldBlow { hit, receiver, opening: 0, projectile, step: 0 }, contact.time, self.host);
                    blow.or_else(|| (sim.projectiles.all.retain(|other| other.serial != it.serial), None).1)
                });
                let Some(object) = blow.map(|blow| self.host.make_hit(&blow.hit)) else { return false };
                let outcome = deliver(Some(self), &*object, receiver, Some(contact.time));
                (outcome == Outcome::Dodged).then(|| self.announce_dodged(&*object, contact.time));
                it.weapon
                    .filter(|_| outcome.landed())
                    .into_iter()
                    .for_each(|weapon| self.announce_hit(&*object, HitEvent::Landed { weapon }));
                (receiver.node, outcome)
            }
            TouchKind::Obstacle { .. } => {
                let (weapon, new) =
                    (it.weapon.unwrap_or_default(), !self.fight.read(|sim| sim.is_repeating(self.host)));
                self.host
                    .make_hit(&Hit { outcome: Outcome::Obstacle, ..hit })
                    .announce(HitEvent::MetObstacle { weapon, new });
                (*collider, Outcome::Obstacle)
            }
            _ => return true,
        };
        self.fight.edit(|sim| sim.after_touch(it, target, outcome, contact.time * delta, self.host))
    }
}
