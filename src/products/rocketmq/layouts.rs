//! The patterns of RocketMQ's own logging files.

use super::messages::{
    CLIENT, CONSUMER_STATISTICS, CONSUMERS, CONTROLLER, GROUPS, IDENTITY, LIFE_CYCLE, LISTING_HEADINGS, LISTINGS,
    NAME_SERVER, PROXY, REJECTED, REJECTING, STATISTICS, STORE, STORE_PERIODIC, WATERMARK,
};
use crate::model::{System, Writer};
use crate::phrase::phrase;
use crate::products::jvm::ERRORS;
use crate::read::{Head, Layout, NoticesOf, Search, Table, after_level, before_logger, find};
use crate::time::{Clock, Offset, SECOND, Stamp};

/// The time zone that RocketMQ's logback files set for server logs, and for 4.2 and 5.1+ client logs.
const BEIJING: Option<Offset> = Some(Offset(8 * 60));
/// Server logs that never bear on a diagnosis, and can be half of all the bytes.
const IGNORABLE_NAMES: [&str; 4] = ["_traffic.log", "_metric", "coldctr.log", "commercial.log"];
/// Share of lines that must be in a server's format. The rest of a server's log comes from libraries.
const MOST_LINES: f64 = 0.5;
/// Share of lines that must be in a client's format. It is low because a 4.x client's log opens with netty's lines.
const SOME_LINES: f64 = 0.1;

static SERVER_TABLES: [&Table; 10] =
    [&STORE, &STORE_PERIODIC, &LIFE_CYCLE, &NAME_SERVER, &CONTROLLER, &PROXY, &IDENTITY, &REJECTING, &GROUPS, &ERRORS];
const SERVERS: [Writer; 4] = [Writer::RocketBroker, Writer::NameServer, Writer::RocketController, Writer::RocketProxy];
static CLIENT_TABLES: [&Table; 4] = [&CLIENT, &REJECTED, &CONSUMERS, &CONSUMER_STATISTICS];

pub static LAYOUTS: [&Layout; 7] = [&IGNORABLE, &WATERMARKS, &STATS, &SERVER, &CLIENT_4, &CLIENT_5, &LISTING];

static LISTING: Layout = Layout {
    fits: |head| LISTING_HEADINGS.iter().any(|heading| head.opens_with(heading)),
    search: |_| Search::Only(vec![&LISTINGS]),
    boundary: Some(|_, line| LISTING_HEADINGS.iter().any(|heading| find(line, heading).is_some())),
    ..Layout::LISTING
};

static IGNORABLE: Layout = Layout {
    // The proxy's watermarks have a pattern of their own.
    fits: |head| {
        let is_so_named = IGNORABLE_NAMES.iter().any(|name| head.file_name.contains(name));
        (is_so_named && is_a_servers(head)) || head.file_name.contains("proxy_watermark.log")
    },
    search: |_| Search::Only(Vec::new()),
    notices: NoticesOf::Nobody,
    skipped: Some(|| phrase!("bears-on-nothing")),
    ..Layout::PLAIN
};

static WATERMARKS: Layout = Layout {
    fits: |head| head.has_only(is_watermark_line),
    search: |hints| Search::unless_short(hints, &[&WATERMARK]),
    own_name: Some("watermark"),
    notices: NoticesOf::Nobody,
    zone: BEIJING,
    ..Layout::PLAIN
};

static STATS: Layout = Layout {
    fits: |head| head.has_only(is_statistics_line),
    search: |hints| Search::unless_short(hints, &[&STATISTICS]),
    own_name: Some("stats"),
    notices: NoticesOf::Nobody,
    zone: BEIJING,
    // A slave counts no puts, so its stats.log has only other families.
    may_be_quiet: true,
    ..Layout::PLAIN
};

/// `2024-03-12 14:05:09 INFO thread - text`. The 4.2 client and the proxy write this too.
static SERVER: Layout = Layout {
    fits: is_a_servers,
    search: |hints| {
        // An application may use the same pattern, and say nothing of RocketMQ until its first error.
        let may_be_a_clients = hints.has_client || !hints.is_named_for_a_server;
        let of_a_client = if may_be_a_clients { CLIENT_TABLES.as_slice() } else { &[] };
        // Standard output, or a pod's part of an export, has the lines of all the broker's logs.
        Search::unless_short(hints, &[&SERVER_TABLES[..], &[&WATERMARK, &STATISTICS], of_a_client].concat())
    },
    notices: NoticesOf::Product(System::RocketMq),
    writer: |hints| {
        let is_a_brokers = hints.system == Some(System::RocketMq) && !hints.has_client;
        hints.named_for.or(is_a_brokers.then_some(Writer::RocketBroker))
    },
    adopters: |hints, _| if hints.has_client { &[] } else { &SERVERS },
    zone: BEIJING,
    ..Layout::PLAIN
};

const ANY_CLIENT: Layout = Layout {
    search: |hints| Search::unless_short(hints, &CLIENT_TABLES),
    notices: NoticesOf::Product(System::RocketMq),
    writer: |_| Some(Writer::RocketClient),
    ..Layout::PLAIN
};

/// 4.3 to 5.0, in the JVM's zone.
static CLIENT_4: Layout = Layout {
    fits: |head| head.has_over(SOME_LINES, is_client_4_line),
    correction: Some(without_repeated_seconds),
    ..ANY_CLIENT
};

static CLIENT_5: Layout =
    Layout { fits: |head| head.has_over(SOME_LINES, is_client_5_line), zone: BEIJING, ..ANY_CLIENT };

/// The servers share one layout, and their side logs hold few known lines.
pub fn server_named_in(head: &Head<'_>) -> Option<Writer> {
    let names =
        [("namesrv", Writer::NameServer), ("controller", Writer::RocketController), ("proxy", Writer::RocketProxy)];
    let is_so_named =
        |stem: &str| [".", "_default."].iter().any(|end| head.file_name.contains(&format!("{stem}{end}")));
    names.into_iter().find(|(stem, _)| is_so_named(stem) && is_a_servers(head)).map(|(_, writer)| writer)
}

pub fn is_named_for_a_server(file_name: &str) -> bool {
    const STEMS: &str = "broker store storeerror remoting namesrv controller proxy transaction pop lock filter \
                         protection dledger default";
    let stem = file_name.split(".log").next().and_then(|name| name.rsplit('_').next());
    STEMS.split(' ').any(|known| Some(known) == stem)
}

fn is_a_servers(head: &Head<'_>) -> bool {
    head.has_over(MOST_LINES, |stamp, rest| {
        is_watermark_line(stamp, rest) || is_statistics_line(stamp, rest) || is_server_line(stamp, rest)
    })
}

fn message_after_level(rest: &str) -> Option<&str> {
    after_level(rest.strip_prefix(' ')?)
}

fn is_watermark_line(stamp: Stamp, rest: &str) -> bool {
    stamp.whole_seconds && rest.starts_with(" - [WATERMARK]")
}

fn is_statistics_line(stamp: Stamp, rest: &str) -> bool {
    stamp.whole_seconds
        && message_after_level(rest).is_some_and(|text| text.starts_with(" - [") && text.contains("] Stats "))
}

/// The stock pattern names no logger, and puts no brackets around the thread.
fn is_server_line(stamp: Stamp, rest: &str) -> bool {
    let fits = |text: &str| {
        let Some((thread, _)) = text.trim_start().split_once(" - ") else { return false };
        let is_a_class = thread.matches('.').count() >= 2 && !thread.contains(|c: char| c.is_ascii_digit() || c == ' ');
        !thread.starts_with('[') && !is_a_class && before_logger(text).is_none()
    };
    stamp.whole_seconds && stamp.clock == Clock::Wall && message_after_level(rest).is_some_and(fits)
}

fn is_client_4_line(stamp: Stamp, rest: &str) -> bool {
    stamp.clock == Clock::Wall && message_after_level(rest).is_some_and(|text| text.starts_with(" Rocketmq"))
}

fn is_client_5_line(stamp: Stamp, rest: &str) -> bool {
    let fits = |text: &str| text.contains("] [") && (text.contains("[o.a.r.") || text.contains("[Rocketmq"));
    stamp.clock == Clock::Wall && message_after_level(rest).is_some_and(fits)
}

/// Clients before 4.9 print the seconds again where the milliseconds belong.
fn without_repeated_seconds(stamp: Stamp) -> Stamp {
    let millis = stamp.at.0 % SECOND;
    if millis == stamp.at.0 / SECOND % 60 { Stamp { whole_seconds: true, ..stamp.later_by(-millis) } } else { stamp }
}
