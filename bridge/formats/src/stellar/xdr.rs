//! Reading and writing, for the other modules.

use std::any::type_name;

use costprof_xdr_json::limits;
use stellar_xdr::{ReadXdr, VecM, WriteXdr};

use super::boundary::ffi::Encoded;
use crate::guard::Result;

pub fn invalid<T>(cause: impl std::fmt::Display) -> String {
    let name = type_name::<T>().rsplit(':').next().unwrap_or_default();
    format!("not a valid {name} ({cause})")
}

pub fn read<T: ReadXdr>(xdr: &[u8]) -> Result<T> {
    Ok(T::from_xdr(xdr, limits(xdr.len())).map_err(invalid::<T>)?)
}

pub fn write<T: WriteXdr>(value: &T) -> Result<Vec<u8>> {
    Ok(value.to_xdr(limits(usize::MAX)).map_err(invalid::<T>)?)
}

/// One call for C++, which could only push the bytes one at a time.
pub fn encoded(xdr: &[u8]) -> Encoded {
    Encoded { xdr: xdr.into() }
}

pub fn read_each<T: ReadXdr>(values: &[Encoded]) -> Result<VecM<T>> {
    let values: Result<Vec<T>> = values.iter().map(|value| read(&value.xdr)).collect();
    Ok(values?.try_into()?)
}

pub fn write_each<T: WriteXdr>(values: &[T]) -> Result<Vec<Encoded>> {
    let written = |value| Ok(Encoded { xdr: write(value)? });
    values.iter().map(written).collect()
}

/// A union's arm as XDR-JSON names it: "TxBadSeq" becomes "tx_bad_seq".
pub fn arm_name(name: &str) -> String {
    let mut snake = String::new();
    for letter in name.chars() {
        if letter.is_ascii_uppercase() && !snake.is_empty() {
            snake.push('_');
        }
        snake.push(letter.to_ascii_lowercase());
    }
    snake
}
