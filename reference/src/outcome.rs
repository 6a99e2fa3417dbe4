//! What is printed of a run. XDR is in base64.

use crate::case::Case;
use base64::{engine::general_purpose::STANDARD, Engine};
use serde::Serialize;

#[derive(Default, Serialize)]
pub struct Outcome {
    pub case: String,
    pub totals: Totals,
    /// An `ScVal`.
    pub result: Option<String>,
    pub error: Option<String>,
    pub events: Vec<String>,
    pub changes: Vec<Change>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub diagnostics: Vec<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub seconds: Option<Seconds>,
}

#[derive(Default, Serialize)]
pub struct Totals {
    pub cpu: u64,
    pub memory: u64,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Seconds {
    /// The host's entry point alone, as on a validator, whose modules are already translated.
    pub invoke: f64,
    pub with_translation: f64,
}

impl Seconds {
    pub fn min(self, other: Self) -> Self {
        Self {
            invoke: self.invoke.min(other.invoke),
            with_translation: self.with_translation.min(other.with_translation),
        }
    }
}

/// An entry whose content or lifetime is no longer as in the snapshot. Removed ones have neither.
#[derive(Serialize)]
pub struct Change {
    key: String,
    entry: Option<String>,
    live_until: Option<u32>,
}

pub fn base64(xdr: &[u8]) -> String {
    STANDARD.encode(xdr)
}

impl Change {
    /// From what the host reports for every key, changed or not.
    pub fn of(
        case: &Case,
        key: &[u8],
        read_only: bool,
        written: Option<&[u8]>,
        live_until: Option<u32>,
    ) -> Option<Self> {
        let slot = case.slots.iter().find(|slot| slot.key == key)?;
        let old = slot.entry.as_ref();
        let old_xdr = old.map(|entry| entry.xdr.as_slice());
        let new_xdr = if read_only { old_xdr } else { written };
        let live_until = new_xdr.and(live_until);
        let same = new_xdr == old_xdr && live_until == old.and_then(|entry| entry.live_until);
        (!same || slot.restored).then(|| Self {
            key: base64(key),
            entry: new_xdr.map(base64),
            live_until,
        })
    }
}
