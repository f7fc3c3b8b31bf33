use super::Sign::*;
use super::*;

const BEGINS: Sign = Begins { follows_on: true };
const HOOK: Sign = Stops { ends_a_start: true };
const SERVES: Sign = Serves { for_the_last: 0 };
const PEER: Sign = Refuses { witness: 1, is_a_server: true };
const CLIENT: Sign = Refuses { witness: 2, is_a_server: false };

fn life(signs: &[(i64, Sign)]) -> Life<()> {
    let milestone = |&(second, sign): &(i64, Sign)| Milestone { at: Instant(second * SECOND), sign, source: () };
    follow(&signs.iter().map(milestone).collect::<Vec<_>>(), Instant(9000 * SECOND))
}

/// How each outage began, its first and last second, and how to read them.
fn outages(signs: &[(i64, Sign)]) -> Vec<(Stop, i64, i64, Downtime)> {
    let told = |it: &Outage<()>| (it.stop, it.span.start.0 / SECOND, it.span.end.0 / SECOND, it.downtime);
    life(signs).outages.iter().map(told).collect()
}

#[test]
fn a_first_start_is_no_outage() {
    assert_eq!(outages(&[(0, PEER), (1, BEGINS), (2, Recovers { was_clean: true }), (5, Ready), (6, Ready)]), []);
}

#[test]
fn lines_that_open_a_start_are_no_run_before_it() {
    const AT: i64 = 1_700_000_000;
    assert_eq!(outages(&[(AT, Logs), (AT + 1, BEGINS), (AT + 5, Ready)]), []);
    assert_eq!(outages(&[(AT, Logs), (AT + 5, Ready)]), []);
    let after_a_crash = [(AT, Logs), (AT + 1, BEGINS), (AT + 2, Recovers { was_clean: false }), (AT + 5, Ready)];
    assert_eq!(outages(&after_a_crash), [(Stop::Unclean, AT + 2, AT + 5, Downtime::Unknown)]);
}

#[test]
fn an_orderly_stop_is_exact_and_is_not_back_until_a_line_says_so() {
    let stopped = [(0, Ready), (300, HOOK), (302, Logs), (302, Rejoins)];
    assert_eq!(outages(&stopped), [(Stop::Orderly, 300, 9000, Downtime::NotBack)]);
    let restarted = [&stopped[..], &[(330, BEGINS), (335, Ready)]].concat();
    assert_eq!(outages(&restarted), [(Stop::Orderly, 300, 335, Downtime::Exact)]);
}

#[test]
fn a_crash_is_dated_by_a_pulse_or_else_bounded() {
    let with = |before: &[(i64, Sign)]| {
        outages(&[before, &[(400, BEGINS), (401, Recovers { was_clean: false }), (410, Ready)]].concat())
    };
    assert_eq!(with(&[(100, Pulse), (101, Logs)]), [(Stop::Unclean, 100, 410, Downtime::Exact)]);
    assert_eq!(with(&[(100, Logs)]), [(Stop::Unclean, 100, 410, Downtime::AtMost)]);
    assert_eq!(with(&[(100, Logs), (340, CLIENT), (350, PEER)]), [(Stop::Unclean, 350, 410, Downtime::AtLeast)]);
    assert_eq!(with(&[]), [(Stop::Unclean, 401, 410, Downtime::Unknown)]);
}

#[test]
fn a_missing_shutdown_is_a_crash_only_in_a_file_that_would_have_it() {
    let after = |follows_on| outages(&[(0, Ready), (300, Begins { follows_on }), (310, Ready)])[0].0;
    assert_eq!([after(true), after(false)], [Stop::BrokeOff, Stop::Unknown]);
    let announced = [(0, Ready), (280, AnnouncesStop), (300, Begins { follows_on: false }), (310, Ready)];
    assert_eq!(outages(&announced), [(Stop::Orderly, 280, 310, Downtime::Exact)]);
}

#[test]
fn the_end_of_a_log_is_an_outage_only_if_others_lose_the_server_then() {
    let refused_by = |witness| [(100, Pulse), (101, witness), (110, witness), (120, witness)];
    assert_eq!(outages(&refused_by(CLIENT)), [(Stop::BrokeOff, 100, 9000, Downtime::NotBack)]);
    assert_eq!(outages(&[(100, Pulse), (130, CLIENT), (140, CLIENT), (150, CLIENT)]), []);
    assert_eq!(outages(&[&[(90, CLIENT)], &refused_by(CLIENT)[..]].concat()), []);
    assert_eq!(outages(&refused_by(PEER)), [(Stop::BrokeOff, 100, 9000, Downtime::NotBack)]);
    assert_eq!(outages(&[&refused_by(PEER)[..], &[(130, Rejoins)]].concat()), []);
}

#[test]
fn one_word_of_a_server_is_enough_in_the_second_that_the_pulse_ends() {
    assert_eq!(outages(&[(100, Pulse), (101, PEER)]), [(Stop::BrokeOff, 100, 9000, Downtime::NotBack)]);
    assert_eq!(outages(&[(100, Pulse), (120, PEER)]), []);
    assert_eq!(outages(&[(8996, Pulse), (8997, PEER)]), []);
}

#[test]
fn refusals_that_began_while_it_logged_are_a_wrong_address() {
    assert_eq!(outages(&[(80, PEER), (90, PEER), (100, Logs), (101, PEER), (110, PEER), (120, PEER)]), []);
}

#[test]
fn each_start_that_ends_in_its_shutdown_hook_failed_once() {
    let tries = [(0, Ready), (300, HOOK), (310, BEGINS), (315, Pulse), (316, HOOK), (330, BEGINS), (336, FailsToStart)];
    let signs = [&tries[..], &[(337, FailsToStart), (338, HOOK), (400, BEGINS), (405, Ready)]].concat();
    let failed: Vec<_> =
        life(&signs).failed_starts.iter().map(|it| (it.span.length() / SECOND, it.is_stated)).collect();
    assert_eq!(failed, [(20, false), (70, true)]);
    assert_eq!(outages(&signs), [(Stop::Orderly, 300, 405, Downtime::Exact)]);
}

#[test]
fn a_second_copy_that_fails_beside_the_first_is_no_crash() {
    let signs = [(0, Ready), (300, BEGINS), (301, Recovers { was_clean: false }), (302, FailsToStart), (900, SERVES)];
    assert_eq!((outages(&signs), life(&signs).failed_starts.len()), (vec![], 1));
}

#[test]
fn a_start_whose_lines_are_lost_bounds_the_outage() {
    let woke = Serves { for_the_last: 1000 * SECOND };
    assert_eq!(outages(&[(0, HOOK), (5000, woke)]), [(Stop::Orderly, 0, 4000, Downtime::AtMost)]);
}

#[test]
fn a_start_in_a_new_cluster_ends_no_outage() {
    let signs = [(0, Ready), (300, HOOK), (8000, BEGINS), (8001, JoinsNewCluster), (8002, Ready)];
    assert_eq!(outages(&signs), [(Stop::Orderly, 300, 300, Downtime::Replaced)]);
}

#[test]
fn a_server_without_logs_is_down_on_the_word_of_two_peers() {
    let other = Refuses { witness: 3, is_a_server: true };
    let refused_by = |second| [(100, PEER), (101, second), (102, PEER), (103, second), (105, second)];
    assert_eq!(outages(&refused_by(other)), [(Stop::Unknown, 100, 9000, Downtime::NotBack)]);
    assert_eq!(outages(&refused_by(CLIENT)), []);
    assert_eq!(outages(&[&refused_by(other)[..], &[(160, Rejoins)]].concat()), []);
}
