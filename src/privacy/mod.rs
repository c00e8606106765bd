//! The one gate through which text leaves the device.

use crate::host::Result;

/// Text that may be sent away. Remote sources and LLMs accept nothing else, and only [`Gate`] makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Outbound(String);

impl Outbound {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

/// Prepares text for a remote service, and maps the service's replies back. It changes no text yet.
#[derive(Default)]
pub struct Gate {}

impl Gate {
    pub async fn outbound(&self, text: &str) -> Result<Outbound> {
        Ok(Outbound(text.to_owned()))
    }

    /// Call this on a reply's words before any of them is anchored in a source.
    pub fn inbound(&self, text: &str) -> String {
        text.to_owned()
    }
}
