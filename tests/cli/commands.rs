//! The commands beside `diagnose`, and the flags for monitors.

use std::fs;

use serde_json::{Value, json};

use crate::support::*;

fn metric<'a>(comparison: &'a Value, name: &str) -> &'a Value {
    list(&comparison["metrics"]).iter().find(|metric| metric["name"] == name).unwrap()
}

#[test]
fn diff_finds_the_worse_side_either_way_round_and_none_among_the_healthy() {
    for (name, worse) in
        [("rmq-freeze-4.7.1", [json!("b"), json!("a")]), ("rmq-healthy-5.3.3", [Value::Null, Value::Null])]
    {
        let logs = Logs::of(&files_of(name));
        let [one, two] = ["mq-1", "mq-2"].map(|host| logs.join(host));
        assert_eq!([[&one, &two], [&two, &one]].map(|[a, b]| json(&["diff", a, b])["worse"].clone()), worse);
    }
}

#[test]
fn diff_splits_one_broker_at_a_time() {
    let split = json(&["diff", "fixtures/slow-disk/mq-2", "--split", "2026-12-25 19:28:40"]);
    assert_eq!((&split["worse"], &metric(&split, "slow-flushes")["a"]), (&json!("b"), &json!(0.0)));
    assert_eq!(split["config"], json!([{"key": "waitTimeMillsInSendQueue", "a": "200", "b": "1000"}]));
    assert!(refusal(&["diff", "fixtures/slow-disk/mq-2", "--split", "2020-01-01"]).contains("outside the logs"));
    assert!(refusal(&["diff", SLOW_DISK, "fixtures/slow-disk/mq-2"]).contains("several brokers"));
}

#[test]
fn published_disk_figures_are_reproduced() {
    let comparison = json(&["diff", "fixtures/probe/suspect.txt", "fixtures/probe/other.txt"]);
    let force = metric(&comparison, "force-mean");
    assert_eq!([&comparison["worse"], &force["a"], &force["b"]], [&json!("a"), &json!(458.05), &json!(261.7)]);
    assert!((force["p"].as_f64().unwrap() - 0.012).abs() < 0.0005);
    assert_eq!(metric(&comparison, "fill-mean")["worse"], Value::Null);
}

#[test]
fn a_pasted_run_of_the_java_test_is_read_or_refused_but_never_skipped() {
    let pasted = "cost: 9ms, force time: 100ms\nCost:\u{a0}9ms ,  force time: 300ms\n";
    let logs = Logs::of(&files([("pasted", pasted), ("cut", &format!("{pasted}cost: 9ms, force time: 2"))]));
    let comparison = json(&["diff", &logs.join("pasted"), "fixtures/probe/other.txt"]);
    assert_eq!(metric(&comparison, "force-mean")["a"], 200.0);
    assert!(refusal(&["diff", &logs.join("cut"), "fixtures/probe/other.txt"]).contains("line 3"));
}

#[test]
fn a_probe_leaves_nothing_behind_and_refuses_what_does_not_fit() {
    let disk = Logs::of(&Files::new());
    let filled = json(&["probe", &disk.path(), "--size", "1MiB", "--runs", "3", "--ignore-marks"]);
    let live = json(&["probe", &disk.path(), "--size", "1MiB", "--live", "--seconds", "1", "--ignore-marks"]);
    assert_eq!(
        (list(&filled["runs"]).len(), &filled["size_bytes"], &live["mode"]),
        (3, &json!(1 << 20), &json!("live"))
    );
    assert!(refusal(&["probe", &disk.path(), "--size", "900TiB"]).contains("does not fit"));
    assert_eq!(fs::read_dir(disk.path()).unwrap().count(), 0);
}

#[test]
fn saved_probe_results_of_format_1_still_open() {
    let comparison = json(&["diff", "fixtures/probe/format-1-throttled.json", "fixtures/probe/format-1-normal.json"]);
    assert_eq!(comparison["worse"], "a");
    let newer = Logs::of(&files([("a.json", r#"{"probe_format": 99}"#)]));
    assert!(refusal(&["diff", &newer.join("a.json"), &newer.join("a.json")]).contains("newer mqdoctor"));
}

#[test]
fn fanout_follows_leaders_not_partitions() {
    let figures = |brokers| {
        json(&[
            "fanout",
            "--producers",
            "3000",
            "--partitions",
            "16",
            "--rate",
            "300",
            "--what-if-partitions",
            "2",
            "--brokers",
            brokers,
        ])
    };
    let (sixteen, six) = (figures("16"), figures("6"));
    assert_eq!(
        [&sixteen["connections"]["to_leaders"], &sixteen["what_if"]["saved"], &six["what_if"]["saved"]],
        [48_000, 42_000, 12_000]
    );
    assert!((46_400..46_600).contains(&sixteen["connections"]["expected"].as_u64().unwrap()));
    assert!(refusal(&["fanout", "--brokers", "3", "--partitions", "4"]).contains("--producers"));
    assert!(refusal(&["fanout", "--producers", "0"]).contains("--producers"));
}

#[test]
fn sql_sees_all_three_tables() {
    let query = |sql| json(&["query", sql, SLOW_DISK]);
    let late_flushes = "select count(*) as n, max(duration_ms) as longest from events where kind = 'slow-flush' and start > '2026-12-25 19:00:00'";
    assert_eq!(query(late_flushes), json!([{"n": 16, "longest": 2962}]));
    assert_eq!(
        query("select host, sum(errors) as errors from minutes where errors > 0 group by host"),
        json!([{"host": "mq-2", "errors": 1073}])
    );
    assert_eq!(
        query("select distinct topic, \"group\" from topics where gets > 0"),
        json!([{"topic": "orders", "group": "billing"}])
    );
    let wrong = refusal(&["query", "select nonsense from minutes", SLOW_DISK]);
    assert!(wrong.contains("         ^^^^^^^^") && wrong.contains("stall_ms"), "{wrong}");
}

#[test]
fn every_field_of_every_event_has_a_column() {
    let columns = json(&["query", "--tables"])[0]["columns"].clone();
    for name in [
        "rmq-slow-disk-5.3.3",
        "rmq-slow-replica-4.7.1",
        "rmq-overload-4.5.2",
        "kafka-lost-records-2.8.2",
        "kafka-restart-4.1.0",
        "rmq-stuck-consumer-5.1.4",
        "rmq-failing-consumer-5.3.3",
        "kafka-skipped-messages-2.8.2",
    ] {
        for event in list(&json(&["events", &recording(name)])) {
            assert!(event.as_object().unwrap().keys().all(|key| list(&columns).contains(&json!(key))), "{event}");
        }
    }
}

#[test]
fn events_are_filtered_by_kind_and_host() {
    let csv = text(&["events", SLOW_DISK, "--kind", "slow-flush,put-in-lock", "--host", "mq-2", "--format", "csv"]);
    assert_eq!(csv.lines().count(), 1 + 16 + 16);
    assert!(refusal(&["events", SLOW_DISK, "--host", "mq-7"]).contains("mq-1"));
}

#[test]
fn real_output_follows_the_generated_schemas() {
    let (lost, disk) = (recording("kafka-lost-records-2.8.2"), Logs::of(&Files::new()));
    let commands: [&[&str]; 7] = [
        &["diagnose", SLOW_DISK],
        &["diagnose", &lost],
        &["diagnose", "fixtures/pastes/three-busy-kinds/logs"],
        &["diff", "fixtures/slow-disk/mq-1", "fixtures/slow-disk/mq-2"],
        &["timeline", &lost],
        &["probe", &disk.path(), "--size", "8KiB", "--runs", "1", "--ignore-marks"],
        &["fanout", "fixtures/fanout", "--what-if-partitions", "1"],
    ];
    for command in commands {
        let schema: Value = serde_json::from_str(&text(&["generate", "schema", command[0]])).unwrap();
        assert!(follows(&json(command), &schema, &schema), "{command:?}");
        assert!(!follows(&json!({"schema": 1}), &schema, &schema));
    }
}

/// Checks the keywords that our schemas use, and fails on any other that could matter.
fn follows(value: &Value, schema: &Value, root: &Value) -> bool {
    let Some(keywords) = schema.as_object() else { return schema == true };
    let has_type = |name: &Value| match name.as_str().unwrap() {
        "null" => value.is_null(),
        "boolean" => value.is_boolean(),
        "integer" => value.is_i64() || value.is_u64(),
        "number" => value.is_number(),
        "string" => value.is_string(),
        "array" => value.is_array(),
        _ => value.is_object(),
    };
    let (fields, items) = (|| value.as_object().into_iter().flatten(), || value.as_array().into_iter().flatten());
    keywords.iter().all(|(keyword, rule)| match keyword.as_str() {
        "$ref" => follows(value, root.pointer(&rule.as_str().unwrap()[1..]).unwrap(), root),
        "type" => rule.as_array().map_or_else(|| has_type(rule), |names| names.iter().any(has_type)),
        "const" => value == rule,
        "enum" => list(rule).contains(value),
        "anyOf" | "oneOf" => list(rule).iter().any(|choice| follows(value, choice, root)),
        "required" => !value.is_object() || list(rule).iter().all(|key| value.get(key.as_str().unwrap()).is_some()),
        "properties" => fields().all(|(key, field)| rule.get(key).is_none_or(|rule| follows(field, rule, root))),
        "additionalProperties" => {
            fields().all(|(key, field)| schema["properties"].get(key).is_some() || follows(field, rule, root))
        }
        "items" => items().all(|item| follows(item, rule, root)),
        "minimum" => value.as_f64().is_none_or(|number| Some(number) >= rule.as_f64()),
        "maximum" => value.as_f64().is_none_or(|number| Some(number) <= rule.as_f64()),
        "minItems" | "maxItems" => value.as_array().is_none_or(|items| rule == items.len()),
        "$schema" | "$defs" | "title" | "description" | "format" | "default" => true,
        other => panic!("{other} is not checked"),
    })
}

#[test]
fn fail_on_sets_the_exit_status() {
    let (healthy, restart) = (recording("kafka-healthy-2.8.2"), recording("kafka-restart-4.1.0"));
    let status = |logs: &str, verdict| run(&[logs, "--fail-on", verdict]).status.code();
    assert_eq!(
        [
            status(SLOW_DISK, "faulty"),
            status(&restart, "faulty"),
            status(&restart, "warning"),
            status(&healthy, "unknown")
        ],
        [1, 0, 1, 0].map(Some)
    );
}

#[test]
fn explain_takes_a_cause_a_name_or_a_pasted_error() {
    for (asked, heading) in [
        ("slow disk", "slow-disk"),
        ("overload", "overload"),
        ("OVERLOAD", "OVERLOAD"),
        ("CODE: 2  DESC: [PCBUSY_CLEAN_QUEUE]broker busy", "PCBUSY_CLEAN_QUEUE"),
        ("org.apache.kafka.common.errors.NotEnoughReplicasException", "NOT_ENOUGH_REPLICAS"),
    ] {
        assert_eq!(text(&["explain", asked]).lines().next(), Some(heading));
    }
}

#[test]
fn mistakes_get_a_suggestion_and_every_command_an_example() {
    assert!(refusal(&["diagnos", SLOW_DISK]).contains("'diagnose'"));
    assert!(refusal(&["explain", "slow-dsik"]).contains("Did you mean slow-disk"));
    assert!(refusal(&[SLOW_DISK, "--tz", "Berln"]).contains("Europe/Berlin"));
    assert!(refusal(&[SLOW_DISK, "--since", "noon"]).contains("2026-03-12 14:00"));
    for command in
        ["diagnose", "diff", "report", "timeline", "events", "query", "explain", "probe", "fanout", "generate"]
    {
        assert!(text(&[command, "--help"]).contains(&format!("\n  mqdoctor {command} ")), "{command}");
    }
}

#[test]
fn the_minutes_table_counts_every_pause() {
    let log = "fixtures/gc/jdk8-cms.log";
    let pauses = list(&json(&["events", log, "--kind", "gc-pause"])).len();
    assert!(pauses > 0);
    assert_eq!(json(&["query", "select sum(gc_pauses) as pauses from minutes", log])[0]["pauses"], pauses);
}

#[test]
fn fanout_reads_a_pipe_whole_and_takes_more_brokers_than_it_shows() {
    let description = "Topic: orders\tPartition: 0\tLeader: 1\tReplicas: 1,2\tIsr: 1,2\n";
    let log = "2026-03-12 14:05:09.000 INFO 1 --- [main] o.a.kafka.clients.producer.ProducerConfig : ProducerConfig values: \n\tacks = 1\n";
    let logs = Logs::of(&files([("describe.txt", description)]));
    let flags = ["--brokers", "16", "--what-if-partitions", "12", "--format", "json"];
    let mut child = command(&[&["fanout", "-", &logs.path()], &flags[..]].concat());
    let mut child = child.stdin(std::process::Stdio::piped()).stdout(std::process::Stdio::piped()).spawn().unwrap();
    std::io::Write::write_all(&mut child.stdin.take().unwrap(), log.repeat(3).as_bytes()).unwrap();
    let result: serde_json::Value = serde_json::from_slice(&child.wait_with_output().unwrap().stdout).unwrap();
    assert_eq!([&result["producers"], &result["what_if"]["to_leaders"]], [3, 36]);
}

#[test]
fn redaction_leaves_the_words_of_the_contract() {
    let sides = ["a=fixtures/slow-disk/mq-1", "b=fixtures/slow-disk/mq-2"];
    let comparison = json(&["diff", sides[0], sides[1], "--redact"]);
    assert_eq!([&comparison["b"], &comparison["worse"]], ["host2", "b"]);
}

#[test]
fn a_query_error_points_at_the_right_word() {
    let error = |sql| refusal(&["query", sql, "fixtures/slow-disk/mq-1"]);
    assert_has(&error("select host, t from events"), &["  select host, t from events\n               ^\n"]);
    assert_has(&error("select host, end from events"), &["Write the column in double quotes: \"end\""]);
}

#[test]
fn a_reader_that_stops_early_brings_no_false_warning() {
    let logs = recording("rmq-slow-disk-4.5.2");
    let mut events = command(&["events", &logs, "--kind", "client-error,watermarks"]);
    let mut child = events.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap();
    drop(child.stdout.take());
    assert_eq!(String::from_utf8_lossy(&child.wait_with_output().unwrap().stderr), "");
}

#[test]
fn a_probe_that_took_no_time_gives_no_ratio() {
    let java = std::fs::read_to_string(root().join("fixtures/probe/other.txt")).unwrap();
    let instant = regex::Regex::new(r"(force time\D*)\d+").unwrap().replace_all(&java, "${1}0");
    let folder = Logs::of(&files([("quick.txt", &instant)]));
    let printed = prose(&["diff", &folder.join("quick.txt"), "fixtures/probe/suspect.txt"]);
    assert_has(&printed, &["took no time that could be measured"]);
}
