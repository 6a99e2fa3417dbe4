//! All that C++ can call of the Candid crates.
