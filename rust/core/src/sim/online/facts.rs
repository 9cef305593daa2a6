//! Writes the server's bulletins, by noting what happens and comparing the fight with what clients have been told.

use rustc_hash::{FxHashMap, FxHashSet};
use smallvec::SmallVec;
use twox_hash::XxHash3_64;

use super::news::{Constitution, EncounterProgress, HitNews, Newcomer, News, SharedEvent};
use super::roles::encode;
use super::server::BULLETIN_BYTES;
use crate::defence::Outcome;
use crate::id::{Id, Name, Table};
use crate::net::Bulletin;
use crate::sim::{Arena, Event, HitEvent, HitObject, Host, Simulation, VitalsState};

/// Steps between two looks for what has been freed.
const SWEEP_STEPS: u64 = 4;
/// Seconds that stand for each clip's in a hash of moves, since a weapon may be on the ground or in any hand.
const ANY_LENGTH: f64 = 60.0;

/// With its stacks, its build-up and its seconds left. Clients count the last two down themselves.
type ToldStatus = (Name, u32, f32, f32);

#[derive(Default)]
struct ToldVitals {
    constitution: Option<Constitution>,
    health: Option<f32>,
    statuses: SmallVec<[ToldStatus; 1]>,
    /// Its key, if it was saved with the level.
    placed: Option<u64>,
}

/// What clients have been told.
#[derive(Default)]
pub(super) struct Facts {
    bulletin: Bulletin,
    /// The bytes of the hit that was last told of in it.
    hit: Vec<u8>,
    vitals: Table<ToldVitals>,
    /// By their roots, each with its fighter.
    spawns: Table<(Newcomer, Id)>,
    spawned: u64,
    /// The keys of placed targets that have been freed.
    removed: Vec<u64>,
    movesets: Table<[u64; 2]>,
    encounters: Table<EncounterProgress>,
    /// By serial: whose each is, and whether it has stuck.
    projectiles: FxHashMap<u32, (Id, bool)>,
}

/// News of a node that is gone, which only its key still names.
fn by_key(news: &News) -> Vec<u8> {
    postcard::to_allocvec(news).unwrap_or_default()
}

impl Facts {
    /// No frame has a number again.
    pub fn forget(&mut self, number: i32) {
        self.bulletin.items.push(by_key(&News::Forgotten(number)));
    }
}

impl ToldVitals {
    fn update(&mut self, id: Id, VitalsState { vitals, statuses, .. }: &VitalsState, mut tell: impl FnMut(News)) {
        let (constitution, health) = (Constitution::of(vitals), vitals.health.value());
        if self.constitution.replace(constitution) != Some(constitution) {
            tell(News::Constitution(id, constitution));
            self.health = None;
        }
        (self.health.replace(health) != Some(health)).then(|| tell(News::Health(id, health)));
        let now = statuses.all().map(|it| (it.tuning.name.clone(), it.stacks, it.build_up, it.left)).collect();
        let before = std::mem::replace(&mut self.statuses, now);
        let has_changed = |(old, new): (&ToldStatus, &ToldStatus)| {
            (&old.0, old.1) != (&new.0, new.1) || new.2 > old.2 || new.3 > old.3
        };
        if before.len() != self.statuses.len() || before.iter().zip(&self.statuses).any(has_changed) {
            tell(News::Statuses(id, statuses.clone()));
        }
    }
}

impl Simulation {
    fn facts(&mut self) -> Option<&mut Facts> {
        Some(&mut self.local.online.server.as_mut()?.facts)
    }

    fn has_audience(&self) -> bool {
        self.local.online.server.as_ref().is_some_and(|server| !server.links.is_empty())
    }

    /// Adds to the server's next bulletin, if anyone is to get that.
    pub(super) fn report(&mut self, host: &dyn Host, news: impl FnOnce() -> News) -> Option<()> {
        let news = self.has_audience().then(news)?;
        let (bytes, bulletin) = (encode(&host.shared_keys(false), &news), &mut self.facts()?.bulletin);
        if news.is_early() { &mut bulletin.early } else { &mut bulletin.items }.push(bytes);
        Some(())
    }

    /// Tells clients of a script's change to some vitals, so that one which is undone within the step is not missed.
    pub fn report_vitals(&mut self, id: Id, host: &dyn Host) -> Option<()> {
        let (row, mut news) = (self.vitals.get(&id)?, Vec::new());
        let told = self.local.online.server.as_mut()?.facts.vitals.get_mut(&id)?;
        told.update(id, row, |it| news.push(it));
        news.into_iter().try_for_each(|news| self.report(host, || news))
    }

    /// A hash of a weapon's moves. A boss has none, since its moves change with its phases.
    pub(super) fn moves_hash(&self, weapon: Id, host: &dyn Host) -> Option<u64> {
        let holder = self.weapons.get(&weapon)?.setup.holder;
        let mut phased = self.brains.values().filter(|it| !it.setup.phases.is_empty());
        let mut moves =
            phased.all(|it| self.driven_by(it, host) != holder).then(|| host.weapon_moves(weapon, Some(ANY_LENGTH)))?;
        // These depend on where its resources are kept, and on the process.
        for it in &mut moves {
            it.source = Default::default();
            it.conditions.retain(|it| !it.is_scripted());
        }
        Some(XxHash3_64::oneshot(&postcard::to_allocvec(&moves).ok()?))
    }

    fn compare_spawns(&self, facts: &mut Facts, news: &mut Vec<News>, host: &dyn Host) {
        for (&spawner, row) in &self.spawners {
            for spawn in row.spawning.spawns() {
                if !facts.spawns.contains_key(&spawn.root) && host.is_in_scene(spawn.root) {
                    let (name, position) = (host.name_of(spawn.root), host.position(spawn.root).unwrap_or_default());
                    facts.spawned += 1;
                    let (number, serial, squad) = (facts.spawned, spawn.serial, spawn.squad);
                    let it = Newcomer { number, spawner, serial, squad, name, position };
                    facts.spawns.insert(spawn.root, (it.clone(), spawn.fighter));
                    news.push(News::Spawned(it));
                }
            }
        }
    }

    fn compare_encounters(&self, facts: &mut Facts, news: &mut Vec<News>) {
        for (&id, it) in self.encounters.iter().map(|(id, row)| (id, &row.encounter)) {
            let now = EncounterProgress { stage: it.stage, left: it.left, has_quota: it.has_quota, wave: it.wave };
            news.extend((facts.encounters.insert(id, now) != Some(now)).then_some(News::Encounter(id, now)));
        }
    }

    fn compare_projectiles(&self, facts: &mut Facts, news: &mut Vec<News>) {
        let mut before = std::mem::take(&mut facts.projectiles);
        for it in &self.projectiles.all {
            let now = (it.owner(), it.is_stuck);
            news.extend((before.remove(&it.serial) != Some(now)).then(|| News::Projectile(it.clone().into())));
            facts.projectiles.insert(it.serial, now);
        }
        news.extend(before.into_keys().map(News::ProjectileGone));
    }

    /// Returns news that names nodes by their keys.
    fn find_freed(&self, facts: &mut Facts, host: &dyn Host) -> Vec<News> {
        let mut news = Vec::new();
        let despawned = facts.spawns.extract_if(.., |root, _| !host.exists(*root));
        news.extend(despawned.map(|(_, (it, _))| News::Despawned(it.number)));
        let freed = facts.vitals.extract_if(.., |id, _| !self.vitals.contains_key(id) && !host.exists(*id));
        for key in freed.filter_map(|it| it.1.placed) {
            facts.removed.push(key);
            news.push(News::Removed(Id(key)));
        }
        facts.movesets.retain(|id, _| self.weapons.contains_key(id) || host.exists(*id));
        facts.encounters.retain(|id, _| self.encounters.contains_key(id));
        news
    }

    /// Adds what has changed in this step.
    pub(super) fn close_bulletin(&mut self, host: &dyn Host) -> Option<Bulletin> {
        let step = self.local.online.server.as_ref()?.step;
        let (mut facts, mut news) = (std::mem::take(self.facts()?), Vec::new());
        self.compare_spawns(&mut facts, &mut news, host);
        // An enemy is made before it is given to anyone.
        let keys = host.shared_keys(false);
        facts.bulletin.early.splice(0..0, news.drain(..).map(|it| encode(&keys, &it)));
        for weapon in self.weapons.keys() {
            if !facts.movesets.contains_key(weapon) {
                let hashes = self.moves_hash(*weapon, host).map(|hash| [hash; 2]);
                facts.movesets.insert(*weapon, hashes.unwrap_or_default());
                news.extend(hashes.map(|hashes| News::Moveset { weapon: *weapon, hashes }));
            }
        }
        for (&id, row) in &self.vitals {
            let new = || ToldVitals { placed: host.is_placed(id).then(|| keys.key(id)), ..ToldVitals::default() };
            facts.vitals.entry(id).or_insert_with(new).update(id, row, |it| news.push(it));
        }
        self.compare_encounters(&mut facts, &mut news);
        self.compare_projectiles(&mut facts, &mut news);
        let freed = if step.is_multiple_of(SWEEP_STEPS) { self.find_freed(&mut facts, host) } else { Vec::new() };
        *self.facts()? = facts;
        news.into_iter().for_each(|news| _ = self.report(host, || news));
        let facts = self.facts()?;
        facts.bulletin.items.extend(freed.iter().map(by_key));
        facts.hit.clear();
        Some(Bulletin { step, ..std::mem::take(&mut facts.bulletin) })
    }

    /// All that is so, for a client that joins. Call it just after a bulletin is closed.
    pub(super) fn welcome(&mut self, host: &dyn Host) -> Option<Vec<Bulletin>> {
        let (mut facts, keys) = (std::mem::take(self.facts()?), host.shared_keys(false));
        let (online, mut news) = (&self.local.online, Vec::new());
        for (root, (it, ..)) in facts.spawns.iter().filter(|it| host.exists(*it.0)) {
            news.push(News::Spawned(Newcomer { position: host.position(*root).unwrap_or(it.position), ..it.clone() }));
        }
        let spawned: FxHashSet<Id> = facts.spawns.values().map(|it| it.1).collect();
        for (&weapon, hashes) in facts.movesets.iter_mut().filter(|it| *it.1 != [0; 2]) {
            // A game may change a player's moves on every peer, before or after that has made the player.
            let is_spawned =
                self.weapons.get(&weapon).and_then(|it| it.setup.holder).is_some_and(|it| spawned.contains(&it));
            hashes[1] = (!is_spawned).then(|| self.moves_hash(weapon, host)).flatten().unwrap_or(hashes[1]);
            news.push(News::Moveset { weapon, hashes: *hashes });
        }
        let carried = online.carried.iter().filter(|it| host.exists(*it.0));
        news.extend(carried.map(|(&weapon, &[_, (parent, place)])| News::Carried { weapon, parent, place }));
        self.vitals.iter().for_each(|(id, row)| ToldVitals::default().update(*id, row, |it| news.push(it)));
        let (blank, owners) = (&mut Facts::default(), online.owners.iter().filter(|it| host.exists(*it.0)));
        self.compare_encounters(blank, &mut news);
        self.compare_projectiles(blank, &mut news);
        news.extend(owners.map(|(&fighter, &peer)| News::Assigned { fighter, peer }));
        let removed = facts.removed.iter().map(|key| by_key(&News::Removed(Id(*key))));
        let first = Bulletin { step: online.server.as_ref()?.step, ..Bulletin::default() };
        let (mut all, mut size) = (vec![first.clone()], 0);
        for bytes in removed.chain(news.iter().map(|it| encode(&keys, it))) {
            size += bytes.len();
            if size > BULLETIN_BYTES {
                size = bytes.len();
                all.push(first.clone());
            }
            all.last_mut()?.early.push(bytes);
        }
        all.last_mut()?.completes = true;
        *self.facts()? = facts;
        Some(all)
    }

    fn report_hit(&mut self, object: &dyn HitObject, event: HitEvent, host: &dyn Host) -> Option<()> {
        let hit = self.has_audience().then(|| object.read())?;
        let news = match event {
            HitEvent::Pushed if hit.knockback > 0.0 && !self.fighters.contains_key(&hit.target?) => HitNews::Pushed,
            HitEvent::Guarded { guard, outcome } => HitNews::Guarded { guard, outcome },
            HitEvent::Chipped { vitals, after, .. } => HitNews::Chipped { vitals, health: after.health.value() },
            HitEvent::Dodged { is_perfect, .. } => HitNews::Dodged { is_perfect },
            HitEvent::Taken { receiver, after, .. } => HitNews::Taken { receiver, health: after.health.value() },
            HitEvent::Resolved { .. } if hit.outcome.landed() => HitNews::Resolved,
            HitEvent::Landed { .. } => HitNews::Landed,
            HitEvent::Clashed { new, .. } => HitNews::Clashed { is_first: new },
            _ => return None,
        };
        let (bytes, facts) =
            (encode(&host.shared_keys(false), &News::Hit(hit.into(), object.remarks())), self.facts()?);
        if facts.hit != bytes {
            facts.bulletin.items.push(bytes.clone());
            facts.hit = bytes;
        }
        if let (HitNews::Taken { .. } | HitNews::Chipped { .. }, Some(target)) = (news, hit.target) {
            // A client that has yet to make the target misses the hit, so its health follows as a fact.
            let told = facts.vitals.get_mut(&target).map(|told| (told.health.take(), told.placed).1);
            // The game may free it now, and tell its clients so by its own means, which do not wait.
            let is_games = || told.flatten().is_none() && facts.spawns.values().all(|it| it.1 != target);
            facts.bulletin.is_urgent |= hit.outcome == Outcome::Killed && is_games();
        }
        self.report(host, || News::OfHit(news))
    }

    fn report_event(&mut self, event: SharedEvent, host: &dyn Host) -> Option<()> {
        let (mut facts, mut news) = (std::mem::take(self.facts()?), Vec::new());
        self.compare_encounters(&mut facts, &mut news);
        *self.facts()? = facts;
        news.into_iter().chain([News::Event(event)]).try_for_each(|news| self.report(host, || news))
    }
}

impl Arena<'_> {
    /// Announces it here, and from a server on its clients too.
    pub(in crate::sim) fn announce(self, event: Event) {
        SharedEvent::of(&event).map(|event| self.fight.edit(|sim| sim.report_event(event, self.host)));
        self.host.announce(event);
    }

    /// The same for a hit.
    pub(in crate::sim) fn announce_hit(self, object: &dyn HitObject, event: HitEvent) {
        self.fight.edit(|sim| sim.report_hit(object, event, self.host));
        object.announce(event);
    }
}
