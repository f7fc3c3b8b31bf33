#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| mqdoctor_fuzz::wrapper(bytes));
