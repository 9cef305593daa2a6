use glam::Vec3;

/// The most that a ribbon turns between two drawn rungs, in radians.
const MAX_TURN: f32 = 0.06;
/// Enough to bring half a turn within that.
const MAX_HALVINGS: u32 = 6;
/// Seconds between two drawn rungs, beyond which none between them is left out.
const MAX_GAP: f32 = 0.02;
/// Metres within which two edges are the same one.
const SAME_PLACE: f32 = 0.15;
const SAME_TIME: f32 = 1e-4;
/// Bounds a ribbon whose clock stands still.
const MAX_RUNGS: usize = 2048;

/// A blade at one moment, in world space.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Edge {
    pub base: Vec3,
    pub tip: Vec3,
}

impl Edge {
    fn distance(&self, other: &Self) -> f32 {
        self.base.distance(other.base).max(self.tip.distance(other.tip))
    }

    fn direction(&self) -> Vec3 {
        (self.tip - self.base).normalize_or(Vec3::Y)
    }

    /// It turns about the base on the way, so that the tip follows an arc.
    fn halfway_to(&self, to: &Self) -> Self {
        let across = || self.direction().any_orthonormal_vector();
        let direction = (self.direction() + to.direction()).try_normalize().unwrap_or_else(across);
        let (base, length) = (self.base.midpoint(to.base), self.base.distance(self.tip) + to.base.distance(to.tip));
        Self { base, tip: base + direction * length / 2.0 }
    }

    /// Whether one quad may join the two.
    fn is_beside(&self, other: &Self) -> bool {
        let (own, next) = (self.tip - self.base, other.tip - other.base);
        let most = own.length_squared().min(next.length_squared()) * MAX_TURN * MAX_TURN * 0.99;
        own.distance_squared(next) < most && self.base.distance(other.base) < SAME_PLACE
    }

    /// No swing takes the hand this far from one rung to the next.
    fn jumps_to(&self, other: &Self) -> bool {
        self.base.distance(other.base) > 0.5 + self.base.distance(self.tip) * 1.5
    }
}

/// An edge, and when the blade was there.
#[derive(Clone, Copy, Debug)]
pub struct Rung {
    /// Seconds ago.
    pub age: f32,
    pub edge: Edge,
}

#[derive(Clone, Copy)]
struct RibbonSample {
    rung: Rung,
    /// It was traced, and not just seen in a drawn frame.
    traced: bool,
    starts_strip: bool,
}

/// Where a blade has been lately.
///
/// The traced path ends at the last tick, but the blade is drawn ahead of that tick or behind it.
/// So the ribbon is carried on through the drawn frames until the next trace replaces them, or is
/// cut short at the drawn blade.
#[derive(Default)]
pub struct Ribbon {
    /// Oldest first. Ages count from the last tick.
    samples: Vec<RibbonSample>,
    /// The last tick's length.
    tick: f32,
    /// A window was still open at the last tick, and at the one before.
    open: (bool, bool),
    /// Seconds by which the drawn blade is behind the traced one.
    delay: f32,
}

impl Ribbon {
    /// Begins a tick, and forgets what is older than `life`.
    pub fn advance(&mut self, delta: f32, life: f32) {
        (self.tick, self.open) = (delta, (false, self.open.0));
        self.samples.iter_mut().for_each(|sample| sample.rung.age += delta);
        let faded = self.samples.partition_point(|sample| sample.rung.age > life + self.delay);
        // One faded rung stays for as long as the next needs something to fade toward.
        let gone = if faded == self.samples.len() { faded } else { faded.saturating_sub(1) };
        self.samples.drain(..gone.max(self.samples.len().saturating_sub(MAX_RUNGS)));
    }

    /// Adds a stroke of this tick, keyed by fractions of it. Add strokes in the order that they start.
    pub fn trace(&mut self, keys: &[(f32, Edge)]) {
        let (Some(first), Some(last)) = (keys.first(), keys.last()) else { return };
        let tick = self.tick;
        let age = |fraction: f32| (1.0 - fraction) * tick;
        self.open.0 |= last.0 >= 1.0 - SAME_TIME;
        self.samples.retain(|sample| sample.traced || sample.rung.age > age(first.0) + SAME_TIME);
        let newest = self.samples.last().filter(|sample| sample.traced).map(|sample| sample.rung);
        let joined = newest.filter(|newest| {
            let overlaps = newest.age < age(first.0) - SAME_TIME;
            overlaps || newest.age <= age(first.0) + SAME_TIME && newest.edge.distance(&first.1) < SAME_PLACE
        });
        let fresh = keys.iter().filter(|key| joined.is_none_or(|newest| age(key.0) < newest.age));
        for (index, &(fraction, edge)) in fresh.enumerate() {
            let starts_strip = index == 0 && joined.is_none();
            self.samples.push(RibbonSample { rung: Rung { age: age(fraction), edge }, traced: true, starts_strip });
        }
    }

    /// Follows the drawn blade until the next tick, for a window that does not trace it.
    pub fn hold_open(&mut self) {
        self.open.0 = true;
    }

    pub fn is_idle(&self) -> bool {
        self.samples.is_empty() && !self.open.0
    }

    /// Whether it matters where the blade is drawn. It does not to a ribbon that only fades.
    pub fn follows_blade(&self) -> bool {
        self.open.0 || self.samples.last().is_some_and(|last| last.traced && last.rung.age <= self.tick + SAME_TIME)
    }

    /// The strips for a frame `ahead` seconds after the tick, each oldest first. Ages count from the frame.
    pub fn strips(&mut self, ahead: f32, drawn: Option<Edge>, life: f32) -> Vec<Vec<Rung>> {
        let drawn = drawn.filter(|drawn| drawn.base.is_finite() && drawn.tip.is_finite());
        let shown = drawn.and_then(|drawn| self.meet(ahead, drawn)).unwrap_or(self.samples.len());
        let mut strips: Vec<Vec<Rung>> = Vec::new();
        for sample in &self.samples[..shown] {
            let rung = Rung { age: (sample.rung.age + ahead - self.delay).max(0.0), ..sample.rung };
            match strips.last_mut().filter(|_| !sample.starts_strip) {
                Some(strip) => extend(strip, rung),
                None => strips.push(vec![rung]),
            }
        }
        strips.retain(|strip| strip.len() > 1 && strip[strip.len() - 1].age < life);
        strips
    }

    /// Carries the ribbon on to the drawn blade, or says how many samples that blade has passed.
    fn meet(&mut self, ahead: f32, drawn: Edge) -> Option<usize> {
        let latest = self.samples.iter().enumerate().rev();
        let nearest = latest
            .take_while(|(_, sample)| sample.traced && sample.rung.age <= self.tick + SAME_TIME)
            .map(|(index, sample)| (index, sample.rung.age, sample.rung.edge.distance(&drawn)))
            .min_by(|a, b| a.2.total_cmp(&b.2));
        if let Some((index, age, _)) = nearest.filter(|near| near.0 + 1 < self.samples.len() && near.2 < SAME_PLACE) {
            self.delay = age + ahead;
            return Some(index + 1);
        }
        if self.open.0 && self.samples.len() < MAX_RUNGS {
            self.delay = 0.0;
            let starts_strip = self.samples.last().is_none_or(|last| {
                last.rung.edge.jumps_to(&drawn) || !self.open.1 && last.rung.age > self.tick + SAME_TIME
            });
            self.samples.push(RibbonSample { rung: Rung { age: -ahead, edge: drawn }, traced: false, starts_strip });
        }
        None
    }
}

/// Adds rungs where the blade has turned far, and leaves one out where it has hardly moved.
fn extend(strip: &mut Vec<Rung>, to: Rung) {
    if let [.., before, last] = &mut strip[..]
        && before.edge.is_beside(&to.edge)
        && before.edge.is_beside(&last.edge)
        && before.age - to.age < MAX_GAP
    {
        return *last = to;
    }
    bridge(strip, to, MAX_HALVINGS);
}

fn bridge(strip: &mut Vec<Rung>, to: Rung, halvings: u32) {
    let from = strip[strip.len() - 1];
    let has_turned = || from.edge.direction().distance_squared(to.edge.direction()) > MAX_TURN * MAX_TURN;
    if halvings == 0 || from.edge.is_beside(&to.edge) || !has_turned() {
        return strip.push(to);
    }
    let halfway = Rung { age: from.age.midpoint(to.age), edge: from.edge.halfway_to(&to.edge) };
    [halfway, to].into_iter().for_each(|rung| bridge(strip, rung, halvings - 1));
}
