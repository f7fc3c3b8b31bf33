### downtime.rs

down-exactly = It was down for { $length }.
down-at-most =
    It was down for at most { $length }: it was last seen at { $last_seen }, and was running again at { $back }.
down-at-least =
    It last logged at { $last_seen }. From { $gone }, when it was found down, it was down for at least { $length }.
down-for-at-least = It was down for at least { $length }.
down-since-unknown = No log shows when it stopped.
down-several-times = It was down { TIMES($times) }, for { $length } in all.
down-once-more = Then it went down once more.
down-not-back = No log shows it coming back.
down-at-the-end = It was still down at the end of the chosen period.
down-replaced = Its next start was in a new cluster, with another cluster id.
at-least = at least { $length }
at-most = at most { $length }
about = about { $length }

### scope.rs

peers-had-none = { $hosts } had none in that time.
