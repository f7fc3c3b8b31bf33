//! Two brokers over the period that both cover, or one broker before and after.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::comparison::{Comparison, OneSidedWarning, SettingDifference};
use super::fix::{judge_fix, ranked_findings};
use super::measures::{Pair, Subject};
use super::metric::{Metric, Side, Status, judge, worse_overall};
use crate::cluster::{Cluster, Process};
use crate::diagnose::{Diagnosis, Finding, SCHEMA};
use crate::model::{Aspect, Cause, Level, Note, Notice, Scope, Wording, WordingKey};
use crate::phrase::{Arg, Phrase, phrase};
use crate::products::{Observations, log_name, notes};
use crate::time::{MINUTE, Millis, Span, SpanSet};

/// Less than this is too short to call two brokers alike.
const ENOUGH_TO_MATCH: Millis = 3 * MINUTE;
/// Findings that do not make a side the worse one: what was done to it on purpose, and what was not proved.
const NO_EVIDENCE: [Cause; 2] = [Cause::Restart, Cause::Undetermined];

pub fn compare_brokers(observations: &Observations<'_>, diagnosis: &Diagnosis, sides: &[Subject; 2]) -> Comparison {
    let pair = Pair::of(observations, sides);
    let mut metrics = pair.metrics(diagnosis);
    judge(&mut metrics);
    let periods = sides.each_ref().map(|side| pair.period(side, Aspect::Life));
    let own_causes = own_causes(diagnosis, sides, &periods);
    // Direct evidence needs no test.
    let earlier = if periods[0].hull() <= periods[1].hull() { Side::A } else { Side::B };
    let (first, later) = (earlier.of(sides), earlier.other().of(sides));
    let fix = (!pair.same_period).then(|| judge_fix(&pair, diagnosis, first, later)).flatten();
    // A fault that may yet come back is no evidence for the later side.
    let is_unsettled = fix.as_ref().is_some_and(|fix| fix.wait_ms.is_some());
    let worse = match own_causes {
        [Some(_), None] if !is_unsettled => Some(Side::A),
        [None, Some(_)] if !is_unsettled => Some(Side::B),
        _ => worse_overall(&metrics),
    };
    let names = sides.each_ref().map(|side| side.label.clone());
    let summary = match (&fix, worse) {
        (Some(fix), _) => {
            let new_fault =
                earlier.other().of(&own_causes).map(|cause| phrase!("fix-new-fault", cause = cause.label()));
            let verdict = fix.in_words((!pair.is_one_broker()).then(|| later.label.clone()));
            Phrase::of(Arg::sentences([verdict].into_iter().chain(new_fault)))
        }
        (None, Some(side)) => {
            why_worse(&pair, side, side.of(&own_causes).filter(|_| side.other().of(&own_causes).is_none()), &metrics)
        }
        (None, None) => why_neither(&pair, own_causes, &metrics),
    };

    let processes = sides.each_ref().map(|side| pair.process(side));
    let config = settings(processes, sides);
    let mut notes = period_notes(&pair, &periods, diagnosis);
    let keys = config
        .iter()
        .map(|setting| &setting.key)
        .filter(|key| processes[0].program.work_settings.contains(&key.as_str()));
    let keys = Arg::list(keys.cloned().map(Arg::term));
    notes.extend(keys.is_known().then(|| phrase!("compare-different-work", keys)));
    Comparison {
        schema: SCHEMA,
        summary,
        a: sides[0].name.clone(),
        b: sides[1].name.clone(),
        worse,
        fix,
        warnings: warnings(observations.cluster, processes, periods.each_ref().map(SpanSet::hull)),
        metrics,
        config,
        notes,
        names,
    }
}

/// For each side, a cause that was found on it and not on the other.
fn own_causes(diagnosis: &Diagnosis, sides: &[Subject; 2], periods: &[SpanSet; 2]) -> [Option<Cause>; 2] {
    let is_one_broker = sides[0].process == sides[1].process;
    let [a, b] = [0, 1].map(|index| {
        let is_evidence = |finding: &&Finding| {
            // Making a broker read-only is a remedy, as long as no send fails for it.
            let is_a_remedy = finding.cause == Cause::ChangedSetting && finding.linked_errors == 0 && is_one_broker;
            periods[index].meets(finding.span()) && !is_a_remedy
        };
        let own = ranked_findings(diagnosis, &sides[index]).filter(is_evidence);
        own.map(|finding| finding.cause).filter(|cause| !NO_EVIDENCE.contains(cause)).collect::<Vec<_>>()
    });
    [(&a, &b), (&b, &a)].map(|(own, other)| own.iter().copied().find(|cause| !other.contains(cause)))
}

fn why_worse(pair: &Pair<'_>, side: Side, cause: Option<Cause>, metrics: &[Metric]) -> Phrase {
    let [worse, better] = [side, side.other()].map(|side| side.of(pair.sides).label.clone());
    let verdict = if !pair.is_one_broker() {
        phrase!("compare-worse-host", worse, better)
    } else {
        phrase!("compare-worse-time", worse, better)
    };
    let measures = Arg::list(metrics.iter().filter(|metric| metric.worse == Some(side)).map(|metric| &metric.label));
    let verdict = if measures.is_known() { phrase!("compare-worse-in", verdict, measures) } else { verdict };
    phrase!("compare-worse", verdict, claim = cause.map(|cause| cause.claim(phrase!("it"))))
}

fn why_neither(pair: &Pair<'_>, causes: [Option<Cause>; 2], metrics: &[Metric]) -> Phrase {
    let [a, b] = pair.sides.each_ref().map(|side| side.label.clone());
    let covered = |aspect| pair.period(&pair.sides[0], aspect).total().min(pair.period(&pair.sides[1], aspect).total());
    let program = pair.process(&pair.sides[0]).program;
    let length = covered(program.watched_by);
    let is_unsettled =
        |metric: &&Metric| metric.status == Status::TooLittleData && metric.p.is_some() && !metric.is_context();
    let measures = Arg::list(metrics.iter().filter(is_unsettled).map(|metric| &metric.label));
    if let [Some(of_a), Some(of_b)] = causes {
        phrase!("compare-both-faulty", of_a = of_a.claim(a), of_b = of_b.claim(b))
    } else if covered(Aspect::Life) == 0 {
        phrase!("compare-no-period", a, b)
    } else if metrics.iter().any(|metric| metric.worse.is_some()) {
        phrase!("compare-mixed", a, b)
    } else if length == 0 {
        phrase!("compare-lacks-a-log", a, b, log = log_name(program.watched_by, program))
    } else if length < ENOUGH_TO_MATCH {
        phrase!("compare-too-short", a, b, length)
    } else if measures.is_known() {
        phrase!("compare-unsettled", a, b, measures)
    } else {
        phrase!("compare-alike", a, b)
    }
}

fn period_notes(pair: &Pair<'_>, periods: &[SpanSet; 2], diagnosis: &Diagnosis) -> Vec<Phrase> {
    let note = |(spans, side): (&SpanSet, &Subject)| {
        let (length, period, zone) =
            (spans.total(), pair.observations.cluster.period(spans.hull()?)?, diagnosis.zone_name());
        Some(if pair.same_period {
            phrase!("compare-period", length, period, zone)
        } else if pair.is_one_broker() {
            phrase!("compare-own-period", side = side.label.clone(), length, period, zone)
        } else {
            phrase!("compare-hosts-period", host = side.label.clone(), length, period, zone)
        })
    };
    let sides = periods.iter().zip(pair.sides).take(if pair.same_period { 1 } else { 2 });
    let short_logs =
        |(whole, side): (&SpanSet, &Subject)| {
            let lengths = [Aspect::Store, Aspect::Pulse, Aspect::Traffic, Aspect::Gc]
                .map(|log| (log, pair.period(side, log).total()));
            let short = lengths.into_iter().filter(|(_, length)| (1..whole.total() / 2).contains(length));
            Vec::from_iter(short.map(|(log, length)| {
                phrase!("compare-short-log", log = log_name(log, pair.process(side).program), length)
            }))
        };
    sides.flat_map(|side| note(side).into_iter().chain(short_logs(side))).collect()
}

/// A key that only one side logged is unknown on the other, not different, unless it was changed at run time.
fn settings(processes: [&Process; 2], sides: &[Subject; 2]) -> Vec<SettingDifference> {
    let changes = |index: usize, span| {
        notes(processes[index], span)
            .filter_map(|(note, _)| if let Note::SettingChanged(change) = note { Some(change) } else { None })
    };
    let changed = BTreeSet::from_iter((0..2).flat_map(|index| changes(index, Span::ALWAYS)).map(|change| change.key));
    // The next change of a key says what it was until then.
    let [a, b] = [0, 1].map(|index| {
        let end = sides[index].window.end;
        let later = changes(index, Span { start: end, ..Span::ALWAYS }).rev();
        let until_changed = later.filter_map(|change| Some((change.key, change.values?.0.as_str())));
        BTreeMap::from_iter(until_changed.chain(processes[index].settings(Scope::Server, end)))
    });
    let mut differences = Vec::new();
    for key in a.keys().chain(b.keys()).collect::<BTreeSet<_>>() {
        let (a, b) = (a.get(key).copied(), b.get(key).copied());
        let is_known = changed.contains(key) || (a.is_some() && b.is_some());
        if is_known && a != b && !processes[0].program.own_settings.contains(&key.as_str()) {
            differences.push(SettingDifference { key: key.to_string(), a: a.map(Phrase::of), b: b.map(Phrase::of) });
        }
    }
    differences
}

fn warnings(cluster: &Cluster, processes: [&Process; 2], periods: [Option<Span>; 2]) -> Vec<OneSidedWarning> {
    let logs = processes.map(|process| {
        let own = cluster.files.iter().filter(|file| file.host.as_ref() == Some(&process.host));
        BTreeSet::from_iter(own.filter_map(|file| Some(file.log?.id)))
    });
    let both_have =
        |notice: &Notice| cluster.files[notice.file].log.is_some_and(|log| logs.iter().all(|own| own.contains(log.id)));
    let counts = [0, 1].map(|index| {
        let mut counts: BTreeMap<WordingKey, (&Wording, u64)> = BTreeMap::new();
        let is_compared = |notice: &&Notice| {
            let is_in_period = notice.span.zip(periods[index]).is_some_and(|(span, period)| span.meets(period));
            is_in_period && both_have(notice) && !notice.remark.is_aside && notice.remark.level >= Some(Level::Warn)
        };
        for Notice { remark, count, .. } in processes[index].notices.iter().filter(is_compared) {
            counts.entry(remark.wording.key()).or_insert((&remark.wording, 0)).1 += count;
        }
        counts
    });
    let mut warnings = Vec::new();
    for side in [Side::A, Side::B] {
        let only_here = side.of(&counts).iter().filter(|(wording, _)| !side.other().of(&counts).contains_key(*wording));
        warnings.extend(only_here.map(|(_, (wording, count))| OneSidedWarning {
            side,
            wording: wording.shown(),
            count: *count,
        }));
    }
    warnings.sort_by_key(|warning| Reverse(warning.count));
    warnings
}
