use async_trait::async_trait;

use super::{Failure, Result};

/// Named bytes that outlive the process. A write is whole and durable once it returns.
///
/// Keys hold only lower-case ASCII letters, digits, `-` and `.`, so that they can be file names.
#[async_trait(?Send)]
pub trait Storage {
    async fn get(&self, key: &str) -> Result<Option<Vec<u8>>>;

    async fn put(&self, key: &str, bytes: &[u8]) -> Result<()>;

    /// Writes only if the key still holds `expected`, whatever other processes do meanwhile.
    async fn swap(&self, key: &str, expected: Option<&[u8]>, bytes: &[u8]) -> Result<bool>;

    /// Removing a key that is absent is no error.
    async fn remove(&self, key: &str) -> Result<()>;

    async fn keys(&self) -> Result<Vec<String>>;

    /// Where the user finds the key, if it is a file.
    fn path_of(&self, _key: &str) -> Option<String> {
        None
    }

    /// Adds to a failure about a stored record which file that record is.
    fn naming(&self, key: &str, failure: Failure) -> Failure {
        match self.path_of(key) {
            Some(path) => {
                Failure { message: format!("{} Its file is {path}.", failure.message), ..failure }
            }
            None => failure,
        }
    }
}
