### answers.rs

happened-started = started

### format.rs

checked-application-log = Failed sends, in the applications' logs.

### story.rs

story-went-down = went down
story-found-gone = was found down
story-last-logged = logged for the last time
story-came-back = came back
story-running-again = was running again by this time
