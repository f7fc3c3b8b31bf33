//! Fetches logs from hosts and pods, with nothing installed there. It is the only stage that reaches another machine.

mod answer;
mod bundle;
mod manifest;
mod places;
mod pods;
mod running;
mod target;

pub use bundle::{Collected, collect, pack};
pub use running::shown;
pub use target::{Kubectl, Request, Target, logs_here};
