//! Who we say we are. Wikimedia counts a program's requests by the contact that it gives, so the
//! contact is the user's own: one for the project would be one allowance for all its users.

use crate::host::{FailureKind, Request, Result};
use crate::sources::service::Service;

const PRODUCT: &str = concat!("Plumbline/", env!("CARGO_PKG_VERSION"));
const LONGEST_CONTACT_BYTES: usize = 200;
const KNOWN_PER_MINUTE: usize = 200;
const UNKNOWN_PER_MINUTE: usize = 10;

pub const HOW_TO_BE_KNOWN: &str = "Wikipedia allows a program 10 requests a minute, or 200 with your \
    e-mail address or web site: put it in PLUMBLINE_WIKIPEDIA_CONTACT, or in the source's contact.";

pub struct Identity {
    agent: String,
    is_browser: bool,
    pub is_known: bool,
}

impl Identity {
    pub fn new(contact: Option<&str>, service: &Service) -> Result<Self> {
        if contact.is_some_and(|contact| !is_contact(contact)) {
            return Err(service.failure(
                FailureKind::Settings,
                "was given a contact that is neither an e-mail address nor a web address",
                &format!("Give one such as desk@example.org, of up to {LONGEST_CONTACT_BYTES} plain characters."),
            ));
        }
        let agent = format!("{PRODUCT} ({})", contact.unwrap_or("a fact-checker run by its user"));
        let is_browser = service.network().http.is_browser();
        Ok(Self { agent, is_browser, is_known: is_browser || contact.is_some() })
    }

    pub fn requests_per_minute(&self) -> usize {
        if self.is_known { KNOWN_PER_MINUTE } else { UNKNOWN_PER_MINUTE }
    }

    pub fn sign(&self, request: Request) -> Request {
        let request = request.header("api-user-agent", &self.agent);
        if self.is_browser { request } else { request.header("user-agent", &self.agent) }
    }
}

fn is_contact(text: &str) -> bool {
    let is_mail =
        text.split_once('@').is_some_and(|(name, host)| !name.is_empty() && host.contains('.'));
    let is_site = text.starts_with("https://") || text.starts_with("http://");
    let is_plain = text.bytes().all(|byte| byte.is_ascii_graphic() && !b"()".contains(&byte));
    (is_mail || is_site) && is_plain && text.len() <= LONGEST_CONTACT_BYTES
}
