//! The map of names to pseudonyms, as it is stored.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::atoms::keys;
use super::name::{Name, NameKind, belongs, full_words};
use super::pseudonym::pseudonym;
use super::public::{PublicList, usual_institutions};
use crate::host::Remedy;
use crate::host::{Failure, FailureKind, Result};

pub const REGISTER_KEY: &str = "pseudonyms.json";
const FORMAT: u32 = 2;

// A new field must have a default, and none may be renamed.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Register {
    format: u32,
    /// How many corrections the user has made.
    pub corrections: u64,
    pub identities: Vec<Identity>,
    /// How many pseudonyms people and organisations have been given. None is given twice.
    issued: [usize; 2],
    /// The keys of the names' words that also mean something else.
    pub everyday: BTreeSet<String>,
    /// What the user wants left as it is, other than whole identities.
    pub verbatim: Vec<String>,
    pub public_added: Vec<String>,
    pub public_removed: Vec<String>,
    /// The names in each interview, by its digest. They outlive its text.
    pub interviews: BTreeMap<String, Vec<Name>>,
    /// The interviews that the tagger must read when it next has them: their names are guessed, or
    /// some were erased.
    #[serde(default)]
    pub unsure: BTreeSet<String>,
    /// Each text that is marked as an interview, by its content, with the digests of its versions.
    #[serde(default)]
    pub marks: BTreeMap<String, BTreeSet<String>>,
    /// Each interview in another language whose names the user has confirmed, by its content, with
    /// the key of those names in `interviews`.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub confirmed: BTreeMap<String, String>,
    /// Those that she has not. Their names are a guess.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub unconfirmed: BTreeMap<String, UnconfirmedInterview>,
}

/// One person or organisation.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct Identity {
    pub pseudonym: String,
    pub kind: NameKind,
    /// The fullest comes first.
    pub forms: Vec<String>,
    pub treatment: Treatment,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
#[serde(rename_all = "snake_case")]
pub enum Treatment {
    /// Protected once an interview has named it, or while everything is anonymised.
    Found,
    /// Protected at the user's word.
    Always,
    Verbatim,
}

impl Identity {
    pub fn add_form(&mut self, form: &str) {
        if !self.forms.iter().any(|other| other == form) {
            self.forms.push(form.to_owned());
            let fullness =
                |form: &String| (full_words(form).len(), form.contains(char::is_lowercase));
            self.forms.sort_by_key(|form| Reverse(fullness(form)));
        }
    }

    fn takes(&self, name: &str, kind: NameKind) -> bool {
        // To leave "Okafor" verbatim says nothing of a Tom Okafor who turns up later.
        let adds_nothing = || {
            let known: Vec<_> = self.forms.iter().flat_map(|form| keys(form)).collect();
            full_words(name).iter().all(|word| known.contains(word))
        };
        self.kind == kind
            && belongs(name, &self.forms, kind)
            && (self.treatment != Treatment::Verbatim || adds_nothing())
    }
}

impl Register {
    pub fn decode(bytes: Option<&[u8]>) -> Result<Self> {
        #[derive(Deserialize)]
        struct Version {
            format: u32,
        }
        let Some(bytes) = bytes else { return Ok(Self { format: FORMAT, ..Self::default() }) };
        let refuse = |fault: &str, next_step| {
            let message =
                format!("The map of pseudonyms, {REGISTER_KEY}, {fault}, so nothing was sent.");
            Failure::new(FailureKind::Storage, message, next_step)
        };
        let damaged =
            || refuse("is damaged", "Restore it from a backup, or remove it to start a new map.");
        let Version { format } = serde_json::from_slice(bytes).map_err(|_| damaged())?;
        if format > FORMAT {
            return Err(refuse(
                "has a newer format",
                "Update Plumbline. The map has not been changed.",
            ));
        }
        let register = serde_json::from_slice::<Self>(bytes).ok();
        register
            .filter(|all| all.identities.iter().all(|one| !one.forms.is_empty()))
            .map(Self::upgraded)
            .ok_or_else(damaged)
    }

    /// Format 1 had wider patterns of institutions. To have removed one is to remove all that it covered.
    fn upgraded(mut self) -> Self {
        if self.format < FORMAT {
            let removed = PublicList::new(&self.public_removed);
            let covered = usual_institutions().filter(|it| it.contains('*') && removed.covers(it));
            self.public_removed.extend(covered.map(str::to_owned));
        }
        Self { format: FORMAT, ..self }
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        serde_json::to_vec(self).map_err(Failure::internal)
    }

    pub fn public_institutions(&self) -> Vec<String> {
        let usual = usual_institutions().map(str::to_owned);
        let kept = usual.filter(|line| !self.public_removed.contains(line));
        kept.chain(self.public_added.iter().cloned()).collect()
    }

    /// Gives each of the names an identity, unless it is a public institution's.
    pub fn learn(&mut self, names: &[Name]) {
        let public = PublicList::new(&self.public_institutions());
        let known: BTreeSet<_> = self.identities.iter().flat_map(|one| one.forms.clone()).collect();
        let mut names: Vec<_> =
            names.iter().filter(|name| !public.has(&name.text, name.kind)).collect();
        // Full names first, so that a surname finds its owner.
        names.sort_by_key(|name| full_words(&name.text).len() < 2);
        for name in names {
            self.everyday.extend(name.everyday.iter().cloned());
            if !known.contains(&name.text) {
                self.identity_for(&name.text, name.kind);
            }
        }
    }

    /// The place of the identity that has this form from now on.
    pub fn identity_for(&mut self, name: &str, kind: NameKind) -> usize {
        // The tagger may take a lone surname for a firm, and the other way round.
        let is_its = |one: &Identity| one.takes(name, kind);
        let is_lone = keys(name).len() == 1;
        let is_anyones = |one: &Identity| {
            is_lone && one.treatment != Treatment::Verbatim && one.takes(name, one.kind)
        };
        let found = self.identities.iter().position(is_its);
        let at =
            found.or_else(|| self.identities.iter().position(is_anyones)).unwrap_or_else(|| {
                let issued = &mut self.issued[kind as usize];
                let pseudonym = pseudonym(kind, *issued);
                *issued += 1;
                let identity =
                    Identity { pseudonym, kind, forms: Vec::new(), treatment: Treatment::Found };
                self.identities.push(identity);
                self.identities.len() - 1
            });
        self.identities[at].add_form(name);
        at
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(test, derive(ts_rs::TS))]
pub struct UnconfirmedInterview {
    /// Stands for its words, so a changed text has another.
    pub id: String,
    pub title: String,
    /// Its name, in English.
    pub language: String,
}

impl UnconfirmedInterview {
    pub(super) fn refusal(&self) -> Failure {
        let Self { id, title, language } = self;
        Failure::new(
            FailureKind::Settings,
            format!(
                "Nothing was sent: the interview “{title}” has text in {language}, and the name tagger reads only English."
            ),
            "Look through its names and confirm them, then try again.",
        )
        .with_remedy(Remedy::ConfirmNames { id: id.clone() })
    }
}
