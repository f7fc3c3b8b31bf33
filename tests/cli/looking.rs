//! `stats`, `show`, `query` and times of day: the commands for checking an answer.

use serde_json::json;

use crate::support::*;

fn statistics(minutes: &[u32]) -> Files {
    let minute = |minute: &u32| {
        let line = |name, key, sum: u32| {
            let rate = f64::from(sum) / 60.0;
            format!(
                "2026-03-12 14:{minute:02}:00 INFO - [{name}] [{key}] Stats In One Minute, SUM: {sum} TPS: {rate:.2} AVGPT: 1.00\n"
            )
        };
        let puts = 600 * minute;
        [
            line("BROKER_PUT_NUMS", "DefaultCluster", puts + 60),
            line("TOPIC_PUT_NUMS", "orders", puts),
            line("TOPIC_PUT_SIZE", "orders", 100 * puts),
            line("TOPIC_PUT_NUMS", "audit", 60),
            line("GROUP_GET_NUMS", "orders@billing", 600),
        ]
        .concat()
    };
    files([("mq-1/stats.log", &String::from_iter(minutes.iter().map(minute)))])
}

#[test]
fn throughput_is_summed_and_missing_minutes_are_named() {
    let logs = Logs::of(&statistics(&[1, 2, 6]));
    let topics = json(&["stats", &logs.path(), "--by", "topic"]);
    let orders = json!({"name": "orders", "messages": 5400, "mean_per_second": 30.0, "peak_per_second": 60.0,
        "peak_at": "2026-03-12T14:05:00.000+08:00", "bytes": 540_000});
    assert_eq!((&topics["rows"][0], &topics["rows"][1]["name"]), (&orders, &json!("audit")));
    let billing = &json(&["stats", &logs.path(), "--by", "group"])["rows"][0];
    assert_eq!([&billing["written"], &billing["messages"]], [5400, 1800]);
    let periods = json(&["stats", &logs.path(), "--every", "5m"]);
    assert_eq!(Vec::from_iter(list(&periods["rows"]).iter().map(|row| number(&row["messages"]))), [1920, 3660]);
    assert_has(
        &prose(&["stats", &logs.path()]),
        &["▂▃···█", "no figures for 3.0 min: 2026-03-12, 14:02:00 to 14:05:00"],
    );
    assert_has(&prose(&["stats", &recording("kafka-healthy-2.8.2")]), &["Kafka logs no load"]);
}

/// Lines of stats.log from 22:00 on, whose rate creeps up by one message a minute.
fn steady_traffic(minutes: std::ops::Range<u32>) -> String {
    let line = |minute| {
        let (day, hour, puts) = (12 + (22 + minute / 60) / 24, (22 + minute / 60) % 24, 6000 + minute);
        let (stamp, rate) = (format!("2026-03-{day} {hour:02}:{:02}:00", minute % 60), f64::from(puts) / 60.0);
        format!("{stamp} INFO - [BROKER_PUT_NUMS] [C] Stats In One Minute, SUM: {puts} TPS: {rate:.2} AVGPT: 1.00\n")
    };
    minutes.map(line).collect()
}

#[test]
fn each_minute_of_a_steady_hour_counts_once_though_a_copy_holds_some_again() {
    let (log, copy) = (steady_traffic(0..300), steady_traffic(85..250));
    let logs = Logs::of(&files([("mq-1/stats.log", &log), ("mq-1/stats.log.bak", &copy)]));
    let throughput = json(&["stats", &logs.path()]);
    assert_eq!([&throughput["rows"][0]["messages"], &throughput["missing"]], [&json!(1_844_850), &json!([])]);
    assert_eq!(list(&json(&["events", &logs.path()])).len(), 300);
}

#[test]
fn a_peak_has_its_day_if_the_figures_are_of_several() {
    let logs = Logs::of(&files([("mq-1/stats.log", &steady_traffic(0..300))]));
    assert_has(&prose(&["stats", &logs.path()]), &["03-13 02:58"]);
}

#[test]
fn every_citation_opens_to_its_line_in_an_archive() {
    for name in ["rmq-slow-disk-5.3.3", "kafka-lost-records-2.8.2"] {
        let logs = recording(name);
        for evidence in findings(&json(&[&logs])).flat_map(|finding| list(&finding["evidence"])) {
            let citation = format!("{}:{}", evidence["file"].as_str().unwrap(), evidence["line"]);
            let lines = json(&["show", &citation, &logs, "-C", "0"]);
            assert_eq!((list(&lines).len(), &lines[0]["line"]), (1, &evidence["line"]), "{citation}");
            assert_has(lines[0]["text"].as_str().unwrap(), &[evidence["text"].as_str().unwrap().trim_end_matches('…')]);
        }
    }
    assert_has(&refusal(&["show", "mq-2/stor.log:3", SLOW_DISK]), &["The nearest is mq-2/store.log"]);
    assert_has(&refusal(&["show", "mq-2/store.log:99999", SLOW_DISK]), &["has no line 99999"]);
}

#[test]
fn lines_of_several_zones_are_merged_on_one_clock_and_pass_the_gate() {
    let logs = Logs::of(&files([
        ("mq-1/store.log", "2026-03-12 14:05:09 INFO FlushRealTimeService - Flush data to disk costs 2221 ms\n"),
        (
            "app-1/app.log",
            "2026-03-12T06:05:08.000Z INFO Main - Stored card 4111111111111111 of Jane Roe\n\
             2026-03-12T06:05:10.000Z ERROR Main - tulip failed: MQBrokerException: CODE: 2  DESC: \
             [TIMEOUT_CLEAN_QUEUE]broker busy, start flow control for a while, period in queue: 205ms, size of queue: 3\n",
        ),
    ]));
    let shown = text(&["show", "14:05:09", &logs.path(), "--display-tz", "+08:00"]);
    let starts = Vec::from_iter(shown.lines().skip(1).take(3).map(|line| &line[..17]));
    assert_eq!(starts, ["14:05:08.000 app-", "14:05:09.000 mq-1", "14:05:10.000 app-"]);
    assert_has(&shown, &["* INFO FlushRealTimeService - Flush data to disk costs 2221 ms", "broker busy"]);
    assert!(["4111", "Jane", "tulip"].iter().all(|private| !shown.contains(private)), "{shown}");
}

#[test]
fn a_time_of_day_narrows_as_the_whole_time_does() {
    let errors = |flags: &[&str]| json(&[&[SLOW_DISK], flags].concat())["client_errors"]["attempts"].clone();
    assert_eq!(errors(&["--since", "19:30"]), errors(&["--since", "2026-12-25 19:30"]));
    assert_eq!(errors(&["--around", "19:40"]), errors(&["--since", "2026-12-25 19:30"]));
    assert_ne!(errors(&["--since", "19:30"]), errors(&[]));
    assert_has(&refusal(&[SLOW_DISK, "--since", "2026-12-25 19:31", "--until", "2026-12-25 19:30"]), &["Swap them"]);
}

#[test]
fn groups_come_in_one_order_and_hours_can_be_grouped() {
    let query = |sql| json(&["query", sql, SLOW_DISK]);
    let kinds = query("select kind, 1 as tie from events group by kind order by tie limit 5");
    assert!(list(&kinds).is_sorted_by_key(|row| row["kind"].as_str()) && list(&kinds).len() == 5, "{kinds}");
    assert_eq!(
        query("select strftime(minute, '%F %H') as hour, sum(errors) as errors from minutes group by hour"),
        json!([{"hour": "2026-12-25 19", "errors": 1073}])
    );
    assert_eq!(query("select count(*) as n from events where kind = 'slow-flush' limit 1"), json!([{"n": 16}]));
    assert_eq!(list(&query("select * from events limit 3 offset 2")).len(), 3);
}

#[test]
fn a_join_that_cannot_fit_is_refused() {
    let sql = "select * from events a join events b on a.host = b.host join events c on a.host = c.host";
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", "ulimit -d 600000; exec \"$@\"", "sh", env!("CARGO_BIN_EXE_mqdoctor"), "query", sql, SLOW_DISK]);
    let output = shell.current_dir(root()).output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert_has(&String::from_utf8_lossy(&output.stderr), &["its join matches too many rows"]);
}

#[test]
fn explain_searches_by_word_and_takes_a_chinese_name() {
    assert_has(&text(&["explain", "--list", "disk", "full"]), &["rocketmq/disk-marked-full"]);
    assert_has(&text(&["explain", "zookeeper"]), &["known messages"]);
    assert_eq!(text(&["explain", "磁盘慢"]), text(&["explain", "slow-disk"]));
    assert_eq!(text(&["explain", "磁盘满"]), text(&["explain", "disk-full"]));
}
