//! The variables of a paused frame, and their bytes.

use addr2line::gimli::{
    self, AttributeValue, EvaluationResult, Expression, Location, Piece, Value,
};

use super::boundary::ffi::{DebugState, DebugVariable};
use super::entries::{Entries, Entry, Slice};
use super::types::size_of;
use crate::guard::Result;

/// Far more than is shown of any value.
const MAX_BYTES: u64 = 1 << 20;
const MAX_OPERATIONS: u32 = 1_000;

struct Frame<'s> {
    state: &'s DebugState<'s>,
    base: Option<u64>,
}

impl Frame<'_> {
    fn covers(&self, range: gimli::Range) -> bool {
        (range.begin..range.end).contains(&u64::from(self.state.offset))
    }

    fn is_inside(&self, block: &Entry) -> Result<bool> {
        let mut ranges = block.unit.die_ranges(&block.die)?;
        while let Some(range) = ranges.next()? {
            if self.covers(range) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn memory(&self, address: u64, size: u64) -> Option<&[u8]> {
        let rest = self.state.memory.get(usize::try_from(address).ok()?..)?;
        rest.get(..usize::try_from(size).ok()?)
    }

    /// The attribute's expression, or the one of its list that holds here.
    fn expression<'a>(
        &self,
        entry: &Entry<'_, 'a>,
        name: gimli::DwAt,
    ) -> Option<Expression<Slice<'a>>> {
        let value = entry.die.attr_value(name)?;
        if let AttributeValue::Exprloc(expression) = value {
            return Some(expression);
        }
        let mut list = entry.unit.attr_locations(value).ok()??;
        loop {
            let item = list.next().ok()??;
            if self.covers(item.range) {
                return Some(item.data);
            }
        }
    }

    fn locate<'a>(
        &self,
        entry: &Entry<'_, 'a>,
        name: gimli::DwAt,
    ) -> Option<Vec<Piece<Slice<'a>>>> {
        // A local may hold 64 bits, though an address has 32.
        let encoding = gimli::Encoding {
            address_size: 8,
            ..entry.unit.encoding()
        };
        let mut evaluation = self.expression(entry, name)?.evaluation(encoding);
        evaluation.set_max_iterations(MAX_OPERATIONS);
        let cell = |cells: &[u64], index: u32| Some(Value::Generic(*cells.get(index as usize)?));
        let mut need = evaluation.evaluate();
        loop {
            need = match need.ok()? {
                EvaluationResult::Complete => return Some(evaluation.result()),
                EvaluationResult::RequiresFrameBase => {
                    evaluation.resume_with_frame_base(self.base?)
                }
                EvaluationResult::RequiresWasmLocal { index } => {
                    evaluation.resume_with_wasm_value(cell(self.state.locals, index)?)
                }
                EvaluationResult::RequiresWasmGlobal { index } => {
                    evaluation.resume_with_wasm_value(cell(self.state.globals, index)?)
                }
                EvaluationResult::RequiresMemory { address, size, .. } => {
                    let size = size.min(entry.unit.header.address_size());
                    let bytes = self.memory(address, size.into())?.iter().rev();
                    let number = bytes.fold(0, |high, &low| high << 8 | u64::from(low));
                    evaluation.resume_with_memory(Value::Generic(number))
                }
                _ => return None,
            };
        }
    }

    fn is_indirect(&self, variable: &Entry) -> bool {
        let Some(expression) = self.expression(variable, gimli::DW_AT_location) else {
            return false;
        };
        let mut operations = expression.operations(variable.unit.encoding());
        std::iter::from_fn(|| operations.next().ok()?)
            .any(|operation| matches!(operation, gimli::Operation::Deref { .. }))
    }

    fn bytes(&self, variable: &Entry, size: u64) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        for piece in self.locate(variable, gimli::DW_AT_location)? {
            let size = piece
                .size_in_bits
                .map_or(size, |bits| bits / 8)
                .min(MAX_BYTES);
            bytes.extend_from_slice(&match piece.location {
                Location::Address { address } => self.memory(address, size)?.to_vec(),
                Location::Value { value } => {
                    let cell = value.to_u64(u64::MAX).ok()?.to_le_bytes();
                    cell.get(..size as usize)?.to_vec()
                }
                _ => return None,
            });
        }
        (bytes.len() as u64 == size.min(MAX_BYTES)).then_some(bytes)
    }
}

fn frame_base(function: &Entry, state: &DebugState) -> Option<u64> {
    let pieces = Frame { state, base: None }.locate(function, gimli::DW_AT_frame_base)?;
    match pieces.first()?.location {
        Location::Address { address } => Some(address),
        Location::Value { value } => value.to_u64(u64::MAX).ok(),
        _ => None,
    }
}

/// Parameters first, then from the outermost block inwards.
pub fn in_scope(
    entries: &Entries,
    function: usize,
    entry: usize,
    state: &DebugState,
) -> Result<Vec<DebugVariable>> {
    let base = frame_base(&entries.at(function)?, state);
    let frame = Frame { state, base };
    let mut variables = Vec::new();
    let mut scopes = vec![entries.at(entry)?];
    while let Some(scope) = scopes.pop() {
        for child in scope.children()? {
            match child.die.tag() {
                gimli::DW_TAG_lexical_block if frame.is_inside(&child)? => scopes.push(child),
                gimli::DW_TAG_formal_parameter | gimli::DW_TAG_variable => {
                    let typed = entries.holder(&child, &[gimli::DW_AT_type])?;
                    let Some(type_entry) = typed.reference(gimli::DW_AT_type) else {
                        continue;
                    };
                    variables.push(DebugVariable {
                        name: entries.holder(&child, &[gimli::DW_AT_name])?.name()?,
                        type_entry,
                        bytes: frame
                            .bytes(&child, size_of(entries, type_entry)?)
                            .unwrap_or_default(),
                        entry: child.unit.header.offset().0 + child.die.offset().0,
                        is_indirect: frame.is_indirect(&child),
                    });
                }
                _ => {}
            }
        }
    }
    Ok(variables)
}
