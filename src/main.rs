use std::process::ExitCode;

fn main() -> ExitCode {
    mqdoctor::run(std::env::args_os())
}
