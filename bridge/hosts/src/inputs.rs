//! The host has no hook around its decoding, but it asks for each input's bytes as it gets to it.

use crate::abi::{Observer, Stage};

#[derive(Clone, Copy)]
pub struct Inputs<'a>(pub Option<&'a Observer>);

pub struct Input<'a> {
    bytes: &'a [u8],
    observer: Option<&'a Observer>,
    stage: Stage,
    slot: usize,
}

impl<'a> Inputs<'a> {
    pub fn of(self, stage: Stage, bytes: &'a [u8]) -> Input<'a> {
        Input {
            bytes,
            observer: self.0,
            stage,
            slot: 0,
        }
    }

    pub fn entry(self, slot: usize, bytes: &'a [u8]) -> Input<'a> {
        Input {
            slot,
            ..self.of(Stage::Entry, bytes)
        }
    }
}

impl AsRef<[u8]> for Input<'_> {
    fn as_ref(&self) -> &[u8] {
        if let Some(observer) = self.observer {
            (observer.stage)(observer.context, self.stage, self.slot);
        }
        self.bytes
    }
}
