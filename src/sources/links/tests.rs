use futures::executor::block_on;
use futures::future::join;

use super::*;
use crate::host::Remedy;
use crate::host::fakes::{InstantClock, reply};

const PUBLIC: &str = "93.184.215.14";

/// No request leaves it. `?to=` redirects, `?status=` and `?type=` shape the reply, and the name
/// `inside.example.org` resolves to a private address.
#[derive(Default)]
pub struct FakeWeb {
    pub requests: RefCell<Vec<(String, Vec<IpAddr>)>>,
}

#[async_trait(?Send)]
impl LinkHost for FakeWeb {
    async fn resolve(&self, name: &str) -> Result<Vec<IpAddr>, NetworkError> {
        match name {
            "inside.example.org" => Ok(vec![PUBLIC.parse().unwrap(), "10.1.2.3".parse().unwrap()]),
            "gone.example.org" => Err(NetworkError::Unreachable),
            _ => Ok(vec![PUBLIC.parse().unwrap()]),
        }
    }

    async fn get(&self, url: &Url, to: &[IpAddr], max: usize) -> Result<Response, NetworkError> {
        self.requests.borrow_mut().push((url.to_string(), to.to_vec()));
        let with = |status, name: &str, value: &str| Response {
            headers: vec![(name.to_owned(), value.to_owned())],
            ..reply(status, "Fares rose.")
        };
        Ok(match url.query().and_then(|query| query.split_once('=')) {
            Some(("to", target)) => with(302, "Location", target),
            Some(("status", status)) => reply(status.parse().unwrap(), ""),
            Some(("type", media_type)) => with(200, "Content-Type", media_type),
            Some(("size", _)) => return Err(NetworkError::TooLarge(max)),
            _ => reply(200, "Fares rose."),
        })
    }

    async fn read(&self, _: &str, _: &Url, response: &Response) -> Result<FileContents> {
        let document = Document { text: response.text().into(), ..Document::default() };
        Ok(FileContents { documents: vec![document], problems: Vec::new() })
    }
}

pub fn reader(allowed: &[&str]) -> (LinkReader, Rc<FakeWeb>) {
    let web = Rc::new(FakeWeb::default());
    let allowed: Vec<_> = allowed.iter().map(ToString::to_string).collect();
    (LinkReader::new(web.clone(), Rc::new(InstantClock::default()), &allowed).unwrap(), web)
}

fn refusal(reader: &LinkReader, url: &str, named_by_user: bool) -> String {
    block_on(reader.read(url, named_by_user)).expect_err(url).message
}

#[test]
fn no_spelling_of_a_private_host_is_requested_directly_or_after_a_redirect() {
    let hosts = "127.0.0.1 127.1 2130706433 0x7f000001 0177.0.0.1 0x7f.1 127.0.0.1. 127.0.0.1.. 0 \
        %31%32%37.0.0.1 １２７。０。０。１ 10.0.0.8 172.16.0.1 172.31.255.255 192.168.1.1 169.254.1.1 \
        100.64.0.1 224.0.0.1 255.255.255.255 [::] [::1] [0:0:0:0:0:0:0:1] [::ffff:127.0.0.1] \
        [::ffff:a00:1] [::127.0.0.1] [64:ff9b::10.0.0.1] [2002:c0a8:101::] [2001::1] [fe80::1] \
        [fd00::1] [ff02::1] localhost LOCALHOST. a.localhost printer printer.local wiki.internal \
        router.home.arpa nas.lan inside.example.org";
    for host in hosts.split_whitespace() {
        let (reader, web) = reader(&[]);
        let link = format!("http://{host}/");
        assert!(refusal(&reader, &link, false).contains("local or private"), "{host}");
        let redirect = format!("https://example.org/?to={link}");
        assert!(refusal(&reader, &redirect, true).contains("local or private"), "{host}");
        assert_eq!(web.requests.borrow().len(), 1, "{host}");
    }
}

#[test]
fn public_neighbours_of_private_hosts_are_read() {
    let hosts = "172.15.255.255 172.32.0.1 100.128.0.1 11.0.0.1 [2606:4700::1] [::ffff:8.8.8.8] \
        localhost.example.org milan.it example.catalan 10.example.org";
    for host in hosts.split_whitespace() {
        assert!(block_on(reader(&[]).0.read(&format!("http://{host}/"), false)).is_ok(), "{host}");
    }
}

#[test]
fn naming_or_allowing_an_origin_opens_that_origin_alone() {
    for (allowed, named) in [(&["http://127.0.0.1:8000"][..], false), (&[], true)] {
        let (reader, web) = reader(allowed);
        let document = block_on(reader.read("http://127.0.0.1:8000/a?to=/b", named)).unwrap();
        assert_eq!(document.url.as_deref(), Some("http://127.0.0.1:8000/b"));
        let onward = "http://127.0.0.1:8000/?to=http://127.0.0.1:8001/";
        assert!(refusal(&reader, onward, named).contains("redirects, and http://127.0.0.1:8001/"));
        assert_eq!(web.requests.borrow().len(), 3);
    }
}

#[test]
fn a_page_cannot_reach_what_the_user_named_in_the_same_job() {
    let (reader, _) = reader(&[]);
    assert!(refusal(&reader, "http://wiki.lan/", false).contains("private"));
    assert!(block_on(reader.read("http://wiki.lan/", true)).is_ok());
    assert!(refusal(&reader, "http://wiki.lan/", false).contains("private"));
}

#[test]
fn a_link_is_fetched_once_from_the_address_that_was_checked() {
    let (reader, web) = reader(&[]);
    let read = |url| reader.read(url, false);
    let (a, b) = block_on(join(read("https://example.org/a#one"), read("https://example.org/a")));
    assert_eq!(a.unwrap(), b.unwrap());
    let only = ("https://example.org/a".to_owned(), vec![PUBLIC.parse().unwrap()]);
    assert_eq!(*web.requests.borrow(), [only]);
}

#[test]
fn each_fault_is_named() {
    let (reader, _) = reader(&[]);
    for (url, cause) in [
        ("file:///notes.txt", "not a plain web address"),
        ("https://me:secret@example.org/", "not a plain web address"),
        ("https://gone.example.org/", "could not be reached"),
        ("https://example.org/?status=404", "dead link"),
        ("https://example.org/?status=401", "paywall"),
        ("https://example.org/?status=403", "paywall"),
        ("https://example.org/?status=503", "busy"),
        ("https://example.org/?status=200", "no text"),
        ("https://example.org/?status=0", "cannot be seen"),
        ("https://example.org/?to=file:///notes.txt", "not a plain web address"),
        ("https://example.org/?to=", "after 10 redirects"),
        ("https://example.org/?type=Video/MP4;secret", "(video/mp4)"),
        ("https://example.org/?size=secret", "64 MB"),
    ] {
        let message = refusal(&reader, url, false);
        assert!(message.contains(cause) && !message.contains("secret"), "{url}: {message}");
    }
}

#[test]
fn a_link_that_a_browser_may_have_withheld_is_named_without_its_query() {
    let remedy = |url| block_on(reader(&[]).0.read(url, false)).unwrap_err().remedy;
    let allow = |url: &str| Some(Remedy::AllowLink { url: url.to_owned() });
    let redirect = "https://example.org/?to=https://gone.example.org/a?key=1";
    assert_eq!(remedy(redirect), allow("https://gone.example.org/a"));
    assert_eq!(remedy("https://example.org/b?status=0"), allow("https://example.org/b"));
    assert_eq!(remedy("https://example.org/b?status=404"), None);
}
