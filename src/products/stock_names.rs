//! The file names that `--redact` may leave as they are.

use std::collections::BTreeSet;
use std::sync::LazyLock;

use super::registry::deployments;

/// Words in the names of logs that belong to no product.
const PLAIN_WORDS: &str = "log logs out txt json csv gz xz zst zip tar current previous pid srv state nohup stdout stderr \
                           dmesg messages syslog kern journal iostat sar vmstat cpu stat hs err";

/// Every word of it is one that the products themselves give their logs, so it gives nothing away.
pub fn is_a_stock_file_name(name: &str) -> bool {
    static STOCK: LazyLock<BTreeSet<String>> = LazyLock::new(|| {
        let usual = deployments().into_iter().map(|deployment| deployment.names());
        let patterns = usual.flat_map(|names| [names.programs, names.stems, names.openings].concat());
        patterns.chain([PLAIN_WORDS]).flat_map(words).collect()
    });
    words(name).all(|word| STOCK.contains(&word))
}

fn words(text: &str) -> impl Iterator<Item = String> {
    text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()).map(str::to_lowercase)
}
