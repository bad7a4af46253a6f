//! Queues that take turns.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};
use std::ops::Bound;

/// Entries sorted into groups. The groups are served in a ring, and each gives its least entry.
pub(crate) struct Turns<Group, Entry> {
    groups: BTreeMap<Group, BinaryHeap<Reverse<Entry>>>,
    last: Option<Group>,
}

impl<Group: Ord + Copy, Entry: Ord> Turns<Group, Entry> {
    pub(crate) fn push(&mut self, group: Group, entry: Entry) {
        self.groups.entry(group).or_default().push(Reverse(entry));
    }

    pub(crate) fn pop(&mut self) -> Option<Entry> {
        let later = self
            .groups
            .range((self.last.map_or(Bound::Unbounded, Bound::Excluded), Bound::Unbounded));
        let group = *later.chain(&self.groups).next()?.0;
        self.last = Some(group);
        let entries = self.groups.get_mut(&group)?;
        let Reverse(entry) = entries.pop()?;
        if entries.is_empty() {
            self.groups.remove(&group);
        }
        Some(entry)
    }
}

impl<Group, Entry> Default for Turns<Group, Entry> {
    fn default() -> Self {
        Self { groups: BTreeMap::new(), last: None }
    }
}
