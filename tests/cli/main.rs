//! Runs the binary as a user does. One test binary, since each one links polars again.

mod advice;
mod blame;
mod chinese;
mod clocks;
mod collecting;
mod commands;
mod cuts;
mod differences;
mod docs;
mod exports;
mod figures;
mod forms;
mod groups;
mod health;
mod hosts;
mod layout;
mod limits;
mod looking;
mod loss;
mod misreadings;
mod notices;
mod outages;
mod periods;
mod privacy;
mod problems;
mod production;
mod recordings;
mod rejections;
mod reports;
mod safety;
#[path = "../../src/seeded.rs"]
mod seeded;
mod snapshots;
mod steadiness;
mod support;
