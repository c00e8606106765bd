//! How much fits in a model's window. Some servers drop the start of a long prompt without a word.

use super::Provider;

/// English runs to about four, so three leaves a margin.
const SIZE_PER_TOKEN: usize = 3;
/// For the chat template, and for the note that a second attempt adds.
const FRAME_TOKENS: usize = 80;
/// Less than this holds no verdict with its quotes.
pub const SMALLEST_CAP: usize = 256;
/// Hidden reasoning is paid out of the cap, and every hosted model allows this much.
const USUAL_CAP: usize = 4096;
const LARGEST_CAP: usize = 16_384;

/// How much of [`Llm::prompt_room`](super::Llm::prompt_room) a text takes: its length for English
/// prose, and more for digits and other scripts, which can cost a token a character.
pub fn prompt_size(text: &str) -> usize {
    text.chars().map(|c| if c.is_ascii_digit() { SIZE_PER_TOKEN } else { c.len_utf8() }).sum()
}

/// In tokens.
#[derive(Clone, Copy)]
pub struct Budget {
    /// Prompt and answer together.
    pub window: usize,
    /// The part kept for the schema and the answer.
    reserved: usize,
}

/// The most tokens that an answer may take.
pub struct Caps {
    pub first: usize,
    /// After the first answer was cut off.
    pub second: usize,
}

impl Budget {
    pub fn of(provider: Provider) -> Self {
        let (window, reserved) = match provider {
            Provider::Anthropic | Provider::Openai | Provider::Gemini => (32_000, 16_000),
            Provider::Openrouter => (16_000, 8000),
            // The free tier refuses a request that is over a minute's allowance.
            Provider::Groq => (7000, 3600),
            // Each request asks for this window.
            Provider::Ollama => (8192, 3600),
            Provider::LlamaCpp | Provider::OpenaiCompatible => (4000, 1600),
        };
        Self { window, reserved }
    }

    pub fn room(self) -> usize {
        (self.window - self.reserved) * SIZE_PER_TOKEN
    }

    /// `None` if a prompt of this size leaves no room for an answer.
    pub fn caps(self, size: usize) -> Option<Caps> {
        let spare = self.window.checked_sub(size.div_ceil(SIZE_PER_TOKEN) + FRAME_TOKENS)?;
        let first = (spare * 2 / 3).min(USUAL_CAP);
        (first >= SMALLEST_CAP).then_some(Caps { first, second: spare.min(LARGEST_CAP) })
    }
}
