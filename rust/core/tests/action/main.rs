//! The rules of combos and defence, on a fighter with no engine.

mod combos;
mod defence;
mod mashing;

use std::cell::Cell;

use melee_core::action::*;
use melee_core::defence::*;
use melee_core::id::Id;

const TICK: f32 = 0.01;

/// Attacks last 1 s, of which 0.5 s is the attack phase. Reactions last 0.4 s.
fn attack(source: u64, input: &str) -> Move {
    Move {
        source: Id(source),
        input: input.into(),
        strike: 0.3,
        commitment: 0.5,
        turn_rate: 5.0,
        ..Move::of(Clip { name: format!("move{source}").into(), length: 1.0 })
    }
}

struct Gear {
    moves: Vec<Move>,
    vitals: Cell<Vitals>,
}

impl MoveSource for Gear {
    fn moves(&self) -> &[Move] {
        &self.moves
    }

    fn own(&self, role: Role) -> Move {
        let plain = Move::of(Clip { name: format!("{role:?}").into(), length: 0.4 });
        let windows = vec![MoveWindow::new(WindowKind::Invulnerable, 0.05, 0.25)];
        if role == Role::Dodge { Move { kind: MoveKind::Dodge, travel: 3.0, windows, ..plain } } else { plain }
    }

    fn guard(&self) -> Option<GuardTuning> {
        Some(GuardTuning::default())
    }

    fn passes(&self, _: &melee_core::action::SceneTest) -> bool {
        false
    }

    fn has_victim(&self, _: &melee_core::action::Pairing) -> bool {
        false
    }

    fn spend(&self, stamina: f32) -> bool {
        let mut vitals = self.vitals.get();
        let enough = vitals.stamina.spend(stamina);
        self.vitals.set(vitals);
        enough
    }
}

struct Fighter {
    actor: Actor,
    gear: Gear,
    now: Circumstances,
    events: Vec<ActionEvent>,
}

impl Fighter {
    fn with(moves: Vec<Move>) -> Self {
        Self {
            actor: Actor::default(),
            gear: Gear { moves, vitals: Cell::default() },
            now: Circumstances::default(),
            events: Vec::new(),
        }
    }

    fn new() -> Self {
        Self::with((1..=3).map(|source| attack(source, "light")).collect())
    }

    fn step(&mut self, delta: f32) {
        self.now.dead = self.gear.vitals.get().is_dead();
        self.actor.step(delta, &self.now, &self.gear);
        self.events.extend(self.actor.take_events());
    }

    fn wait(&mut self, seconds: f32) -> &mut Self {
        (0..(seconds / TICK).round() as u32).for_each(|_| self.step(TICK));
        self
    }

    fn tap(&mut self, input: &str) -> &mut Self {
        self.actor.press(input);
        self.actor.release(input);
        self
    }

    fn hold(&mut self, input: &str) -> &mut Self {
        self.actor.press(input);
        self
    }

    fn take(&mut self, blow: Blow) -> Verdict {
        let defender = Defender { cover: self.actor.cover(1.0), knockback_threshold: 30.0, ..Defender::default() };
        let verdict = defender.judge(self.gear.vitals.get_mut(), &blow);
        verdict.reaction.into_iter().for_each(|reaction| self.actor.react(reaction, &self.gear, 1.0));
        verdict
    }

    fn phase(&self) -> Phase {
        self.actor.action().phase()
    }

    fn started(&self) -> Vec<u64> {
        self.events
            .iter()
            .filter_map(|event| if let ActionEvent::AttackStarted(source) = event { Some(source.0) } else { None })
            .collect()
    }

    fn recoveries(&self) -> usize {
        self.events.iter().filter(|event| matches!(event, ActionEvent::RecoveryStarted(_))).count()
    }
}

fn blow(damage: f32) -> Blow {
    Blow { damage, poise_damage: 10.0, source: Some(glam::Vec3::ZERO), ..Blow::default() }
}
