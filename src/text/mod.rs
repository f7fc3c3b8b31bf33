//! Text from logs on its way out: what of it may be shown, and how it is kept harmless.

mod harmless;
mod quote;
mod trace;
mod vocabulary;

pub use harmless::{printable, shell_word};
pub use quote::{Excerpt, Quote};
pub use trace::{exception_in, is_exception_line, is_frame};
