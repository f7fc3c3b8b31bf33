//! Consumer groups: each fault with its figures, and the harmless things that look like one.

use serde_json::{Value, json};

use crate::support::*;

const MANY: &str = "fixtures/groups/many-groups/logs.tar.xz";
const STORM: &str = "fixtures/groups/storm/logs.tar.xz";

fn why<'a>(diagnosis: &'a Value, name: &str) -> &'a str {
    group(diagnosis, name)["findings"][0]["summary"].as_str().unwrap()
}

fn stamp(seconds: usize) -> String {
    moved("2026-03-12 14:00:00", seconds as i64)
}

/// A minute's messages written, those fetched, and how many came in one batch.
type Minute = (u64, u64, u32);
const LEVEL: Minute = (6000, 6000, 1);

fn statistics(group: &str, minutes: &[Minute]) -> String {
    let lines = |(minute, (written, fetched, batch)): (usize, &Minute)| {
        let at = stamp(60 * minute);
        format!(
            "{at} INFO - [TOPIC_PUT_NUMS] [{group}-in] Stats In One Minute, SUM: {written} TPS: 1.00 AVGPT: 1.00\n\
             {at} INFO - [GROUP_GET_NUMS] [{group}-in@{group}] Stats In One Minute, SUM: {fetched} TPS: 1.00 AVGPT: {batch}.00\n"
        )
    };
    minutes.iter().enumerate().map(lines).collect()
}

fn of_minutes(parts: &[&[Minute]]) -> Value {
    diagnose(&files([("mq-1/stats.log", &statistics("billing", &parts.concat()))]))
}

fn joins(second: usize, port: u32, client: &str, model: &str) -> (usize, String) {
    let channel =
        format!("[channel=[id: 0x1, L:/192.0.2.21:10911 - R:/192.0.2.101:{port}], clientId={client}, language=JAVA]");
    (
        second,
        format!(
            "new consumer connected, group: billing CONSUME_PASSIVELY {model} channel: ClientChannelInfo {channel}"
        ),
    )
}

fn leaves(second: usize, port: u32) -> (usize, String) {
    let channel =
        format!("[channel=[id: 0x1, L:/192.0.2.21:10911 - R:/192.0.2.101:{port}], clientId=x, language=JAVA]");
    (second, format!("unregister a consumer[billing] from consumerGroupInfo ClientChannelInfo {channel}"))
}

/// A broker's log of 15 minutes that holds these lines.
fn of_lines(mut lines: Vec<(usize, String)>) -> Vec<String> {
    lines.push((900, "dispatch behind commit log 0 bytes".into()));
    lines.sort_by_key(|(second, _)| *second);
    let line = |(second, text): &(usize, String)| format!("{} INFO ClientManageThread_1 - {text}\n", stamp(*second));
    group_verdicts(&diagnose(&files([("mq-1/broker.log", &lines.iter().map(line).collect::<String>())])))
}

#[test]
fn each_of_many_groups_gets_its_own_cause() {
    let diagnosis = json(&[MANY]);
    let causes =
        |name: &str| Vec::from_iter(list(&group(&diagnosis, name)["findings"]).iter().map(|finding| &finding["cause"]));
    for (name, cause) in [
        ("slow", "slow-consumer"),
        ("stuck", "stuck-consumer"),
        ("ordered", "stuck-consumer"),
        ("failing", "failing-consumer"),
        ("mixed", "mismatched-subscriptions"),
        ("tags", "mismatched-subscriptions"),
        ("lost", "missing-topic"),
        ("banned", "access-denied"),
        ("popper", "slow-consumer"),
        ("txp", "unresolved-transactions"),
    ] {
        assert_eq!(causes(name), [cause], "{name}");
    }
    assert_eq!([causes("healthy").len(), causes("newcomer").len()], [0, 0]);
    assert!(why(&diagnosis, "stuck").contains("/0 of t-stuck was blocked by the message at offset 3."));
    assert!(why(&diagnosis, "failing").contains("java.lang.IllegalStateException"));
    assert!(!diagnosis["clocks"].to_string().contains("ahead") && !diagnosis["clocks"].to_string().contains("behind"));
}

#[test]
fn a_storm_is_counted_once_and_names_its_member() {
    let diagnosis = json(&[STORM]);
    assert!(
        why(&diagnosis, "billing").starts_with("It rebalanced 29 times in 70 s."),
        "{}",
        why(&diagnosis, "billing")
    );
    assert!(why(&diagnosis, "billing").contains("Client billing-2 joined and left again"));
    let timeline = prose(&["timeline", STORM]);
    assert!(timeline.contains("29 rebalances") && !timeline.contains("group rebalances"), "{timeline}");
}

#[test]
fn skipped_records_are_counted_by_partition() {
    let diagnosis = json(&["fixtures/groups/offset-reset/logs.tar.xz"]);
    assert_eq!(group_verdicts(&diagnosis), ["archiver faulty skipped-messages"]);
    assert!(
        why(&diagnosis, "archiver").contains("400 messages")
            && why(&diagnosis, "archiver").contains("audit-0: offsets 100 to 499")
    );
}

#[test]
fn the_wordings_of_kafka_4_are_read() {
    assert!(why(&diagnose_fixture("groups/poll-timeouts-4.4"), "billing-classic").contains("3 times"));
    let coordinators = json(&["events", "fixtures/groups/coordinator-ids-4.4", "--kind", "group-coordinator"]);
    assert!(["app-1", "app-2"].iter().all(|host| list(&coordinators).iter().any(|event| event["host"] == *host)));
}

#[test]
fn a_backlog_is_estimated_until_a_listing_gives_it() {
    let log = statistics("billing", &[LEVEL, LEVEL, LEVEL, (6000, 600, 32), (6000, 600, 32)]);
    let estimated = diagnose(&files([("mq-1/stats.log", &log)]));
    let billing = group(&estimated, "billing");
    assert_eq!([&billing["behind"], &billing["behind_is_exact"]], [&json!(10_800), &json!(false)]);
    assert!(why(&estimated, "billing").contains("about 10 times its threads"));
    assert!(billing["findings"][0]["advice"].to_string().contains("mqadmin consumerProgress"));

    let listing = "#Topic      #Broker Name  #QID  #Broker Offset  #Consumer Offset  #Diff  #LastTime\n\
                   billing-in  broker-a      0     30000           18766             11234  2026-03-12 14:04:02\n";
    let exact = diagnose(&files([("mq-1/stats.log", &log), ("progress.txt", listing)]));
    let billing = group(&exact, "billing");
    assert_eq!([&billing["behind"], &billing["behind_is_exact"]], [&json!(11_234), &json!(true)]);
    assert!(!billing["findings"][0]["advice"].to_string().contains("consumerProgress"));
}

#[test]
fn a_backlog_is_not_carried_over_days_without_counts() {
    let earlier = statistics("billing", &[LEVEL, LEVEL, LEVEL, (6000, 0, 0), (6000, 0, 0)]);
    let behind = |log: &str| group(&diagnose(&files([("mq-1/stats.log", log)])), "billing")["behind"].clone();
    assert_eq!(behind(&earlier), json!(12_000));
    let later = all_moved(&statistics("billing", &[LEVEL; 3]), 3 * 24 * 3600);
    assert_eq!(behind(&(earlier + &later)), Value::Null);
}

#[test]
fn a_listing_alone_gives_the_lag_and_no_verdict() {
    let listing = "\nGROUP    TOPIC   PARTITION  CURRENT-OFFSET  LOG-END-OFFSET  LAG  CONSUMER-ID  HOST  CLIENT-ID\n\
                   billing  orders  0          100             500             400  -            -     -\n\
                   billing  orders  1          -               70              -    -            -     -\n\
                   billing  orders  2          10              30              20   -            -     -\n";
    let diagnosis = diagnose(&files([("lag.txt", listing)]));
    assert_eq!(
        [&diagnosis["groups"][0]["behind"], &diagnosis["groups"][0]["verdict"]],
        [&json!(420), &json!("unknown")]
    );
}

#[test]
fn what_only_looks_like_a_backlog_is_no_fault() {
    let hourly_job = [&[(600, 0, 0); 9][..], &[(600, 6000, 32)]].concat();
    let harmless: [(&str, &[&[Minute]]); 7] = [
        ("a tag filter", &[&[(6000, 2000, 1); 6]]),
        ("a tag filter on a busy topic", &[&[(60_000, 20_000, 32); 6]]),
        ("a filter that matches nothing for a while", &[&[(6000, 2000, 1); 3], &[(6000, 0, 0); 5]]),
        ("a broadcast that loses a member", &[&[(600, 1800, 1); 4], &[(600, 1200, 1); 3]]),
        ("a new group that catches up", &[&[(600, 9000, 32); 5]]),
        ("a surge that was worked off", &[&[LEVEL; 3], &[(20_000, 9000, 32); 3], &[(6000, 9000, 32); 11], &[LEVEL]]),
        ("a batch job", &[&[LEVEL], &hourly_job, &hourly_job, &hourly_job, &[(600, 0, 0); 7]]),
    ];
    for (what, parts) in harmless {
        assert_eq!(group_verdicts(&of_minutes(parts)), [""; 0], "{what}");
    }
}

#[test]
fn a_stop_is_a_fault_while_it_lasts_and_a_warning_once_it_is_made_good() {
    let stopped = [&[LEVEL; 3][..], &[(6000, 0, 0); 3]].concat();
    assert_eq!(group_verdicts(&of_minutes(&[&stopped])), ["billing faulty stopped-consumer"]);
    let over = of_minutes(&[&stopped, &[(6000, 24_000, 32), LEVEL]]);
    assert_eq!(group_verdicts(&over), ["billing warning stopped-consumer"]);
    assert!(why(&over, "billing").ends_with("the backlog was about 18,000 messages. It has caught up since."));
    assert_eq!(over["groups"][0]["behind"], 0);
}

#[test]
fn a_group_that_its_broker_held_up_belongs_to_that_incident() {
    let mut logs = files_of("rmq-freeze-4.7.1");
    let start = recorded("rmq-freeze-4.7.1")["incidents"][0]["start"].as_str().unwrap()[..16].replace('T', " ");
    let lines = statistics("audit", &[LEVEL, LEVEL, LEVEL, (6000, 0, 0), (6000, 0, 0), (6000, 18_000, 32)]);
    let parse = |time: &str| chrono::NaiveDateTime::parse_from_str(time, "%F %R").unwrap();
    let later = (parse(&start) - parse("2026-03-12 14:02")).num_seconds();
    *logs.iter_mut().find(|(name, _)| name.starts_with("mq-2/") && name.ends_with("/stats.log")).unwrap().1 =
        all_moved(&lines, later).into();
    let diagnosis = diagnose(&logs);
    assert_eq!(group_verdicts(&diagnosis), [""; 0]);
    assert_eq!(
        diagnosis["incidents"][0]["victims"],
        json!([{"group": "audit", "what": "100/s in, none out", "behind": 12_000}])
    );
}

#[test]
fn a_deployment_and_its_rollback_are_no_storm_but_a_crash_loop_is() {
    let wave = |wave: u32| {
        (0..6).flat_map(move |pod| {
            let second = (70 * wave + 10 * pod) as usize;
            [
                leaves(second, 100 * wave + pod),
                joins(second + 2, 100 * (wave + 1) + pod, &format!("pod-{wave}-{pod}"), "CLUSTERING"),
            ]
        })
    };
    assert_eq!(of_lines((0..3).flat_map(wave).collect()), [""; 0]);
    let crash = |life: u32| {
        [joins(20 * life as usize, life + 1, "pod-1", "CLUSTERING"), leaves(20 * life as usize + 9, life + 1)]
    };
    assert_eq!(of_lines((0..6).flat_map(crash).collect()), ["billing warning rebalance-storm"]);
}

#[test]
fn only_two_live_members_that_share_queues_are_duplicates() {
    let twice = |model| vec![joins(0, 1, "same", model), joins(5, 2, "same", model)];
    assert_eq!(of_lines(twice("CLUSTERING")), ["billing faulty duplicate-client-id"]);
    assert_eq!(of_lines(twice("BROADCASTING")), [""; 0]);
    // The broker notices a dead connection two minutes late.
    assert_eq!(of_lines([twice("CLUSTERING"), vec![leaves(125, 1)]].concat()), [""; 0]);
}

#[test]
fn members_may_disagree_while_they_are_being_replaced() {
    let drop =
        |second| (second, "subscription changed, group: billing remove topic refunds SubscriptionData []".to_owned());
    let disagreement = [
        vec![joins(0, 1, "old", "CLUSTERING"), joins(300, 2, "new", "CLUSTERING")],
        [300, 330, 360, 390].map(drop).into(),
    ]
    .concat();
    assert_eq!(of_lines([disagreement.clone(), vec![leaves(400, 1)]].concat()), [""; 0]);
    assert_eq!(of_lines([disagreement, vec![leaves(400, 2)]].concat()), ["billing warning mismatched-subscriptions"]);
}

#[test]
fn five_thousand_groups_fit_one_screen() {
    let minutes = [LEVEL, LEVEL, (6000, 600, 32), (6000, 600, 32)];
    let all: String = (0..5000).map(|group| statistics(&format!("group-{group}"), &minutes)).collect();
    let mut lines: Vec<&str> = all.split_inclusive('\n').collect();
    lines.sort_by_key(|line| &line[..19]);
    let logs = Logs::of(&files([("mq-1/stats.log", &lines.concat())]));
    let screen = text(&[&logs.path()]);
    assert!(screen.lines().count() <= 60 && screen.contains("4,992 more groups"), "{screen}");
}

#[test]
fn a_group_with_a_fault_fails_a_monitor_and_an_unknown_one_does_not() {
    let status = |path: &str, limit| run(&[path, "--fail-on", limit]).status.code();
    assert_eq!(status("fixtures/groups/offset-reset/logs.tar.xz", "faulty"), Some(1));
    assert_eq!(status(&recording("kafka-healthy-2.8.2"), "unknown"), Some(0));
}

/// The lab counts every message, and does so up to a minute after the last line of statistics.
#[test]
fn the_figures_agree_with_what_the_applications_counted() {
    let truth = |name: &str| -> Value {
        serde_json::from_slice(&std::fs::read(root().join(format!("lab/recordings/{name}/truth.json"))).unwrap())
            .unwrap()
    };
    for name in ["rmq-slow-consumer-4.9.7", "rmq-slow-consumer-weak-5.1.4", "rmq-stopped-consumer-5.2.0"] {
        let (estimate, counted) =
            (number(&recorded(name)["groups"][0]["behind"]), number(&truth(name)["faults"][0]["backlog"]));
        assert!(estimate <= counted && 5 * estimate >= 3 * counted, "{name}: {estimate} of {counted}");
    }
    let name = "kafka-skipped-messages-2.8.2";
    assert!(why(&recorded(name), "billing").contains(&format!("{} messages", truth(name)["faults"][0]["skipped"])));
}

#[test]
fn a_report_charts_what_went_in_and_out() {
    let logs = recording("rmq-slow-consumer-4.9.7");
    assert!(prose(&["report", &logs]).contains("| Minute ending | In/s | Out/s |"));
    let page = text(&["report", &logs, "--format", "html"]);
    assert!(page.contains("<path class=\"in\"") && page.contains("<path class=\"out\""));
}

#[test]
fn a_group_that_stops_on_one_broker_is_told_so_for_as_long_as_it_lasts() {
    let stopped = [vec![LEVEL; 40], vec![(6000, 0, 0); 20]].concat();
    let logs = files([
        ("mq-1/stats.log", &statistics("billing", &stopped)),
        ("mq-2/stats.log", &statistics("billing", &[LEVEL; 60])),
    ]);
    let diagnosis = diagnose(&logs);
    assert_has(
        diagnosis["summary"].as_str().unwrap(),
        &["stopped reading from mq-1", "14:39:00 to 14:59:00", "120,000"],
    );
    assert_has(why(&diagnosis, "billing"), &["100 new messages a second", "not of all brokers"]);
}

#[test]
fn a_shortfall_that_was_never_made_up_is_not_taken_for_a_filter() {
    let (level, short) = (&[LEVEL; 20][..], &[(6000, 1800, 1); 40][..]);
    for minutes in [[level, short, &[]], [level, short, level]] {
        assert_eq!(group(&of_minutes(&minutes), "billing")["verdict"], "unknown");
    }
}

#[test]
fn rebalances_that_each_take_minutes_are_one_storm() {
    let rebalance = |number: usize| {
        let (began, ended) = (stamp(300 * number), stamp(300 * number + 240));
        format!(
            "[{began},000] INFO [GroupCoordinator 1]: Preparing to rebalance group billing in state PreparingRebalance with \
             old generation {number} (__consumer_offsets-9) (reason: Adding new member c-{number} with group instance id \
             None) (kafka.coordinator.group.GroupCoordinator)\n\
             [{ended},000] INFO [GroupCoordinator 1]: Stabilized group billing generation {} (__consumer_offsets-9) with 2 \
             members (kafka.coordinator.group.GroupCoordinator)\n",
            number + 1
        )
    };
    let diagnosis = diagnose(&files([("kafka-1/server.log", &(1..=12).map(rebalance).collect::<String>())]));
    assert_has(why(&diagnosis, "billing"), &["It rebalanced 12 times", "48 min in all"]);
}

#[test]
fn a_log_that_ends_a_minute_early_does_not_put_a_stop_on_the_other_broker() {
    let stopped = |minutes| statistics("billing", &[vec![LEVEL; 40], vec![(6000, 0, 0); minutes]].concat());
    let diagnosis = diagnose(&files([("mq-1/stats.log", &stopped(20)), ("mq-2/stats.log", &stopped(19))]));
    assert_has(diagnosis["summary"].as_str().unwrap(), &["Group billing stopped reading on"]);
}
