//! `query` and `stats` in the small build, which has neither.

use anyhow::{Result, bail};

/// Not in this small build
#[derive(clap::Args)]
#[command(disable_help_flag = true)]
pub struct Arguments {
    #[arg(allow_hyphen_values = true, hide = true)]
    _ignored: Vec<std::ffi::OsString>,
}

pub fn run<T>(_: &Arguments) -> Result<T> {
    bail!(
        "this is the small build, without `query` and `stats`. The archive without \"small\" in its name has them, \
         and so has `cargo install`"
    )
}
