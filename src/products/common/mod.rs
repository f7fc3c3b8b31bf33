//! What all servers and clients have in common: starts and stops, settings, failed sends, warnings.

mod answers;
mod attempts;
mod commands;
mod deployment;
mod format;
mod group_lines;
mod life;
mod milestones;
mod outages;
mod rejections;
mod server_trouble;
mod skew;
mod story;
mod strangers;

pub use attempts::{logged_by, merged};
pub use commands::word;
pub use format::Common;
pub use group_lines::group_news;
pub use life::REGISTRATION_PERIOD;
pub use milestones::was_refused;
pub use outages::{add_outages, drop_start_up_noise};
pub use rejections::{add_rejections, rejections_in};
pub use server_trouble::server_trouble;
pub use skew::correct_skew;
pub use story::{coming_back, going_down};
pub use strangers::{ONE_SPELL, persists};
