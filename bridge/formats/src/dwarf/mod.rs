//! DWARF and symbol names.

mod boundary;
mod declarations;
mod entries;
mod line_table;
mod prune;
mod reader;
mod types;
mod variables;

/// A Rust symbol's path without its hash. Any other name is kept.
fn demangle(symbol: &[u8]) -> String {
    format!(
        "{:#}",
        rustc_demangle::demangle(&String::from_utf8_lossy(symbol))
    )
}
