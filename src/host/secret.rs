use serde::{Deserialize, Serialize};

/// A key or password. It has no `Display`, and `Debug` hides it, so it cannot slip into a message.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Secret(String);

impl Secret {
    pub fn new(value: impl Into<String>) -> Self {
        Self(value.into())
    }

    /// The value for a request, without the white space that pasting adds.
    pub fn expose(&self) -> &str {
        self.0.trim()
    }

    pub fn is_empty(&self) -> bool {
        self.expose().is_empty()
    }

    /// Removes the key from a service's words. Some services echo only its start or end.
    pub fn redact(&self, text: &str) -> String {
        const TELLING_CHARS: usize = 6;
        let key: Vec<char> = self.expose().chars().collect();
        if key.is_empty() {
            return text.to_owned();
        }
        let pieces: Vec<String> =
            key.windows(TELLING_CHARS.min(key.len())).map(String::from_iter).collect();
        text.split(' ')
            .map(|word| {
                let masked_echo = word.contains("***");
                let holds_key = pieces.iter().any(|piece| word.contains(piece));
                if masked_echo || holds_key { "[key]" } else { word }
            })
            .collect::<Vec<_>>()
            .join(" ")
    }
}

impl std::fmt::Debug for Secret {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("[key]")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn whole_and_partial_echoes_are_removed() {
        let key = Secret::new(" sk-live-81Hq27ZtVb \n");
        assert_eq!(key.redact("Bad key sk-live-81Hq27ZtVb."), "Bad key [key]");
        assert_eq!(key.redact("Bad key: sk-l****ZtVb given"), "Bad key: [key] given");
        assert_eq!(key.redact("It ends in q27ZtVb"), "It ends in [key]");
        assert_eq!(key.redact("No such model"), "No such model");
        assert_eq!(format!("{key:?}"), "[key]");
    }
}
