//! One body of code, mounted once for each protocol's host.
#![allow(clippy::duplicate_mod)]

use crate::{
    case::Case,
    outcome::{Outcome, Seconds},
    Result,
};

#[path = "."]
mod p27 {
    use host27 as host;
    #[path = "invoke_with_lists.rs"]
    mod invoke;
    pub mod run;
}

#[path = "."]
mod p28 {
    use host28 as host;
    mod invoke;
    pub mod run;
}

#[path = "."]
mod p29 {
    use host29 as host;
    mod invoke;
    pub mod run;
}

#[path = "."]
mod p30 {
    use host30 as host;
    mod invoke;
    pub mod run;
}

pub fn run(case: &Case, diagnostics: bool) -> Result<(Outcome, Seconds)> {
    if case.slots.iter().any(|slot| slot.archived) {
        let outcome = Outcome {
            error: Some("EntryArchived".to_owned()),
            ..Outcome::default()
        };
        return Ok((outcome, Seconds::default()));
    }
    match case.ledger.protocol_version {
        27 => p27::run::run(case, diagnostics),
        28 => p28::run::run(case, diagnostics),
        29 => p29::run::run(case, diagnostics),
        30 => p30::run::run(case, diagnostics),
        other => Err(format!("no host for protocol {other} is linked").into()),
    }
}
