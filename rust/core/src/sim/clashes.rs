//! Two swinging blades that cross.

use super::resolve::{Fallen, Found, Happening, WindowMoment};
use super::{Arena, Hit, HitEvent, Host, Simulation};
use crate::defence::Outcome;
use crate::geometry::{Bounds, Contact, Convex, Solid, SpatialIndex, Stroke, Sweep};
use crate::id::Id;

/// One stretch of a weapon that can clash.
pub(super) struct Swinging {
    pub strokes: Vec<(Convex, Stroke)>,
    /// Makes its side of a clash with another weapon.
    pub meet: Box<dyn Fn(Contact, Id) -> WindowMoment + Send>,
    pub weapon: Id,
}

impl Swinging {
    fn bounds(&self) -> Bounds {
        self.strokes.iter().fold(Bounds::EMPTY, |all, it| all.union(it.1.bounds())).grown(glam::Vec3::splat(1e-3))
    }

    fn first_contact(&self, other: &Self) -> Option<Contact> {
        let pairs = self.strokes.iter().flat_map(|own| other.strokes.iter().map(move |other| (own, other)));
        let contacts = pairs.filter_map(|((convex, stroke), (other, motion))| {
            let sweep = Sweep { striker: (convex, stroke), target: (&Solid::Convex(other.clone()), motion) };
            sweep.first_contact(motion.start(), |_| true).filter(|contact| contact.time <= motion.end())
        });
        contacts.min_by(|a, b| a.time.total_cmp(&b.time))
    }
}

impl Simulation {
    /// `swings` are in the order of their windows. A clash is the later one's moment, by when both have begun.
    pub(super) fn find_clashes(&self, swings: &[Swinging], timeline: &mut Vec<WindowMoment>, host: &dyn Host) {
        if swings.len() < 2 && self.local.online.guests().next().is_none() {
            return;
        }
        let is_remote = |it: &Swinging| self.swinger_of(it.weapon).filter(|it| self.sight_of(*it).is_some());
        let index = SpatialIndex::new(swings.iter().map(Swinging::bounds));
        for (place, own) in swings.iter().enumerate() {
            let near = index.meeting(own.bounds());
            let earlier = near.into_iter().filter(|it| (*it as usize) < place).map(|it| &swings[it as usize]);
            let earlier = earlier.filter(|other| is_remote(own).or(is_remote(other)).is_none());
            // A remote player's blade meets the others where that player's screen showed them.
            let seen = is_remote(own).into_iter().flat_map(|fighter| self.seen_swings(fighter));
            let seen = seen.filter(|it| self.weapons.contains_key(&it.weapon) && it.bounds().meets(own.bounds()));
            for other in earlier.chain(seen).filter(|other| self.are_opposed(own.weapon, other.weapon)) {
                let Some(contact) = own
                    .first_contact(other)
                    .filter(|it| !self.is_walled_off(own.weapon, other.weapon, it.point.y, host))
                else {
                    continue;
                };
                let answer = Contact { normal: -contact.normal, direction: contact.normal, ..contact };
                let (mut moment, answer) = ((own.meet)(contact, other.weapon), (other.meet)(answer, own.weapon));
                if let Happening::Touched(found) = std::mem::replace(&mut moment.happening, Happening::Ticked) {
                    timeline.push(WindowMoment { happening: Happening::Clashed(found, answer.into()), ..moment });
                }
            }
        }
    }

    /// Whether scenery stands between two weapons' wielders, at a height.
    fn is_walled_off(&self, one: Id, other: Id, height: f32, host: &dyn Host) -> bool {
        let look = || {
            let [own, others] = [one, other].map(|id| &self.weapons[&id].setup);
            let (near, far) = own.holder.zip(others.holder)?;
            let ends = [host.position(near)?.with_y(height), host.position(far)?.with_y(height)];
            Some(host.is_hidden(near, far, ends, own.tuning.obstacle_mask))
        };
        look() == Some(true)
    }

    fn are_opposed(&self, one: Id, other: Id) -> bool {
        let [own, others] = [one, other].map(|id| &self.weapons[&id].setup);
        let [team, other_team] = [one, other].map(|id| self.launch_now(id).team);
        own.holder.unwrap_or(one) != others.holder.unwrap_or(other)
            && (team == 0 || team != other_team || own.tuning.friendly_fire || others.tuning.friendly_fire)
    }

    /// The hit of one side, and its weight. `None` if that strike has met the other weapon before.
    fn side_of_clash(&self, window: Id, found: &Found, time: f64) -> Option<(Hit, f32)> {
        let other = found.touch.collider;
        let (hit, _) = self.describe(window, found, other, 1.0, time).filter(|it| it.1)?;
        let target = self.weapons.get(&other).and_then(|it| it.setup.holder).or(Some(other));
        Some((Hit { target, outcome: Outcome::Clashed, ..hit }, self.weapons[&found.weapon].setup.tuning.clash_weight))
    }
}

impl Arena<'_> {
    /// The first side's window has been ruled on.
    pub(super) fn clash(
        self,
        window: Id,
        found: &Found,
        answer: &WindowMoment,
        time: f64,
        fallen: &Fallen,
    ) -> Option<()> {
        let Happening::Touched(other) = &answer.happening else { return None };
        let sides = [(window, found), (answer.window, &**other)];
        let results = self.fight.edit(|sim| {
            let is_past = sim.swinger_of(found.weapon).is_some_and(|it| sim.sight_of(it).is_some());
            (is_past || sim.is_open_for(answer, fallen)).then_some(())?;
            let [own, other] = sides.map(|(window, found)| sim.side_of_clash(window, found, time));
            let ((own, weight), (other, other_weight)) = own.zip(other)?;
            let results = [(own, weight <= other_weight), (other, other_weight <= weight)];
            for ((window, found), (hit, loses)) in sides.into_iter().zip(results) {
                sim.spend_strike(window, found.touch.collider, found);
                loses.then(|| sim.recoil(window, answer.time, self.host));
                loses.then(|| sim.withdraw_blows(window, found.strike.opening));
                let fighter = hit.attacker.and_then(|id| sim.fighters.get_mut(&id)).filter(|it| it.body.is_some());
                fighter
                    .into_iter()
                    .for_each(|it| it.actor.hit_stop(own.hit_stop_time.max(other.hit_stop_time).min(1.0)));
            }
            let new = sim.local.replays.is_new([Some(window), Some(answer.window)], sim.steps, self.host.tick());
            Some((results, new))
        });
        let (results, new) = results?;
        for (index, ((_, found), (hit, _))) in sides.into_iter().zip(results).enumerate() {
            let event = HitEvent::Clashed { weapon: found.weapon, new: new && index == 0 };
            self.announce_hit(&*self.host.make_hit(&hit), event);
        }
        for ((window, found), _) in sides.into_iter().zip(results).filter(|it| it.1.1) {
            self.end_opening(window, found.strike.opening);
        }
        Some(())
    }
}
