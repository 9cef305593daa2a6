//! The order of a step's phases.

use super::{Event, Fight, Host, Simulation};

/// A fight in its engine. It borrows the fight for one phase at a time, and lets go before any script runs.
#[derive(Clone, Copy)]
pub struct Arena<'a> {
    pub fight: &'a Fight,
    pub host: &'a dyn Host,
}

impl Arena<'_> {
    /// A whole step of `delta` seconds, for a fight in which nothing else moves meanwhile.
    pub fn step(self, delta: f32, paused: bool) {
        self.begin_tick();
        self.start_step(delta, paused);
        self.finish_step();
    }

    /// Runs before the scene's own physics code.
    pub fn begin_tick(self) {
        self.finish_step();
        self.host.refit_windows(0.0);
        self.fight.edit(|sim| sim.take_baselines(self.host));
    }

    /// Runs after the scene's own physics code and its skeletons' updates.
    pub fn start_step(self, delta: f32, paused: bool) {
        let _busy = self.occupy();
        let (time, delta) = self.fight.edit(|sim| {
            let (time, delta) = (sim.time, sim.local.tape.begin_step(delta, paused));
            sim.time += if paused { 0.0 } else { f64::from(delta) };
            (time, delta)
        });
        self.host.hear_players(delta);
        self.lead_peers(delta);
        self.phase(|sim| sim.set_detail(self.host));
        self.host.refit_fighters();
        self.think(delta);
        self.phase(|_| {});
        self.host.refit_fighters();
        self.ask_conditions();
        self.phase(|sim| sim.act(delta, self.host));
        self.look_ahead(delta);
        self.announce_actions();
        self.animate(delta);
        self.travel(delta);
        self.smooth_corrections(delta);
        self.fight.edit(|sim| sim.local.unfinished = Some((time, delta)));
    }

    /// Runs once everything has moved.
    pub fn finish_step(self) {
        let Some((time, delta)) = self.fight.edit(|sim| sim.local.unfinished.take()) else { return };
        let _busy = self.occupy();
        self.host.refit_windows(delta);
        let timeline = self.phase(|sim| sim.sweep(delta, self.host));
        self.host.announce(Event::Swept { delta });
        self.resolve(time, delta, timeline);
        self.fly_projectiles(time, delta);
        self.deliver_held_blows();
        self.keep_vitals(delta);
        self.announce_actions();
        self.run_waves(delta);
        self.step_locks(delta);
        let tape_ended = self.phase(|sim| {
            sim.forget_absent_fighters(self.host);
            sim.tell_clients(self.host);
            sim.steps = sim.steps.wrapping_add(1);
            sim.local.tape.end_step(self.host)
        });
        if tape_ended {
            self.host.announce(Event::TapeEnded);
        }
        self.host.announce(Event::Stepped { delta });
    }

    /// Runs before the scene's own code for a frame that is drawn `delta` seconds after the last.
    pub fn begin_frame(self, delta: f32, smoothing: bool) {
        self.fight.edit(|sim| {
            sim.local.smoothing = smoothing;
            if !sim.is_repeatable() {
                sim.local.drawn[0] += delta;
                sim.note_frame(self.host);
            }
        });
    }

    /// Borrows the fight for a phase. A recording's intents go in between the same two phases as they first did.
    pub(super) fn phase<T>(self, work: impl FnOnce(&mut Simulation) -> T) -> T {
        self.fight.edit(|sim| {
            sim.play_due_intents(self.host);
            sim.local.places.take();
            work(sim)
        })
    }

    /// Keeps scripts from stepping the fight until the result is dropped, as it is by a panic too.
    pub(super) fn occupy(self) -> impl Drop {
        let before = self.fight.edit(|sim| std::mem::replace(&mut sim.local.busy, true));
        scopeguard::guard(self.fight, move |fight| fight.edit(|sim| sim.local.busy = before))
    }
}
