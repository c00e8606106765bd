//! Why a link could not be read, in words for the user.

use url::Url;

use crate::host::{Failure, FailureKind, NetworkError, Remedy};

const FIND_IT: &str = "Look for the page's new address, or an archived copy.";
const SAVE_IT: &str = "Open it in your browser, and use that tab or a saved copy instead.";

/// `cause` reads on after the link.
pub fn of(url: &Url, kind: FailureKind, cause: &str, next_step: &str) -> Failure {
    Failure::new(kind, format!("{} {cause}.", name(url)), next_step)
}

/// Without its query, which could hold a key.
pub fn name(url: &Url) -> String {
    let whole = format!("{}{}", url.origin().ascii_serialization(), url.path());
    whole.chars().take(200).collect()
}

pub fn private(url: &Url) -> Failure {
    let cause = "is a local or private address, so it was not fetched";
    of(url, FailureKind::Input, cause, "If you trust it, give that address yourself.")
}

pub fn network(url: &Url, error: &NetworkError) -> Failure {
    match error {
        NetworkError::TooLarge(limit) => {
            let cause = format!("is too large: the limit for a link is {} MB", limit >> 20);
            of(url, FailureKind::Input, &cause, "Download it, and use the file instead.")
        }
        _ => {
            of(url, FailureKind::Network, &error.to_string(), "Check the link and your connection.")
                .with_remedy(Remedy::AllowLink { url: name(url) })
        }
    }
}

pub fn redirect(url: &Url, cause: &str) -> Failure {
    of(
        url,
        FailureKind::Service,
        cause,
        "Open it in your browser, and give the address it ends at.",
    )
}

pub fn hidden_redirect(url: &Url) -> Failure {
    redirect(url, "redirects to an address that cannot be seen from here")
        .with_remedy(Remedy::AllowLink { url: name(url) })
}

pub fn status(url: &Url, status: u16) -> Failure {
    let (cause, next_step) = match status {
        401..=403 | 451 => ("is behind a paywall or a sign-in, or refuses programs", SAVE_IT),
        404 | 410 => ("is a dead link", FIND_IT),
        429 => ("is limiting the rate of requests", "Wait a while, then try again."),
        500.. => ("is busy or has a fault", "Try again in a few minutes."),
        _ => ("refused the request", SAVE_IT),
    };
    let kind = if matches!(status, 404 | 410) { FailureKind::Gone } else { FailureKind::Service };
    of(url, kind, &format!("{cause} (status {status})"), next_step)
}

pub fn missing(url: &Url) -> Failure {
    of(url, FailureKind::Gone, "is a dead link (it says that the page was not found)", FIND_IT)
}

/// By its place, since its text could hold a password.
pub fn origin(index: usize, fault: Failure) -> Failure {
    let message = format!(
        "Number {} of the local origins whose links may be read is not a plain web address.",
        index + 1
    );
    Failure { message, ..fault }
}

pub fn unsupported(url: &Url, media_type: &str) -> Failure {
    let media_type: String = media_type.chars().take(80).collect();
    let cause = format!("is of a type that cannot be read ({media_type})");
    of(
        url,
        FailureKind::Input,
        &cause,
        "Use a web page, a PDF, a Word file, a spreadsheet or plain text.",
    )
}

pub fn no_text(url: &Url) -> Failure {
    of(url, FailureKind::Input, "has no text that can be read", SAVE_IT)
}
