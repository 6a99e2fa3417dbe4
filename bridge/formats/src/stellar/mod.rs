//! XDR, strkeys, contract specs and signatures.

mod boundary;
mod digest;
mod keys;
mod spec;
mod xdr;
