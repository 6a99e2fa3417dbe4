//! The official hosts behind a plain C interface. `protocol` is compiled once for each host.

#![allow(clippy::duplicate_mod)]

mod abi;
mod inputs;

use costprof_allocator as _;
use std::{
    error::Error,
    panic::{self, AssertUnwindSafe},
};

use abi::{FeeRates, Observer, Reply, Request, Text, Usage};

#[cfg(feature = "all-protocols")]
#[path = "."]
mod p27 {
    use host27 as host;
    #[path = "entries/lists.rs"]
    mod entries;
    pub mod protocol;
}

#[cfg(feature = "all-protocols")]
#[path = "."]
mod p28 {
    use host28 as host;
    #[path = "entries/slots.rs"]
    mod entries;
    pub mod protocol;
}

#[path = "."]
mod p29 {
    use host29 as host;
    #[path = "entries/slots.rs"]
    mod entries;
    pub mod protocol;
}

#[cfg(feature = "all-protocols")]
#[path = "."]
mod p30 {
    use host30 as host;
    #[path = "entries/slots.rs"]
    mod entries;
    pub mod protocol;
}

fn linked(protocol: u32) -> Option<Protocol> {
    match protocol {
        #[cfg(feature = "all-protocols")]
        27 => Some(p27::protocol::PROTOCOL),
        #[cfg(feature = "all-protocols")]
        28 => Some(p28::protocol::PROTOCOL),
        29 => Some(p29::protocol::PROTOCOL),
        #[cfg(feature = "all-protocols")]
        30 => Some(p30::protocol::PROTOCOL),
        _ => None,
    }
}

type Refusable<T> = Result<T, Box<dyn Error>>;
type Done<'a> = &'a dyn Fn(&Reply);

struct Protocol {
    invoke: fn(&Request, Option<&Observer>, Done) -> Refusable<()>,
    resource_fee: fn(&Usage, &FeeRates) -> i64,
}

fn invoke(request: &Request, observer: Option<&Observer>, done: Done) {
    let ran = panic::catch_unwind(AssertUnwindSafe(|| {
        let protocol = linked(request.ledger.protocol).ok_or("its host is not linked")?;
        (protocol.invoke)(request, observer, done)
    }));
    let refusal = match ran {
        Ok(Ok(())) => return,
        Ok(Err(error)) => error.to_string(),
        Err(payload) => {
            let text = payload.downcast_ref::<String>().map(String::as_str);
            let text = text.or_else(|| payload.downcast_ref::<&str>().copied());
            format!("the host panicked: {}", text.unwrap_or("no message"))
        }
    };
    done(&Reply {
        refusal: Text::of(&refusal),
        ..Reply::default()
    });
}
