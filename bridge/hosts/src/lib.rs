//! The official hosts behind a plain C interface. `protocol` is one body, mounted once for each.

#![allow(clippy::duplicate_mod)]

mod abi;

use std::{
    error::Error,
    ffi::c_void,
    panic::{self, AssertUnwindSafe},
};

use abi::{FeeRates, Observer, Reply, Request, Usage};

#[path = "."]
mod p27 {
    use host27 as host;
    #[path = "entries/lists.rs"]
    mod entries;
    pub mod protocol;
}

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

#[path = "."]
mod p30 {
    use host30 as host;
    #[path = "entries/slots.rs"]
    mod entries;
    pub mod protocol;
}

fn linked(protocol: u32) -> Option<Protocol> {
    match protocol {
        27 => Some(p27::protocol::PROTOCOL),
        28 => Some(p28::protocol::PROTOCOL),
        29 => Some(p29::protocol::PROTOCOL),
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

#[no_mangle]
extern "C" fn costprof_hosts_invoke(
    request: &Request,
    observer: Option<&Observer>,
    this: *mut c_void,
    done: extern "C" fn(*mut c_void, &Reply),
) {
    let ran = panic::catch_unwind(AssertUnwindSafe(|| {
        let protocol = linked(request.ledger.protocol).ok_or("its host is not linked")?;
        (protocol.invoke)(request, observer, &|reply| done(this, reply))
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
    done(
        this,
        &Reply {
            refusal: refusal.as_str().into(),
            ..Reply::default()
        },
    );
}

#[no_mangle]
extern "C" fn costprof_hosts_resource_fee(protocol: u32, usage: &Usage, rates: &FeeRates) -> i64 {
    linked(protocol).map_or(-1, |protocol| (protocol.resource_fee)(usage, rates))
}
