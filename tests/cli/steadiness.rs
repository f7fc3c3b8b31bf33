//! What every production log has must change no answer. Seeded, over all recordings.

use std::collections::BTreeMap;

use chrono::{NaiveDateTime, TimeDelta};
use fastrand::Rng;
use rayon::prelude::*;
use serde_json::Value;

use crate::support::*;

const SEED: u64 = 0x6d71;
const HOUR: i64 = 3600;

const SET_UP_FAULTS: [&str; 7] = [
    "missing-topic",
    "access-denied",
    "wrong-protocol",
    "wrong-address",
    "oversized-message",
    "throttled",
    "too-few-replicas",
];

/// By its name, so that a new recording changes no other's draw.
fn seed_of(name: &str) -> u64 {
    name.bytes().fold(SEED, |seed, byte| seed.wrapping_mul(31).wrapping_add(byte.into()))
}

fn names() -> Vec<String> {
    let folders = RECORDINGS.into_iter().flat_map(children);
    let names = folders.map(|folder| folder.file_name().unwrap().display().to_string());
    // These tests alter whole logs, and a shift's are cut down already.
    names.filter(|name| !is_from_a_shift(name)).collect()
}

/// The main cause of each host that has one.
fn causes(diagnosis: &Value) -> BTreeMap<&str, &str> {
    let main = |host| Some((Value::as_str(Value::get(host, "name")?)?, host["findings"][0]["cause"].as_str()?));
    list(&diagnosis["hosts"]).iter().filter_map(main).collect()
}

/// How a changed recording's diagnosis is worse than the original's.
fn harm(before: &Value, after: &Value) -> Vec<String> {
    let (was, now) = (causes(before), causes(after));
    let changed = was.iter().filter(|(host, cause)| now.get(*host) != Some(cause));
    let convicted = list(&after["hosts"]).iter().filter(|host| host["verdict"] == "faulty");
    let convicted = convicted.filter_map(|host| host["name"].as_str()).filter(|host| !was.contains_key(host));
    let changed = changed.map(|(host, cause)| format!("{host} had {cause}, and has {:?}", now.get(host)));
    changed.chain(convicted.map(|host| format!("{host} is faulty"))).collect()
}

fn stamp(line: &str) -> Option<&str> {
    line.trim_start_matches('[').get(..19).filter(|stamp| NaiveDateTime::parse_from_str(stamp, "%F %T").is_ok())
}

fn stamps(log: &[u8]) -> Vec<String> {
    String::from_utf8_lossy(log).lines().filter_map(stamp).map(String::from).collect()
}

/// Puts lines before a random one of the log's own, and with its stamp.
fn insert(log: &mut Vec<u8>, random: &mut Rng, lines: impl Fn(&str) -> String) {
    let text = String::from_utf8_lossy(log).into_owned();
    let mut all: Vec<String> = text.lines().map(|line| format!("{line}\n")).collect();
    // The start-up is over by the middle.
    let later_half = (all.len() / 2..all.len()).filter(|index| stamp(&all[*index]).is_some());
    if let Some(index) = random.choice(later_half.collect::<Vec<_>>()) {
        all.insert(index, lines(stamp(&all[index]).unwrap()));
        *log = all.concat().into();
    }
}

/// A harmless stall on each RocketMQ broker, a stray error, and a healthy host.
fn with_everyday_noise(files: &Files, diagnosis: &Value, random: &mut Rng) -> Files {
    let mut files = files.clone();
    let mut times = Vec::new();
    for (name, log) in &mut files {
        if name.ends_with("/store.log") {
            let millis = random.u32(500..700);
            insert(log, random, |at| {
                format!("{at} INFO FlushRealTimeService - Flush data to disk costs {millis} ms\n")
            });
            times = stamps(log);
        } else if name.starts_with("app-1/") && String::from_utf8_lossy(log).contains("ProducerConfig") {
            let retry = "WARN 1 --- [ad | producer-1] o.a.k.clients.producer.internals.Sender  : [Producer clientId=producer-1] \
                Got error produce response with correlation id 907 on topic-partition orders-1, retrying (9 attempts left). \
                Error: NETWORK_EXCEPTION";
            insert(log, random, |at| format!("{at}.000  {retry}\n"));
        }
    }
    let masters = list(&diagnosis["hosts"]).iter().flat_map(|host| list(&host["processes"]));
    let addresses =
        masters.filter(|process| process["role"] == "master").filter_map(|master| master["address"].as_str());
    if let (Some(address), Some(at)) = (random.choice(addresses.collect::<Vec<_>>()), random.choice(&times)) {
        let shed = format!(
            "{at},500 WARN RocketmqClient - sendKernelImpl exception, resend at once, InvokeID: 7, RT: 216ms\n\
             MQBrokerException: CODE: 2  DESC: [TIMEOUT_CLEAN_QUEUE]broker busy, start flow control for a while, \
             period in queue: 208ms, size of queue: 7 BROKER: {address}\n"
        );
        files.insert("app-9/rocketmq_client.log".into(), shed.into());
        let healthy: String =
            (0..10).map(|minute| moved(&format!("{} {QUIET_MINUTE}\n", times[0]), 60 * minute)).collect();
        files.insert("mq-9/store.log".into(), healthy.into());
    }
    files
}

/// Every broker that is up runs on for two days, with a slow flush every few hours.
fn with_quiet_days(files: &Files, diagnosis: &Value, random: &mut Rng) -> Files {
    let is_down = |name: &str| {
        let mut hosts = list(&diagnosis["hosts"]).iter();
        hosts.any(|host| host["figures"]["downtime"] == "not-back" && host["name"].as_str() == name.split('/').next())
    };
    let mut files = files.clone();
    for (name, log) in &mut files {
        let Some(end) = stamps(log).pop().filter(|_| !is_down(name)) else { continue };
        let end = NaiveDateTime::parse_from_str(&end, "%F %T").unwrap();
        let after = |minutes| end + TimeDelta::minutes(minutes);
        let line = |minute: i64| {
            if name.ends_with("/server.log") {
                Some(format!(
                    "[{},000] INFO [Log partition=orders-1, dir=/data] Rolled new log segment at offset {minute} in 2 ms. (kafka.log.Log)\n",
                    after(minute)
                ))
            } else if !name.ends_with("/store.log") {
                None
            } else if random.u32(..200) == 0 {
                Some(format!("{} INFO FlushRealTimeService - Flush data to disk costs 640 ms\n", after(minute)))
            } else {
                Some(format!("{} {QUIET_MINUTE}\n", after(minute)))
            }
        };
        log.extend((1..48 * HOUR / 60).filter_map(line).collect::<String>().bytes());
    }
    files
}

fn with_client_clocks_off(files: &Files, seconds: i64) -> Files {
    let off = |(name, bytes): (&String, &Vec<u8>)| {
        let is_client = name.starts_with("app-1/") || name.starts_with("app-2/");
        (
            name.clone(),
            if is_client { all_moved(&String::from_utf8_lossy(bytes), seconds).into() } else { bytes.clone() },
        )
    };
    files.iter().map(off).collect()
}

#[test]
fn noise_quiet_days_and_a_wrong_client_clock_change_no_cause_and_convict_nobody() {
    let harm_to = |name: &String| {
        let (files, random) = (files_of(name), &mut Rng::with_seed(seed_of(name)));
        let before = diagnose(&files);
        // Set back, a client is turned away before the brokers have started, and nothing shows that it is not so.
        let is_turned_away = causes(&before).values().any(|cause| SET_UP_FAULTS.contains(cause));
        let seconds = random.i64(if is_turned_away { 0 } else { -115 }..=115);
        // An operator's act is one line, which is too little to find a clock's error by.
        let is_an_act = causes(&before).values().any(|cause| ["changed-setting", "not-master"].contains(cause));
        let seconds = if is_an_act { 0 } else { seconds };
        let noisy = with_quiet_days(&with_everyday_noise(&files, &before, random), &before, random);
        let after = diagnose(&with_client_clocks_off(&noisy, seconds));
        harm(&before, &after).into_iter().map(|harm| format!("{name}, clock {seconds:+} s: {harm}")).collect::<Vec<_>>()
    };
    let harm: Vec<String> = names().par_iter().flat_map(harm_to).collect();
    assert!(harm.is_empty(), "{harm:#?}");
}

#[test]
fn two_faults_minutes_apart_are_both_found() {
    let mut random = Rng::with_seed(SEED);
    let mut rocketmq: Vec<String> = names().into_iter().filter(|name| name.starts_with("rmq-")).collect();
    // Lines that name no name server would be taken for either cluster's.
    rocketmq.retain(|name| !name.contains("name-server") && !name.contains("healthy"));
    // These have several clocks, and may lack the store.log by which two runs are lined up.
    rocketmq.retain(|name| !is_messy(name));
    random.shuffle(&mut rocketmq);
    let start = |files: &Files| {
        let store = files.iter().find(|(name, _)| name.ends_with("/store.log")).unwrap().1;
        NaiveDateTime::parse_from_str(&stamps(store)[0], "%F %T").unwrap()
    };
    let harm_to = |pair: &[String]| {
        let (mut both, second) = (files_of(&pair[0]), files_of(&pair[1]));
        let later = (start(&both) - start(&second)).num_seconds() + 4 * 60;
        let renamed = |(name, bytes): (&String, &Vec<u8>)| {
            let text = all_moved(&String::from_utf8_lossy(bytes), later).replace("192.0.2.", "198.51.100.");
            (name.replacen('-', "-1", 1), text.replace("broker-", "other-").into_bytes())
        };
        let second: Files = second.iter().map(renamed).collect();
        let apart = [diagnose(&both), diagnose(&second)];
        both.extend(second);
        let together = diagnose(&both);
        let wanted = apart.iter().flat_map(causes).filter(|(host, cause)| causes(&together).get(host) != Some(cause));
        wanted.map(|(host, cause)| format!("{pair:?}: {host} lost {cause}")).collect::<Vec<_>>()
    };
    let harm: Vec<String> = rocketmq.par_chunks_exact(2).take(8).flat_map(harm_to).collect();
    assert!(harm.is_empty(), "{harm:#?}");
}
