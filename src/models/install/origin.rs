//! Fetches a range of a model's file from the hub, a mirror or a folder.

use std::ops::Range;
use std::time::Duration;

use async_trait::async_trait;
use url::Url;

use crate::host::{
    Failure, FailureKind, Network, NetworkError, Redirects, Remedy, Request, Response, Result,
};
use crate::models::catalogue::{Entry, File};

const HUB: &str = "https://huggingface.co";
const LATEST_REVISION: &str = "main";
/// A slower line is taken for a stalled one.
const LEAST_BYTES_A_SECOND: usize = 50_000;
const PAUSES: [Duration; 2] = [Duration::from_millis(500), Duration::from_secs(2)];
const LONGEST_PAUSE: Duration = Duration::from_secs(30);

/// Model files on the user's disk, each at `<owner>/<repository>/<file>`.
#[async_trait(?Send)]
pub trait Folder {
    /// Gives fewer bytes if the file ends early.
    async fn read(&self, path: &str, range: Range<usize>) -> Result<Vec<u8>>;
}

pub enum Origin {
    Server { network: Network, base: Url },
    Folder(Box<dyn Folder>),
}

impl Origin {
    /// The Hugging Face hub, or a mirror with the hub's paths.
    pub fn server(network: Network, mirror: Option<&str>) -> Result<Self> {
        let is_plain = |url: &Url| url.username().is_empty() && url.password().is_none();
        let base = Url::parse(mirror.unwrap_or(HUB)).ok().filter(is_plain);
        let base = base.filter(|url| matches!(url.scheme(), "http" | "https")).ok_or_else(|| {
            Failure::new(
                FailureKind::Settings,
                "The address of the model mirror cannot be used.",
                "Give one that starts with https:// or http:// and holds no user name or password.",
            )
        })?;
        Ok(Self::Server { network, base })
    }
}

pub enum Fetched {
    Part(Vec<u8>),
    /// The server ignored the range.
    Whole(Vec<u8>),
}

pub struct Fetcher<'a> {
    origin: &'a Origin,
    entry: &'a Entry,
    revision: &'a str,
}

impl<'a> Fetcher<'a> {
    pub fn new(origin: &'a Origin, entry: &'a Entry) -> Self {
        Self { origin, entry, revision: entry.revision }
    }

    pub async fn fetch(&mut self, file: File, range: Range<usize>) -> Result<Fetched> {
        let fetched = match self.origin {
            Origin::Server { network, base } => self.request(network, base, file, &range).await?,
            Origin::Folder(folder) => {
                let path = format!("{}/{}", self.entry.repository, file.name);
                Fetched::Part(folder.read(&path, range.clone()).await?)
            }
        };
        match &fetched {
            Fetched::Part(part) if part.len() == range.len() => Ok(fetched),
            Fetched::Whole(whole) if whole.len() == file.bytes => Ok(fetched),
            _ => Err(self.wrong_file(file)),
        }
    }

    async fn request(
        &mut self,
        network: &Network,
        base: &Url,
        file: File,
        range: &Range<usize>,
    ) -> Result<Fetched> {
        let mut expected_bytes = range.len();
        loop {
            let mut url = base.clone();
            let (folder, repository) = (base.path().trim_end_matches('/'), self.entry.repository);
            url.set_path(&format!("{folder}/{repository}/resolve/{}/{}", self.revision, file.name));
            let request = Request {
                redirects: Redirects::Follow,
                timeout: Duration::from_secs(20 + (expected_bytes / LEAST_BYTES_A_SECOND) as u64),
                // An error page may be longer than a small file.
                max_bytes: expected_bytes + (1 << 20),
                ..Request::get(url)
            };
            let wanted = format!("bytes={}-{}", range.start, range.end - 1);
            let response = match send_patiently(network, request.header("range", wanted)).await {
                Ok(response) => response,
                // The whole file is on its way, which needs more room and time.
                Err(NetworkError::TooLarge(_)) if expected_bytes < file.bytes => {
                    expected_bytes = file.bytes;
                    continue;
                }
                Err(NetworkError::TooLarge(_)) => return Err(self.wrong_file(file)),
                Err(error) => {
                    let next_step = "Check the connection and try again: the download resumes \
                                     where it stopped.";
                    let origin = base.origin().ascii_serialization();
                    let remedy = Remedy::AllowModels { mirror: (origin != HUB).then_some(origin) };
                    return Err(self.failure(&error.to_string(), next_step).with_remedy(remedy));
                }
            };
            match response.status {
                206 => return Ok(Fetched::Part(response.body)),
                200 => return Ok(Fetched::Whole(response.body)),
                404 if self.revision != LATEST_REVISION => self.revision = LATEST_REVISION,
                404 => {
                    let cause = format!("has no {} for {repository}", file.name);
                    return Err(self.failure(&cause, "Check its address, or name another mirror."));
                }
                416 => return Err(self.wrong_file(file)),
                status => {
                    let cause = format!("answered with HTTP status {status}");
                    return Err(self.failure(&cause, "Try again later, or name another mirror."));
                }
            }
        }
    }

    pub fn wrong_file(&self, file: File) -> Failure {
        let cause = format!("gave a {} with the wrong checksum, which was not kept", file.name);
        self.failure(&cause, "Try again, and name another mirror or folder if it happens twice.")
    }

    fn failure(&self, cause: &str, next_step: &str) -> Failure {
        let origin = match self.origin {
            Origin::Server { base, .. } => base.authority(),
            Origin::Folder(_) => "the model folder",
        };
        let role = self.entry.role.name();
        let message = format!("The {role} model could not be downloaded: {origin} {cause}.");
        Failure::new(FailureKind::Model, message, next_step)
    }
}

/// One hiccup should not end a download of many parts.
async fn send_patiently(network: &Network, request: Request) -> Result<Response, NetworkError> {
    for pause in PAUSES {
        let asked = match network.send(request.clone()).await {
            Ok(response) if matches!(response.status, 408 | 429 | 500..) => response.retry_after(),
            Err(
                NetworkError::Unreachable | NetworkError::Interrupted | NetworkError::TimedOut(_),
            ) => None,
            settled => return settled,
        };
        network.clock.sleep(asked.unwrap_or(pause).min(LONGEST_PAUSE)).await;
    }
    network.send(request).await
}
