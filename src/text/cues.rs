use super::words;

/// A text's words in lower case, for asking whether it uses a certain phrase.
pub struct Cues(String);

impl Cues {
    pub fn of(text: &str) -> Self {
        let mut spaced = String::from(" ");
        for word in words(text) {
            spaced += &word.text.to_lowercase().replace('’', "'");
            spaced.push(' ');
        }
        Self(spaced)
    }

    /// Phrases are parted by `|`, and match whole words. A final `*` stands for any ending.
    pub fn any(&self, phrases: &str) -> bool {
        self.position(phrases).is_some()
    }

    /// How many words come before the first of the phrases.
    pub fn position(&self, phrases: &str) -> Option<usize> {
        let find = |phrase: &str| match phrase.trim().strip_suffix('*') {
            Some(start) => self.0.find(&format!(" {start}")),
            None => self.0.find(&format!(" {} ", phrase.trim())),
        };
        phrases
            .split('|')
            .filter_map(find)
            .min()
            .map(|offset| self.0[..offset].matches(' ').count())
    }

    /// The words that follow the one at this position.
    #[must_use]
    pub fn after(&self, position: usize) -> Self {
        let start = self.0.match_indices(' ').nth(position + 1).map_or(self.0.len(), |(at, _)| at);
        Self(self.0[start..].to_owned())
    }

    pub fn is_negative(&self) -> bool {
        self.any("not|no|never|none|nor|neither|cannot|without|nobody|nothing")
            || self.0.contains("n't ")
    }
}
