//! Bad input is named and survived.

use std::io::Read;
use std::process::Stdio;

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::Config;

use crate::seeded::seeded;
use crate::support::*;

fn store_log() -> Files {
    only(&files_of("rmq-slow-disk-4.5.2"), |name| name == "mq-2/rocketmqlogs/store.log")
}

#[test]
fn nothing_to_work_on_is_refused_with_what_was_looked_at() {
    assert!(refusal(&["no/such/place"]).contains("no/such/place"));
    let empty = Logs::of(&Files::new());
    assert!(refusal(&[&empty.path()]).contains("which holds 0 files"));
    let other = Logs::of(&files([("access.log", "192.0.2.1 - - \"GET / HTTP/1.1\" 200 612\n")]));
    assert!(refusal(&[&other.path()]).contains("access.log: not a RocketMQ, Kafka or GC log"));
}

#[test]
fn each_bad_entry_is_accounted_for_and_the_rest_diagnosed() {
    let mut files = store_log();
    let nested = (0..20).fold(b"hello\n".to_vec(), |inner, _| zip(&[("inner.zip".into(), inner)].into()));
    let cut = gzip(&files["mq-2/rocketmqlogs/store.log"])[..900].to_vec();
    files.extend([
        ("mq-2/deep.zip".into(), nested),
        ("mq-2/cut.gz".into(), cut),
        (format!("mq-2/store/{:020}", 0), vec![0; 9999]),
    ]);
    files.extend(crate::support::files([("mq-2/stats.log", "12/25/26 nobody knows this layout\n")]));
    let logs = Logs::of(&files);
    std::os::unix::fs::symlink("..", logs.join("mq-2/loop")).unwrap();
    assert!(std::process::Command::new("mkfifo").arg(logs.join("mq-2/pipe.log")).status().unwrap().success());

    let diagnosis = json(&[&logs.path()]);
    assert_eq!(verdicts(&diagnosis), ["mq-2 faulty slow-disk"]);
    for (name, reason) in [
        ("deep.zip", "layers deep"),
        ("cut.gz", "read only up to line"),
        ("00000000", "message data"),
        ("stats.log", "It begins: 99/99/99 …"),
        ("loop", "link"),
        ("pipe.log", "a pipe"),
    ] {
        let file = list(&diagnosis["files"])
            .iter()
            .find(|file| file["path"].as_str().unwrap().contains(&format!("/{name}")))
            .unwrap();
        assert!(format!("{} {}", file["skipped"], file["warning"]).contains(reason), "{file}");
    }
}

#[test]
fn a_closed_standard_output_ends_it_quietly() {
    let mut child = command(&["events", SLOW_DISK]).stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    child.stdout.take().unwrap().read_exact(&mut [0; 10]).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), output.stderr.len()), (Some(0), 0));
}

#[test]
fn no_bytes_cause_a_panic() {
    const SHARP: [&str; 10] = [
        "99999999999999999999",
        "4294967295",
        "-1",
        "é",
        "\0",
        "\n",
        "]",
        "2199-12-31 23:59:59",
        "1996-01-01 00:00:00",
        "",
    ];
    let recordings = ["rmq-slow-disk-4.5.2", "kafka-gc-pause-2.2.1"].map(files_of);
    let damage = vec((any::<Index>(), 0..6_usize, select(&SHARP[..])), 0..200);
    let most_files = recordings.iter().map(Files::len).max().unwrap();
    let plans = vec((0..90_000_usize, damage), most_files);
    proptest!(Config { max_shrink_iters: 20, ..seeded(24) }, |(recording in 0..2_usize, plans in plans)| {
        let mut files = recordings[recording].clone();
        for (bytes, (kept, damage)) in files.values_mut().zip(plans) {
            bytes.drain(..bytes.len().saturating_sub(kept));
            for (place, length, text) in damage.into_iter().take(bytes.len() / 400) {
                let at = place.index(bytes.len());
                bytes.splice(at..bytes.len().min(at + length), text.bytes());
            }
        }
        let output = run(&["report", &Logs::of(&files).path(), "--redact", "--format", "html"]);
        prop_assert_eq!(output.status.code(), Some(0), "{}", String::from_utf8_lossy(&output.stderr));
    });
}

#[test]
fn lines_of_too_many_interleaved_hosts_are_left_out_and_not_misfiled() {
    let line = |number: usize| {
        let took = if number < 1000 { 600 } else { 9000 };
        format!("mq-{number}  | 2026-03-01 00:00:00 INFO FlushRealTimeService - Flush data to disk costs {took} ms\n")
    };
    let unlabelled = "2026-03-01 00:00:00 INFO FlushRealTimeService - Flush data to disk costs 9000 ms\n";
    let logs = Logs::of(&files([("compose.log", &((0..1002).map(line).collect::<String>() + unlabelled))]));
    let output = run(&["events", &logs.path()]);
    assert!(String::from_utf8_lossy(&output.stderr).contains("more than 1000 sources, so 3 lines"));
    let events = String::from_utf8_lossy(&output.stdout);
    assert_eq!((events.matches("600.0").count(), events.matches("9000.0").count()), (1000, 0));
}
