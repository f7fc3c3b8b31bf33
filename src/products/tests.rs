//! What must hold of the products together.

use std::path::Path;
use std::sync::LazyLock;

use strum::VariantArray;

use super::questions::program;
use super::registry::{PRODUCTS, formats};
use crate::cluster::{Folder, PathNames};
use crate::input::{self, Argument};
use crate::model::{Owner, Role};
use crate::read::{Catalogue, ReadSettings, Storm, Wanted, read, told_lines};

fn digested(path: &Path, block_bytes: usize, threads: usize, most_single_events: usize) -> String {
    static CATALOGUE: LazyLock<&Catalogue> = LazyLock::new(|| Catalogue::new(&formats(), Vec::new()));
    let storm = Storm::beyond(most_single_events);
    let settings = ReadSettings { block_bytes, storm, ..ReadSettings::new(|| &CATALOGUE, Wanted::default()) };
    let sources = input::discover(&[Argument::parse(path)]).unwrap();
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    format!("{:?}", pool.install(|| read(&sources, &formats(), &settings)))
}

#[test]
fn threads_and_blocks_never_change_a_digest() {
    let (fixtures, plain) = (Path::new(env!("CARGO_MANIFEST_DIR")).join("fixtures"), tempfile::tempdir().unwrap());
    for recording in ["rmq-slow-disk-5.3.3", "kafka-slow-disk-2.2.1"] {
        let packed = std::fs::File::open(fixtures.join("recordings").join(recording).join("logs.tar.xz")).unwrap();
        tar::Archive::new(lzma_rust2::XzReader::new(std::io::BufReader::new(packed), false))
            .unpack(plain.path())
            .unwrap();
    }
    let numbered = |line: u32| {
        let word: String = (line % 700).to_string().bytes().map(|digit| char::from(digit - b'0' + b'a')).collect();
        format!("[2026-03-12 {:02}:05:09,417] WARN Lost it again (kafka.log.Log{word})\n", line / 100)
    };
    std::fs::write(plain.path().join("server.log"), (0..2000).map(numbered).collect::<String>()).unwrap();
    for path in [plain.path(), &fixtures.join("slow-disk"), &fixtures.join("gc")] {
        // With the lower limit, a storm becomes known while some files are done and others are not.
        for most_single_events in [usize::MAX, 300] {
            let whole = digested(path, 1 << 22, 1, most_single_events);
            for (cut, threads) in [(97, 2), (4096, 3)] {
                let cut_up = digested(path, cut, threads, most_single_events);
                assert!(cut_up == whole, "{} cut as {cut:?}, a storm beyond {most_single_events}", path.display());
            }
        }
    }
}

#[test]
fn every_example_in_the_catalogue_is_matched_by_its_own_entry() {
    let catalogue = Catalogue::new(&formats(), Vec::new());
    let mut ids = std::collections::BTreeSet::new();
    for entry in catalogue.entries {
        assert!(ids.insert(&entry.id), "{} is there twice", entry.id);
        assert!(entry.versions.is_some() && entry.source.is_some() && entry.check.is_some(), "{}", entry.id);
        let lines = told_lines(entry.example.as_ref().unwrap());
        let system = if let Owner::Product(system) = entry.owner { Some(system) } else { None };
        let best = catalogue.best_match(&lines, |other| other.can_be_in(system));
        assert_eq!(best.map(|found| &found.entry.id), Some(&entry.id));
    }
}

#[test]
fn every_role_has_its_program() {
    for role in Role::VARIANTS {
        assert_eq!(program(*role).role, *role);
    }
}

fn path_names() -> PathNames {
    PathNames::new(&PRODUCTS.map(|product| product.names()))
}

#[test]
fn a_host_in_a_file_name_is_told_from_the_logs_own_name() {
    let names = path_names();
    for (name, host) in [
        ("mq-2_store.log", Some("mq-2")),
        ("broker-a_broker_default.log", Some("broker-a")),
        ("mq-1_rmq_broker_gc_pid7_2026-12-25_19-26-38.log.0.current", Some("mq-1")),
        ("kafka-1.kafkaServer-gc.log", Some("kafka-1")),
        ("store-mq-2.log", Some("mq-2")),
        ("rmq_broker_gc.log", None),
        ("broker_default.log", None),
        ("kafka-server.log", None),
        ("server.log.2024-03-05-10", None),
    ] {
        assert_eq!(names.host_in(name), host, "{name}");
    }
}

#[test]
fn releases_are_not_hosts() {
    let names = path_names();
    for release in ["kafka_2.13-3.9.1", "rocketmq-all-4.9.4-bin-release", "kafka"] {
        assert_eq!(names.classify(release), Folder::Program, "{release}");
    }
    for host in ["kafka-1", "kafka-1.example.com", "kafka-10.0.0.2", "broker-a"] {
        assert_eq!(names.classify(host), Folder::Named, "{host}");
    }
}

#[test]
fn a_gauge_keeps_the_text_of_its_highest_line() {
    let line = |used| {
        format!(
            "2026-03-12 14:05:09 INFO StoreScheduledThread1 - physic disk maybe full soon, so reclaim space, {used}\n"
        )
    };
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("store.log"), ["0.76", "0.84", "0.80"].map(line).concat()).unwrap();
    let digest = digested(folder.path(), 4096, 1, usize::MAX);
    assert!(digest.contains("line: 2, writer: RocketBroker, kind: ShortOfSpace { disk_percent: Some(84) }, text: Some(Excerpt(\"physic disk maybe full soon, so reclaim space, 0.84"), "{digest}");
}
