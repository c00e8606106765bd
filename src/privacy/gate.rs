use std::cell::RefCell;
use std::collections::BTreeSet;
use std::rc::Rc;

use futures::lock::Mutex;

use super::finding::{find, parts};
use super::foreign::refuse_caseless;
use super::guessing::names_by_capitals;
use super::interview::Interview;
use super::interview::digest;
use super::json::{change_strings, parsed, readable, strings};
use super::matcher::Matcher;
use super::memory::Memory;
use super::name::{Name, add_new};
use super::name_store::NameStore;
use super::register::{Register, Treatment};
use crate::host::{Failure, FailureKind, Result};
use crate::models::Models;

/// Text that may be sent away. Remote sources and LLMs accept nothing else, and only [`Gate`] makes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Outbound(String);

impl Outbound {
    pub fn as_str(&self) -> &str {
        &self.0
    }
}

#[derive(Clone, Copy, Default)]
pub struct Policy {
    /// The tagger reads every outgoing text, and not only interviews.
    pub tags_everything: bool,
    /// Nothing is stored.
    pub is_private: bool,
}

/// Prepares one job's text for a remote service, and maps the service's replies back.
///
/// The default one changes nothing, and is for Plumbline's own words.
#[derive(Default)]
pub struct Gate {
    guard: Option<Guard>,
    matcher: RefCell<Rc<Matcher>>,
    memory: RefCell<Memory>,
}

struct Guard {
    name_store: Rc<NameStore>,
    models: Rc<dyn Models>,
    policy: Policy,
    /// Interviews that came with the job.
    given: RefCell<Vec<Rc<Interview>>>,
    /// Locked by one job's calls only: an urgent job must never wait for one that waits for it.
    learnt: Mutex<Learnt>,
}

#[derive(Default)]
struct Learnt {
    /// The digests of the texts that the tagger has read, and the names in them.
    read: BTreeSet<String>,
    names: Vec<Name>,
    /// A private job's own copy.
    register: Option<Register>,
}

impl Gate {
    pub fn new(name_store: Rc<NameStore>, models: Rc<dyn Models>, policy: Policy) -> Self {
        let guard = Guard {
            name_store,
            models,
            policy,
            given: RefCell::default(),
            learnt: Mutex::default(),
        };
        Self { guard: Some(guard), ..Self::default() }
    }

    /// Fails, so that nothing is sent, if the names cannot be known.
    pub async fn outbound(&self, text: &str) -> Result<Outbound> {
        let json = parsed(text);
        let matcher = self.matcher(&json.as_ref().map_or(vec![text], strings), &|_, _| ()).await?;
        Ok(Outbound(if matcher.is_on() { self.masked(&matcher, text) } else { text.to_owned() }))
    }

    /// Call this on a reply's words before any of them is anchored in a source.
    pub fn inbound(&self, text: &str) -> String {
        self.memory.borrow().restore(&self.matcher.borrow(), None, text)
    }

    /// Like [`inbound`](Self::inbound), for words that are known to be about `source`.
    pub fn inbound_from(&self, source: &str, text: &str) -> String {
        self.memory.borrow().restore(&self.matcher.borrow(), Some(source), text)
    }

    /// Words that stand both here and in a claim are given back with this text's forms of names.
    pub fn expect_quotes_from(&self, source: &str) {
        self.memory.borrow_mut().add_source(source);
    }

    /// Protects the names of an interview that the library does not hold.
    pub fn protect(&self, interview: impl Into<Rc<Interview>>) {
        let Some(guard) = &self.guard else { return };
        let (interview, mut given) = (interview.into(), guard.given.borrow_mut());
        if given.iter().all(|other| other.digest != interview.digest) {
            given.push(interview);
        }
    }

    /// The interviews that came with the job.
    pub fn given(&self) -> Vec<Rc<Interview>> {
        self.guard.as_ref().map_or(Vec::new(), |guard| guard.given.borrow().clone())
    }

    /// Has the tagger read a text, whose names are then hidden in this job alone.
    pub async fn hide_names_in(&self, text: &str) -> Result<()> {
        let Some(guard) = &self.guard else { return Ok(()) };
        guard.tag(&mut *guard.learnt.lock().await, text).await
    }

    /// An address with a pseudonym would lead nowhere, so one that spells a name is refused.
    pub async fn admit_link(&self, url: &str) -> Result<()> {
        if !self.matcher(&[url], &|_, _| ()).await?.is_telling(url) {
            return Ok(());
        }
        Err(Failure::new(
            FailureKind::Settings,
            format!("The link {url} was not fetched, since it spells a protected name."),
            "Save the page and add it to the library, or leave that name verbatim.",
        ))
    }

    /// What replaces the names in these texts. `progress` counts the parts of unread interviews.
    pub async fn matcher(
        &self,
        texts: &[&str],
        progress: &dyn Fn(usize, usize),
    ) -> Result<Rc<Matcher>> {
        if let Some(guard) = &self.guard {
            let matcher = guard.matcher(texts, progress).await?;
            self.matcher.replace(Rc::new(matcher));
        }
        Ok(self.matcher.borrow().clone())
    }

    fn masked(&self, matcher: &Matcher, text: &str) -> String {
        let Some(mut json) = parsed(text) else {
            return self.memory.borrow_mut().mask(matcher, &readable(matcher, text));
        };
        let before = json.clone();
        change_strings(&mut json, &mut |text| self.masked(matcher, text));
        if json == before { text.to_owned() } else { json.to_string() }
    }
}

impl Guard {
    async fn matcher(&self, texts: &[&str], progress: &dyn Fn(usize, usize)) -> Result<Matcher> {
        let learnt = &mut *self.learnt.lock().await;
        let mut interviews = self.name_store.in_library().await?;
        let given = self.given.borrow().clone();
        interviews.extend(given.iter().cloned());
        let recall = |register: &mut Register| {
            if self.policy.is_private {
                self.name_store.recall_private(register, &given);
            }
        };
        let register = self.update(learnt, &recall).await?;
        if let Some(unconfirmed) = interviews.iter().find_map(|one| register.awaits(one)) {
            for interview in &given {
                self.name_store.hand_in(interview, self.policy.is_private).await?;
            }
            return Err(unconfirmed.refusal());
        }
        let has_insisted = register.identities.iter().any(|one| one.treatment == Treatment::Always);
        let has_interviews = !interviews.is_empty() || !register.interviews.is_empty();
        if !(has_interviews
            || has_insisted
            || self.policy.tags_everything
            || !learnt.read.is_empty())
        {
            return Ok(Matcher::default());
        }
        let keep = async |one: &Interview, names: &[Name]| {
            self.update(learnt, &|register| register.note_reading(one, names)).await.map(drop)
        };
        self.name_store.read_new(&*self.models, &interviews, &register, progress, keep).await?;
        for text in texts.iter().filter(|_| self.policy.tags_everything) {
            refuse_caseless(text)?;
            self.tag(learnt, text).await?;
        }
        let tagged = learnt.names.clone();
        let all = |register: &Register| [register.interview_names(&[]), tagged.clone()].concat();
        let register = self.update(learnt, &|register| register.learn(&all(register))).await?;
        // A correction may have erased an interview's names meanwhile.
        if !interviews.iter().all(|one| register.has_read(one) && register.awaits(one).is_none()) {
            let message = "The protected names were changed just now, so nothing was sent.";
            return Err(Failure::new(FailureKind::Storage, message, "Try again."));
        }
        Ok(Matcher::new(&register, &all(&register), self.policy.tags_everything))
    }

    async fn tag(&self, learnt: &mut Learnt, text: &str) -> Result<()> {
        for part in parts(text) {
            let key = digest(&part.text);
            if !learnt.read.contains(&key) {
                add_new(&mut learnt.names, find(&*self.models, &part).await?);
                add_new(&mut learnt.names, names_by_capitals(&part.text));
                learnt.read.insert(key);
            }
        }
        Ok(())
    }

    async fn update(
        &self,
        learnt: &mut Learnt,
        change: &dyn Fn(&mut Register),
    ) -> Result<Register> {
        if !self.policy.is_private {
            let change = |register: &mut Register| {
                change(register);
                Ok(())
            };
            return self.name_store.update(&change).await;
        }
        let mut register = match learnt.register.take() {
            Some(register) => register,
            None => self.name_store.read().await?,
        };
        change(&mut register);
        Ok(learnt.register.insert(register).clone())
    }
}
