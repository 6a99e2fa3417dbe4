//! Keeps panics on this side of the boundary, where `cxx` would abort on them.

use std::{
    error::Error,
    panic::{self, AssertUnwindSafe},
    sync::Once,
};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// Runs a third party's parser on untrusted input, and turns a panic in it into an error.
pub fn guarded<T>(work: impl FnOnce() -> Result<T>) -> Result<T> {
    static SILENCE: Once = Once::new();
    SILENCE.call_once(|| panic::set_hook(Box::new(|_| {})));
    panic::catch_unwind(AssertUnwindSafe(work)).unwrap_or_else(|payload| {
        let text = payload.downcast_ref::<String>().map(String::as_str);
        let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
        Err(text.unwrap_or("malformed input").into())
    })
}
