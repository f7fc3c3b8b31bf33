//! What later stages ask, put to whichever product knows.

use super::jvm::Jvm;
use super::names::Names;
use super::observations::Observations;
use super::product::Product;
use super::registry::{PRODUCTS, deployments};
use crate::cluster::{Cluster, Process, Program, program_of};
use crate::model::{
    Aspect, Happening, HostLine, Kind, LineRef, Minute, NameKind, Note, ParsedEvent, Pause, Role, Scope, Traffic,
    host_of, is_address,
};
use crate::phrase::{Arg, Phrase, phrase};
use crate::read::LogKind;
use crate::text::Quote;
use crate::time::{HOUR, Instant, Span};

/// What a process logged in `span`, but for its collector's lines and its traffic.
pub fn notes(process: &Process, span: Span) -> impl DoubleEndedIterator<Item = (Note<'_>, LineRef<'_>)> + Clone {
    process.events.others().within(span).filter_map(|event| {
        let note = PRODUCTS.iter().find_map(|product| product.note(event))?;
        Some((note, LineRef::of(event)))
    })
}

/// What a process's host recorded that ends in `span`. What has no date lies before any that has.
pub fn host_lines<'a>(
    cluster: &'a Cluster,
    process: &Process,
    span: Span,
) -> impl Iterator<Item = HostLine<'a>> + Clone + use<'a> {
    let all = cluster.host_records.get(&process.host).map_or(&[][..], Vec::as_slice);
    let from = all.partition_point(|event| event.end() < span.start);
    all[from..].iter().take_while(move |event| event.end() <= span.end).filter_map(|event| {
        let line = LineRef::of(event);
        let is_surely_timed = cluster.file_of(line).clock.as_ref().is_none_or(|clock| clock.source.is_known());
        Some(HostLine { fact: event.host_record()?.fact, line, is_surely_timed })
    })
}

pub fn collector_notes(process: &Process, span: Span) -> impl Iterator<Item = (Note<'_>, LineRef<'_>)> + Clone {
    process.events.pauses().within(span).filter_map(|event| Some((Jvm.note(event)?, LineRef::of(event))))
}

/// Every collection that ended in `span`, however short.
pub fn collections(process: &Process, span: Span) -> impl Iterator<Item = (&Pause, LineRef<'_>)> + Clone {
    collector_notes(process, span).filter_map(|(note, line)| match note {
        Note::Collection(pause) => Some((pause, line)),
        _ => None,
    })
}

/// The totals of each minute that ends in `span`.
pub fn minutes(process: &Process, span: Span) -> impl Iterator<Item = Minute> + Clone {
    let may_hold_some = traffic(process, Span { end: span.end + HOUR, ..span });
    may_hold_some
        .flat_map(|(traffic, line)| traffic.minutes(line.end()))
        .filter(move |minute| span.contains(minute.end))
}

/// The minutes that end in `span`, with their topics and groups. Of a steady hour there is only the last.
pub fn traffic(process: &Process, span: Span) -> impl Iterator<Item = (&Traffic, LineRef<'_>)> + Clone {
    process.events.traffic().within(span).filter_map(|event| match &event.kind {
        Kind::Traffic(traffic) => Some((&**traffic, LineRef::of(event))),
        _ => None,
    })
}

/// Every line of a client about a failed send, repeats included.
pub fn failed_send_lines(client: &Process, span: Span) -> impl Iterator<Item = LineRef<'_>> {
    client.events.send_errors().within(span).map(LineRef::of)
}

/// The known lines of one file that end in `span`.
pub fn lines_of_file(cluster: &Cluster, file: usize, span: Span) -> impl Iterator<Item = LineRef<'_>> {
    let host = cluster.files[file].host.as_ref();
    let writers = cluster.processes.iter().filter(move |process| Some(&process.host) == host);
    let of_the_host = host.and_then(|host| cluster.host_records.get(host)).into_iter().flatten();
    let events = writers.flat_map(move |process| process.events.all().within(span));
    let events = events.chain(of_the_host.filter(move |event| span.contains(event.end())));
    events.filter(|event| !event.is_auxiliary()).map(LineRef::of).filter(move |line| line.file() == file)
}

pub fn happenings<'a>(
    observations: &'a Observations<'_>,
    process: &'a Process,
    span: Span,
) -> impl Iterator<Item = (Happening, Instant)> + 'a {
    let events = process.events.others().within(span).chain(process.events.partition_changes().within(span));
    events.filter_map(|event| {
        Some((PRODUCTS.iter().find_map(|product| product.happening(event, observations))?, event.end()))
    })
}

/// What may be shown of a line. Few are ever cited, so the work is left until now.
pub fn quote_of(line: LineRef<'_>) -> Option<Quote> {
    let event = line.event();
    let Some(excerpt) = &event.text else {
        return PRODUCTS.iter().find_map(|product| product.as_logged(event)).map(|text| Quote::of_message(&text));
    };
    Some(excerpt.quoted(|text| {
        match (&event.kind, PRODUCTS.iter().find_map(|product| product.error_words(event, text))) {
            (Kind::ClientError(error), Some(words)) => {
                let names = [error.topic_name(), error.broker.map(host_of)];
                Quote::of_error(words, &Vec::from_iter(names.into_iter().flatten()))
            }
            _ => Quote::of_message(text),
        }
    }))
}

/// The exception that a line quotes, from its class on, for use inside a sentence.
pub fn exception_in(line: LineRef<'_>) -> Option<Quote> {
    quote_of(line)?.exception()
}

/// The `kind` of an event as `mqdoctor events` prints it, and what that means.
pub fn event_meaning(event: &ParsedEvent) -> (String, Phrase) {
    let fields = serde_json::to_value(&event.kind).unwrap_or_default();
    let kind = fields["kind"].as_str().unwrap_or_default().to_owned();
    (kind.clone(), phrase!("event-meaning", kind = Arg::term(kind)))
}

pub fn log_kinds() -> impl Iterator<Item = &'static LogKind> {
    PRODUCTS.into_iter().flat_map(|product| product.logs()).copied()
}

pub fn program(role: Role) -> &'static Program {
    program_of(&deployments(), role)
}

/// What to call the log that shows an aspect of a process.
pub fn log_name(aspect: Aspect, program: &Program) -> Arg {
    match log_kinds().filter_map(|log| log.cover.as_ref()).find(|cover| cover.aspect == aspect) {
        Some(cover) => (cover.name)(),
        None => Arg::term(program.main_log),
    }
}

/// Adds every name that the logs hold. The first kind that a name is met as stays.
pub fn add_names_of(cluster: &Cluster, names: &mut Names) {
    let add_setting = |key: &str, value: &str, names: &mut Names| {
        names.add_setting(PRODUCTS.iter().find_map(|product| product.named_by(key)), value)
    };
    for lag in &cluster.lags {
        lag.group.iter().for_each(|group| names.add(group, NameKind::Group));
        lag.topics.iter().for_each(|topic| names.add(topic, NameKind::Topic));
    }
    for record in cluster.host_records.values().flatten().filter_map(|event| event.host_record()) {
        record.names().for_each(|name| names.add(&name, NameKind::Host));
    }
    for process in &cluster.processes {
        process.name.iter().for_each(|name| names.add(name, NameKind::Broker));
        process
            .addresses
            .iter()
            .filter(|address| is_address(**address))
            .for_each(|address| names.add(host_of(*address), NameKind::Host));
        for scope in [Scope::Server, Scope::Producer, Scope::Consumer] {
            process.settings(scope, Instant::MAX).for_each(|(key, value)| add_setting(&key, value, names));
        }
        for event in process.events.all() {
            if let Kind::Settings { values, .. } = &event.kind {
                values.iter().for_each(|(key, value)| add_setting(key, value, names));
            }
            PRODUCTS.iter().for_each(|product| product.add_names(event, names));
            event.text.as_ref().and_then(|_| quote_of(LineRef::of(event))).inspect(|quote| names.add_those_in(quote));
        }
    }
}
