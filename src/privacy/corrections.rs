//! What the user can change in the map.

use serde::Deserialize;

use super::atoms::keys;
use super::name::{NameKind, tidied};
use super::pseudonym::pseudonyms;
use super::public::usual_institutions;
use super::register::{Register, Treatment};
use crate::host::{Failure, FailureKind, Result};

const LONGEST_NAME: usize = 200;
const MOST_INSTITUTIONS: usize = 5000;

/// A `name` is a pseudonym, or any form of a name.
#[derive(Clone, Debug, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(tag = "action", rename_all = "snake_case")]
pub enum NameCorrection {
    /// Hides it in all outgoing text, with or without an interview.
    Protect { name: String, kind: NameKind },
    /// A pseudonym or a fullest form frees the whole identity. Other words free only themselves.
    Keep { name: String },
    /// Gives `name` the pseudonym of `other`.
    Same { name: String, other: String },
    /// Erases it, and so releases it. A name that an interview in the library holds is found again, and gets a new pseudonym.
    Forget { name: String },
    /// The whole list of public institutions, or `null` for the one that Plumbline comes with.
    Public { institutions: Option<Vec<String>> },
}

impl Register {
    pub fn correct(&mut self, correction: &NameCorrection) -> Result<()> {
        self.corrections += 1;
        match correction {
            NameCorrection::Protect { name, kind } => self.protect(checked(name)?, *kind),
            NameCorrection::Keep { name } => self.keep(checked(name)?),
            NameCorrection::Same { name, other } => self.join(checked(name)?, checked(other)?),
            NameCorrection::Forget { name } => self.forget(checked(name)?),
            NameCorrection::Public { institutions } => self.set_public(institutions.as_deref()),
        }
    }

    fn protect(&mut self, name: &str, kind: NameKind) -> Result<()> {
        let form = tidied(name, kind);
        let at = match self.owner(name)? {
            Some(at) => at,
            None => self.identity_for(checked(&form)?, kind),
        };
        let identity = &mut self.identities[at];
        identity.treatment = Treatment::Always;
        self.verbatim.retain(|words| identity.forms.iter().all(|form| keys(form) != keys(words)));
        Ok(())
    }

    fn keep(&mut self, name: &str) -> Result<()> {
        match self.owner(name)?.filter(|&at| self.is_whole(at, name)) {
            Some(at) => self.identities[at].treatment = Treatment::Verbatim,
            None if self.verbatim.iter().any(|words| words == name) => {}
            None => self.verbatim.push(name.to_owned()),
        }
        Ok(())
    }

    fn join(&mut self, name: &str, other: &str) -> Result<()> {
        let target = self.owner(other)?.ok_or_else(|| unknown(other))?;
        let mut forms = vec![tidied(checked(name)?, self.identities[target].kind)];
        if let Some(at) = self.owner(name)? {
            if at == target {
                return Ok(());
            }
            let (is_whole, wanted) = (self.is_whole(at, name), keys(&forms[0]));
            let identity = &mut self.identities[at];
            forms =
                identity.forms.extract_if(.., |form| is_whole || keys(form) == wanted).collect();
            if identity.treatment == Treatment::Always {
                self.identities[target].treatment = Treatment::Always;
            }
        }
        for form in forms {
            self.identities[target].add_form(checked(&form)?);
        }
        self.identities.retain(|identity| !identity.forms.is_empty());
        Ok(())
    }

    fn forget(&mut self, name: &str) -> Result<()> {
        let kept = self.verbatim.len();
        self.verbatim.retain(|words| keys(words) != keys(name));
        if self.verbatim.len() < kept {
            return Ok(());
        }
        let forms = self.identities.remove(self.owner(name)?.ok_or_else(|| unknown(name))?).forms;
        // An interview that is gone cannot be read again, so its other names must stay.
        self.interviews.retain(|digest, names| {
            if names.extract_if(.., |name| forms.contains(&name.text)).count() == 0 {
                return true;
            }
            self.unsure.insert(digest.clone());
            !names.is_empty()
        });
        // No tagger would find the name again, so she must.
        self.confirmed.retain(|_, key| !self.unsure.contains(key));
        let left: Vec<_> =
            self.identities.iter().flat_map(|one| &one.forms).flat_map(|form| keys(form)).collect();
        self.everyday.retain(|word| left.contains(word));
        Ok(())
    }

    /// Only the differences are kept, so that a later version's additions reach the user.
    fn set_public(&mut self, wanted: Option<&[String]>) -> Result<()> {
        let usual: Vec<_> = usual_institutions().map(str::to_owned).collect();
        let lines = wanted.unwrap_or(&usual).iter().filter(|line| !line.trim().is_empty());
        let lines =
            lines.map(|line| checked(line).map(str::to_owned)).collect::<Result<Vec<_>>>()?;
        if lines.len() > MOST_INSTITUTIONS {
            let message = format!("The list has over {MOST_INSTITUTIONS} institutions.");
            return Err(Failure::new(
                FailureKind::Input,
                message,
                "Use * to cover several at once.",
            ));
        }
        self.public_removed = usual.iter().filter(|line| !lines.contains(line)).cloned().collect();
        self.public_added.clear();
        for line in lines {
            if !usual.contains(&line) && !self.public_added.contains(&line) {
                self.public_added.push(line);
            }
        }
        Ok(())
    }

    /// Fails for a pseudonym that nobody has.
    fn owner(&self, name: &str) -> Result<Option<usize>> {
        let mut identities = self.identities.iter();
        if pseudonyms(name, &['_']).first().is_some_and(|(span, _)| span.len() == name.len()) {
            return identities
                .position(|one| one.pseudonym == name)
                .map(Some)
                .ok_or_else(|| unknown(name));
        }
        Ok(identities.position(|one| {
            let wanted = keys(&tidied(name, one.kind));
            one.forms.iter().any(|form| keys(form) == wanted)
        }))
    }

    fn is_whole(&self, at: usize, name: &str) -> bool {
        let identity = &self.identities[at];
        identity.pseudonym == name || keys(&identity.forms[0]) == keys(&tidied(name, identity.kind))
    }
}

fn checked(name: &str) -> Result<&str> {
    let refuse = |message: String| Err(Failure::new(FailureKind::Input, message, "Give one name."));
    if name.chars().count() > LONGEST_NAME {
        return refuse(format!("The name has over {LONGEST_NAME} characters."));
    }
    if !name.contains(char::is_alphanumeric) {
        return refuse("The name has no letters, other than a title.".to_owned());
    }
    Ok(name.trim())
}

fn unknown(name: &str) -> Failure {
    let message = format!("The map of pseudonyms has no “{name}”.");
    Failure::new(FailureKind::Input, message, "List the names to see how it is written.")
}
