//! A track whose values run straight from key to key, sampled without the engine.

/// In order of time.
pub struct TrackKeys<T>(pub Vec<(f64, T)>);

impl<T: Copy> TrackKeys<T> {
    /// `None` before the first key and after the last, where a clip may wrap round.
    pub fn at(&self, time: f64, blend: impl Fn(T, T, f32) -> T) -> Option<T> {
        let next = self.0.partition_point(|key| key.0 <= time);
        let (from, to) = (self.0.get(next.checked_sub(1)?)?, self.0.get(next)?);
        Some(blend(from.1, to.1, ((time - from.0) / (to.0 - from.0)) as f32))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_times_between_keys_have_a_value() {
        let keys = TrackKeys(vec![(1.0, 10.0), (2.0, 20.0), (4.0, 0.0)]);
        let at = |time| keys.at(time, |from: f32, to, weight| from + (to - from) * weight);
        assert_eq!([0.5, 1.0, 1.5, 3.0, 4.5].map(at), [None, Some(10.0), Some(15.0), Some(10.0), None]);
    }
}
