//! Tells the public web from the user's own machine and network.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

use url::{Host, Url};

/// Endings that are reserved for private networks, or that routers and offices hand out.
const LOCAL_ENDINGS: [&str; 12] = [
    "localhost",
    "localdomain",
    "localdomain6",
    "local",
    "internal",
    "intranet",
    "private",
    "corp",
    "home",
    "lan",
    "arpa",
    "fritz.box",
];

/// Each block's first address and prefix length, from IANA's register of special addresses.
const PRIVATE_V4: [([u8; 4], u32); 13] = [
    ([0, 0, 0, 0], 8),
    ([10, 0, 0, 0], 8),
    ([100, 64, 0, 0], 10),
    ([127, 0, 0, 0], 8),
    ([169, 254, 0, 0], 16),
    ([172, 16, 0, 0], 12),
    ([192, 0, 0, 0], 24),
    ([192, 0, 2, 0], 24),
    ([192, 168, 0, 0], 16),
    ([198, 18, 0, 0], 15),
    ([198, 51, 100, 0], 24),
    ([203, 0, 113, 0], 24),
    ([224, 0, 0, 0], 3),
];

/// Goes by the host as it is written. `Url` has already read every spelling of an address.
pub fn looks_private(url: &Url) -> bool {
    match url.host() {
        Some(Host::Domain(name)) => is_local_name(name.trim_end_matches('.')),
        Some(Host::Ipv4(address)) => is_private_v4(address),
        Some(Host::Ipv6(address)) => is_private_v6(address),
        None => true,
    }
}

pub fn is_private(address: IpAddr) -> bool {
    match address {
        IpAddr::V4(address) => is_private_v4(address),
        IpAddr::V6(address) => is_private_v6(address),
    }
}

fn is_local_name(name: &str) -> bool {
    let ends_in = |ending: &&str| {
        name.strip_suffix(ending).is_some_and(|rest| rest.is_empty() || rest.ends_with('.'))
    };
    // No top-level domain is a number, so a name that ends in one is an address in disguise.
    let last_label = name.rsplit_once('.').map(|(_, last)| last);
    last_label.is_none_or(|last| last.starts_with(|first: char| first.is_ascii_digit()))
        || LOCAL_ENDINGS.iter().any(ends_in)
}

fn is_private_v4(address: Ipv4Addr) -> bool {
    PRIVATE_V4.iter().any(|&(first, prefix)| {
        (address.to_bits() ^ u32::from_be_bytes(first)).leading_zeros() >= prefix
    })
}

fn is_private_v6(address: Ipv6Addr) -> bool {
    match address.segments() {
        // Mapped, NAT64 and 6to4 addresses lead to the IPv4 address inside them.
        [0, 0, 0, 0, 0, 0xffff, high, low]
        | [0x64, 0xff9b, 0, 0, 0, 0, high, low]
        | [0x2002, high, low, ..] => {
            is_private_v4(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)))
        }
        // Tunnels such as Teredo, and the blocks for documentation.
        [0x2001, 0..0x200 | 0xdb8, ..] | [0x3fff, ..] => true,
        [first, ..] => !(0x2000..0x4000).contains(&first),
    }
}
