//! XDR, strkeys, contract specs and signatures.

mod boundary;
mod digest;
mod xdr;
