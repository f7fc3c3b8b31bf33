//! A client uses a topic that the cluster does not have.

use std::collections::BTreeSet;

use super::groups::shut_out::missing_topics;
use super::turned_away::detection;
use crate::cluster::Presence;
use crate::episode::{Confidence, Detection, Episode, Rule, SignalSet};
use crate::model::{Cause, ErrorCode};
use crate::phrase::{Arg, phrase};

pub static RULE: Rule = Rule { cause: Cause::MissingTopic, confirm, in_a_group: missing_topics, ..Rule::PLAIN };

fn confirm<'a>(episode: &Episode<'a>, _: SignalSet<'a>) -> Option<Detection<'a>> {
    let rejections = episode.rejections(Cause::MissingTopic)?;
    let (topic, topics) = (rejections.gist.topic, Arg::list(rejections.topics()));
    let says_so = |error| {
        matches!(error, ErrorCode::UnknownTopicOrPartition | ErrorCode::TopicNotExist | ErrorCode::TopicNotFound)
    };
    let was_told = !rejections.own.is_empty() || rejections.attempts.iter().any(|attempt| says_so(attempt.code()));
    let brokers_ran = episode.watched_brokers().next().is_some();
    if was_told {
        // A name server forgets a topic when all its brokers are gone.
        let by_a_name_server = rejections.attempts.iter().any(|attempt| attempt.code() == ErrorCode::NoRouteInfo);
        let answered = rejections.attempts.iter().filter(|attempt| says_so(attempt.code()));
        let of_attempts = answered.filter_map(|attempt| attempt.error.topic_name());
        let unknown: BTreeSet<&str> = of_attempts.chain(rejections.topics_in_own_lines()).collect();
        // The others merely had no route.
        let topic = topic.map(|topic| topic.as_str()).filter(|topic| unknown.contains(topic));
        let (topic, topics) = (topic.or(unknown.first().copied()), Arg::list(unknown));
        let found = detection(episode, &rejections, phrase!("missing-topic-why", topics))
            .doubted_if(!brokers_ran && by_a_name_server);
        return Some(found.claiming(|who| phrase!("missing-topic-claim", who, topic)));
    }
    let found = detection(episode, &rejections, phrase!("missing-topic-no-route", topics));
    // A broker whose logs are not here may have the topic, and be down or read-only.
    let mut brokers =
        episode.process.role().broker().into_iter().flat_map(|role| episode.observations.cluster.with_role(role));
    let confidence = if brokers_ran && brokers.all(|(_, broker)| broker.presence != Presence::Named) {
        Confidence::Medium
    } else {
        Confidence::Low
    };
    Some(found.claiming(|who| phrase!("missing-topic-no-route-claim", who, topic)).at_most(confidence))
}
