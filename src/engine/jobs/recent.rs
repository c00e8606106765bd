use std::collections::VecDeque;

/// More pages than anyone has open.
const MOST_ENTRIES: usize = 1000;

/// A map that forgets its oldest entries, since the engine is never told that a page has closed.
pub(crate) struct Recent<K, V>(VecDeque<(K, V)>);

impl<K, V> Default for Recent<K, V> {
    fn default() -> Self {
        Self(VecDeque::new())
    }
}

impl<K: PartialEq, V: Copy> Recent<K, V> {
    pub(crate) fn get(&self, key: &K) -> Option<V> {
        self.0.iter().find(|(known, _)| known == key).map(|(_, value)| *value)
    }

    pub(crate) fn set(&mut self, key: K, value: V) {
        self.0.retain(|(known, _)| *known != key);
        self.0.truncate(MOST_ENTRIES - 1);
        self.0.push_front((key, value));
    }
}
