//! What a cause gets to look at of one group, and what it hands back.

mod detection;
mod flow;
mod members;
mod progress;
mod rebalances;
mod view;

pub use detection::GroupDetection;
pub use flow::{Minute, flows};
pub use members::{Life, lives};
pub use progress::{Progress, Step, runs};
pub use rebalances::rebalances;
pub use view::{GroupView, Spell};
