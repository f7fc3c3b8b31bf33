//! `collect`, through stand-ins for ssh and kubectl that run the script in a folder. Nothing leaves this machine.

use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::process::Output;

use crate::support::*;

/// A host is a folder beside `bin`, and the home directory of its commands.
const SSH: &str = r#"#!/bin/sh
while [ "$1" != -- ]; do shift; done
[ "$2" != hanging ] || exec sleep 30
cd "$(dirname "$0")/../${2#*@}" 2>/dev/null || { echo "ssh: Could not resolve hostname $2" >&2; exit 255; }
HOME=$PWD exec "$3"
"#;

fn hosts(mut files: Files) -> Logs {
    files.extend([("bin/ssh".into(), SSH.into()), ("bin/kubectl".into(), include_bytes!("kubectl.sh").into())]);
    let hosts = Logs::of(&files);
    for program in ["bin/ssh", "bin/kubectl"] {
        fs::set_permissions(hosts.join(program), fs::Permissions::from_mode(0o755)).unwrap();
    }
    hosts
}

fn in_home_directories(recording: &str) -> Files {
    files_of(recording)
        .into_iter()
        .map(|(name, bytes)| (name.replace("/rocketmqlogs/", "/logs/rocketmqlogs/"), bytes))
        .collect()
}

fn collect(hosts: &Logs, arguments: &[&str]) -> Output {
    let path = format!("{}:{}", hosts.join("bin"), std::env::var("PATH").unwrap());
    command(&[&["collect", "-o", &hosts.beside("bundle.tar.gz")], arguments].concat())
        .env("PATH", path)
        .output()
        .unwrap()
}

fn members(bundle: &str) -> Files {
    let mut archive = tar::Archive::new(flate2::read::GzDecoder::new(fs::File::open(bundle).unwrap()));
    let read = |member: std::io::Result<tar::Entry<'_, _>>| {
        let member = member.unwrap();
        (member.path().unwrap().display().to_string(), std::io::read_to_string(member).unwrap().into_bytes())
    };
    archive.entries().unwrap().map(read).collect()
}

#[test]
fn a_bundle_gives_the_answer_and_names_the_hosts_that_it_lacks() {
    let hosts = hosts(in_home_directories("rmq-slow-disk-5.3.3"));
    let output = collect(&hosts, &["mq-1", "ops@mq-2", "app-1", "nowhere", "hanging", "--timeout", "8s"]);
    assert!(output.status.success());
    assert_has(
        &String::from_utf8_lossy(&output.stderr),
        &["nowhere: ssh: Could not resolve", "hanging: it sent nothing for 8.0 s"],
    );
    let diagnosis = json(&[&hosts.beside("bundle.tar.gz")]);
    assert_eq!(
        (&diagnosis["problems"][0]["subject"], &diagnosis["problems"][0]["cause"]),
        (&"mq-1".into(), &"slow-disk".into())
    );
    assert!(number(&diagnosis["client_errors"]["attempts"]) > 0);
}

#[test]
fn neither_a_secret_nor_a_message_nor_an_old_rotation_is_taken() {
    let hosts = hosts(files([
        ("mq-1/logs/rocketmqlogs/store.log", "now\n"),
        ("mq-1/logs/rocketmqlogs/otherdays/store.1.log", "long ago\n"),
        ("mq-1/rocketmq/conf/broker.conf", "brokerName=broker-a\nsecretKey=hunter2\n"),
        ("mq-1/store/commitlog/00000000000000000000.log", "hunter2\n"),
    ]));
    let rotation = fs::File::open(hosts.join("mq-1/logs/rocketmqlogs/otherdays/store.1.log")).unwrap();
    rotation.set_modified(std::time::UNIX_EPOCH).unwrap();
    assert!(collect(&hosts, &["mq-1", "--include", "store/*/*"]).status.success());
    let bundle = members(&hosts.beside("bundle.tar.gz"));
    assert_eq!(bundle["mq-1/broker.conf"], b"brokerName=broker-a\n");
    assert_eq!(Vec::from_iter(bundle.keys().filter(|name| name.ends_with(".log"))), ["mq-1/rocketmqlogs/store.log"]);
}

#[test]
fn pods_are_found_by_their_labels_and_give_their_output() {
    let hosts = hosts(files([
        ("kafka-0/.labels", "app=kafka\n"),
        ("kafka-0/.current", "this run\n"),
        ("kafka-0/.previous", "the last run\n"),
        ("web-0/.labels", "app=web\n"),
        ("web-0/.current", "another's\n"),
    ]));
    assert!(collect(&hosts, &["-l", "app=kafka"]).status.success());
    let bundle = members(&hosts.beside("bundle.tar.gz"));
    assert!(bundle.keys().all(|name| name.starts_with("kafka-0/")));
    assert_eq!(
        (&bundle["kafka-0/stdout.log"][..], &bundle["kafka-0/stdout-previous.log"][..]),
        (&b"this run\n"[..], &b"the last run\n"[..])
    );
}

#[test]
fn a_dry_run_only_prints_and_a_name_stays_a_name() {
    assert!(text(&["collect", "mq-1", "--dry-run"]).starts_with("ssh -T -o "));
    assert_has(&refusal(&["collect", "mq-1;id", "--dry-run"]), &["is no host or pod name"]);
}

#[test]
fn with_no_path_it_reads_this_host() {
    let hosts = Logs::of(&in_home_directories("rmq-slow-disk-5.3.3"));
    let output = command(&[]).env("HOME", hosts.join("mq-1")).output().unwrap();
    assert_has(&String::from_utf8_lossy(&output.stdout), &["(broker-a) has a slow disk"]);
}

#[test]
fn a_manifest_tells_a_dead_broker_from_a_log_that_was_copied() {
    let mut logs = only(&files_of("rmq-healthy-5.3.3"), |name| name.starts_with("mq-1/"));
    let mut verdicts_if = |running: &str| {
        let manifest = ["mqdoctor-manifest 1", running].map(|fact| format!("2026-12-25T23:00:00+08:00 {fact}\n"));
        logs.insert("mq-1/mqdoctor-manifest.txt".into(), manifest.concat().into());
        verdicts(&diagnose(&logs))
    };
    assert_eq!(verdicts_if("running rocketmq-broker"), [""; 0]);
    assert_eq!(verdicts_if("running unknown"), [""; 0]);
    assert_eq!(verdicts_if("running none"), ["mq-1 faulty crash"]);
}

#[test]
fn a_file_that_differs_from_the_running_broker_is_pointed_out() {
    let mut logs = only(&files_of("rmq-healthy-5.3.3"), |name| name.starts_with("mq-1/"));
    logs.insert("mq-1/broker.conf".into(), "brokerName=broker-z\nsecretKey=hunter2\n".into());
    let diagnosis = diagnose(&logs).to_string();
    assert!(diagnosis.contains("brokerName is broker-a, and broker-z in the file") && !diagnosis.contains("hunter2"));
}

#[test]
fn a_list_is_the_same_in_a_dump_and_in_a_file() {
    let dump = "[2026-03-12 14:05:09,417] INFO KafkaConfig values: \n\tnode.id = 1\n\tprocess.roles = [broker, controller]\n (kafka.server.KafkaConfig)\n";
    let differs = |file| {
        diagnose(&files([("k/server.log", dump), ("k/server.properties", file)]))["missing"]
            .to_string()
            .contains("in the file")
    };
    assert!(!differs("node.id=1\nprocess.roles=broker,controller\n") && differs("node.id=1\nprocess.roles=broker\n"));
}

#[test]
fn a_settings_file_without_a_port_gives_the_default_one() {
    let diagnosis = diagnose(&files([
        ("mq-1/store.log", "2026-03-12 14:05:09 INFO FlushRealTimeService - Flush data to disk costs 712 ms\n"),
        ("mq-1/broker.conf", "brokerName=broker-a\nbrokerIP1=192.0.2.21\n"),
    ]));
    assert_eq!(host(&diagnosis, "mq-1")["processes"][0]["address"], "192.0.2.21:10911");
}
