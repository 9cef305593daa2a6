//! Carries out the server's bulletins on a client, and sets off the same signals there.

use std::mem::{Discriminant, discriminant};

use indexmap::IndexMap;

use super::news::{Constitution, HitNews, News};
use super::roles::{PeerEvent, decode};
use crate::defence::Vitals;
use crate::id::Id;
use crate::limits::ONLINE_FIGHTERS;
use crate::sim::{Arena, Event, Hit, HitEvent, HitObject, Simulation, Way};

/// The latest facts about nodes that this client has yet to make, by key and kind.
pub(super) type Unplaced = IndexMap<(u64, Discriminant<News>), Vec<u8>>;

impl Simulation {
    /// Returns the vitals' own id, and the vitals before and after.
    fn change_vitals(&mut self, id: Id, change: impl FnOnce(&mut Vitals)) -> Option<(Id, Vitals, Vitals)> {
        let row = self.vitals.get_mut(&id)?;
        let (before, mut after) = (row.vitals, row.vitals);
        change(&mut after);
        (row.vitals, row.setup.is_told) = (Some(after).filter(Vitals::is_sound)?, true);
        Some((row.setup.node, before, after))
    }
}

impl Arena<'_> {
    /// `late` is the seconds since their step was on the screen.
    pub(super) fn carry_out(self, items: &[Vec<u8>], late: f32) {
        let mut hit = None;
        self.place_facts();
        for bytes in items {
            // Without keys, an id reads as its key.
            let Some(raw) = postcard::from_bytes::<News>(bytes).ok() else { continue };
            let news = decode::<News>(&self.host.shared_keys(raw.subject().is_none()), bytes);
            match (raw.subject(), news) {
                (Some(key), Some(news)) if news.subject().is_none_or(|it| !self.host.is_in_scene(it)) => {
                    self.fight.edit(|sim| {
                        let unplaced = &mut sim.local.online.client.as_mut()?.unplaced;
                        unplaced.drain(..if unplaced.len() > ONLINE_FIGHTERS { ONLINE_FIGHTERS / 4 } else { 0 });
                        unplaced.insert((key.0, discriminant(&raw)), bytes.clone())
                    });
                }
                (_, Some(News::Hit(told, remarks))) => {
                    let object = self.host.make_hit(&told);
                    object.aim_at(told.target.unwrap_or_default(), told.blow.team);
                    object.set_remarks(&remarks);
                    object.settle(told.outcome, remarks.dealt);
                    hit = Some((object, *told));
                }
                (_, Some(News::OfHit(news))) => {
                    _ = hit.as_ref().map(|(object, hit)| self.retell_hit(&**object, hit, news, late))
                }
                (_, Some(News::Carried { .. })) => {
                    _ = decode(&self.host.shared_keys(true), bytes).map(|it| self.take_news(it, late))
                }
                (_, Some(news)) => _ = self.take_news(news, late),
                (_, None) => {}
            }
        }
    }

    /// Carries out the facts whose nodes have come since.
    pub(super) fn place_facts(self) {
        let keys = self.host.shared_keys(false);
        let due = self.fight.edit(|sim| {
            let unplaced = &mut sim.local.online.client.as_mut()?.unplaced;
            Some(Vec::from_iter(unplaced.extract_if(.., |(key, _), _| self.host.is_in_scene(keys.id(*key)))))
        });
        for (_, bytes) in due.into_iter().flatten() {
            decode(&self.host.shared_keys(true), &bytes).map(|news| self.take_news(news, 0.0));
        }
    }

    fn take_news(self, news: News, late: f32) -> Option<()> {
        let (fight, host) = (self.fight, self.host);
        // A handler may have ended the stay.
        fight.read(|sim| sim.local.online.client.as_ref().filter(|it| it.is_heeding()).map(drop))?;
        match news {
            News::Spawned(newcomer) => {
                let root = host.copy_spawn(&newcomer)?;
                fight.edit(|sim| sim.local.online.spawned.insert(newcomer.number, root));
            }
            News::Despawned(number) => {
                let root = fight.edit(|sim| sim.local.online.spawned.remove(&number))?;
                host.despawn(root, false);
            }
            News::Removed(id) => host.is_placed(id).then(|| host.despawn(id, false))?,
            News::Forgotten(number) => {
                fight.edit(|sim| sim.local.online.client.as_mut().map(|it| it.forget(number)))?
            }
            News::Assigned { fighter, peer } => {
                fight.edit(|sim| sim.local.online.set_owner(fighter, peer).then(|| sim.release_all(fighter)))?;
                host.announce(Event::Peer(PeerEvent::Assigned(fighter, peer)));
            }
            News::Moveset { weapon, hashes } => {
                host.refit_fighters();
                fight.read(|sim| sim.moves_hash(weapon, host)).filter(|hash| !hashes.contains(hash))?;
                self.give_up(weapon);
            }
            News::Carried { weapon, parent, place } => host.carry(weapon, parent, place),
            News::Constitution(id, Constitution { maxima, team, invulnerable }) => {
                let (vitals, before, after) = fight.edit(|sim| {
                    sim.change_vitals(id, |it| {
                        let pools = [&mut it.health, &mut it.stamina, &mut it.poise, &mut it.posture];
                        pools.into_iter().zip(maxima).for_each(|(pool, max)| pool.set_max(max));
                        (it.team, it.invulnerable) = (team, invulnerable);
                    })
                })?;
                host.announce(Event::VitalsTold { vitals, before, after });
            }
            News::Health(id, health) => {
                let (vitals, before, after) = fight.edit(|sim| sim.change_vitals(id, |it| it.health.set(health)))?;
                host.announce(Event::VitalsTold { vitals, before, after });
            }
            News::Statuses(id, statuses) => {
                fight.edit(|sim| {
                    sim.vitals.get_mut(&id).filter(|_| statuses.is_sound()).map(|it| it.statuses = statuses)
                })?;
            }
            News::Encounter(id, told) => {
                fight.edit(|sim| {
                    let it = &mut sim.encounters.get_mut(&id)?.encounter;
                    (it.stage, it.left, it.has_quota, it.wave) = (told.stage, told.left, told.has_quota, told.wave);
                    Some(())
                })?;
                self.announce_left(id);
            }
            News::Projectile(it) => fight.edit(|sim| sim.projectiles.copy(*it, late)),
            News::ProjectileGone(serial) => fight.edit(|sim| sim.projectiles.all.retain(|it| it.serial != serial)),
            News::Event(event) => host.announce(event.event()),
            News::Hit(..) | News::OfHit(_) => {}
        }
        Some(())
    }

    fn retell_hit(self, object: &dyn HitObject, hit: &Hit, news: HitNews, late: f32) -> Option<()> {
        let wound = |id, health| self.fight.edit(|sim| sim.change_vitals(id, |it| it.health.set(health)));
        object.announce(match news {
            HitNews::Pushed => HitEvent::Pushed,
            HitNews::Guarded { guard, outcome } => HitEvent::Guarded { guard, outcome },
            HitNews::Chipped { vitals, health } => {
                wound(hit.target?, health).map(|(_, before, after)| HitEvent::Chipped { vitals, before, after })?
            }
            HitNews::Dodged { is_perfect } => HitEvent::Dodged { fighter: hit.target?, is_perfect },
            HitNews::Taken { receiver, health } => {
                let (_, before, after) = if matches!(receiver.way, Way::Vitals(_)) {
                    wound(receiver.node, health)?
                } else {
                    Default::default()
                };
                HitEvent::Taken { receiver, before, after }
            }
            HitNews::Resolved => HitEvent::Resolved {
                new: !hit.is_dose
                    && self.fight.edit(|sim| sim.is_unforeseen(hit, late).then(|| sim.note_shown(hit)).is_some()),
            },
            HitNews::Landed => HitEvent::Landed { weapon: hit.weapon? },
            HitNews::Clashed { is_first } => HitEvent::Clashed { weapon: hit.weapon?, new: is_first },
        });
        Some(())
    }
}
