//! Things that a view shows for a moment.

/// Short-lived things, such as floating scores and blasts, each with its age.
#[derive(Clone, Debug)]
pub struct Fleeting<T>(Vec<Entry<T>>);

#[derive(Clone, Debug)]
struct Entry<T> {
    thing: T,
    age: f32,
    life: f32,
}

impl<T> Fleeting<T> {
    /// Adds a thing that lasts for so many seconds.
    pub fn add(&mut self, thing: T, seconds: f32) {
        self.0.push(Entry { thing, age: 0.0, life: seconds });
    }

    /// Ages them all, and drops those whose time is up.
    pub fn update(&mut self, dt: f32) {
        self.0.retain_mut(|entry| {
            entry.age += dt;
            entry.age < entry.life
        });
    }

    /// Each with its age in seconds, the oldest first.
    pub fn iter(&self) -> impl Iterator<Item = (&T, f32)> {
        self.0.iter().map(|entry| (&entry.thing, entry.age))
    }

    /// Drops those that `keep` refuses.
    pub fn retain(&mut self, mut keep: impl FnMut(&T) -> bool) {
        self.0.retain(|entry| keep(&entry.thing));
    }

    /// Drops them all.
    pub fn clear(&mut self) {
        self.0.clear();
    }
}

impl<T> Default for Fleeting<T> {
    fn default() -> Self {
        // Enough that ordinary play never allocates.
        Self(Vec::with_capacity(64))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn each_thing_lasts_for_its_own_time() {
        let mut things = Fleeting::default();
        things.add("long", 2.0);
        things.update(0.5);
        things.add("short", 0.5);
        assert_eq!(Vec::from_iter(things.iter()), [(&"long", 0.5), (&"short", 0.0)]);
        things.update(0.5);
        assert_eq!(Vec::from_iter(things.iter()), [(&"long", 1.0)]);
    }
}
