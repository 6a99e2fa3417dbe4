//! `addr2line` over a module's custom sections.

use addr2line::Context;

use super::boundary::ffi::{
    DebugDeclaration, DebugFrame, DebugRange, DebugSection, DebugState, DebugType, DebugVariable,
};
use super::entries::{Entries, Slice};
use super::{declarations, types, variables};
use crate::guard::{guarded, Result};

/// Linkers give the code that they drop one of the two highest addresses.
pub const FIRST_TOMBSTONE: u64 = 0xffff_fffe;
const MAX_DEPTH: isize = 1_000;

pub struct DwarfReader<'a> {
    context: Context<Slice<'a>>,
    entries: Entries<'a>,
}

pub fn load<'a>(sections: &[DebugSection<'a>]) -> Result<gimli::Dwarf<Slice<'a>>> {
    gimli::Dwarf::load(|id| {
        let section = sections.iter().find(|it| it.name == id.name().as_bytes());
        let data = section.map_or(&[][..], |section| section.data);
        Ok(Slice::new(data, gimli::LittleEndian))
    })
}

pub fn read_dwarf<'a>(sections: &[DebugSection<'a>]) -> Result<Box<DwarfReader<'a>>> {
    guarded(|| {
        let mut dwarf = load(sections)?;
        dwarf.populate_abbreviations_cache(gimli::AbbreviationsCacheStrategy::All);
        check_nesting(&dwarf)?;
        let dwarf = std::sync::Arc::new(dwarf);
        Ok(Box::new(DwarfReader {
            entries: Entries::new(dwarf.clone())?,
            context: Context::from_arc_dwarf(dwarf)?,
        }))
    })
}

/// `addr2line` recurses into inlined calls, and no guard catches an overflow of the stack.
fn check_nesting(dwarf: &gimli::Dwarf<Slice>) -> Result<()> {
    let mut headers = dwarf.units();
    while let Some(header) = headers.next()? {
        let abbreviations = dwarf.abbreviations(&header)?;
        let mut entries = header.entries_raw(&abbreviations, None)?;
        while !entries.is_empty() {
            if entries.next_depth() > MAX_DEPTH {
                return Err(format!("its entries nest more than {MAX_DEPTH} deep").into());
            }
            if let Some(abbreviation) = entries.read_abbreviation()? {
                entries.skip_attributes(abbreviation.attributes())?;
            }
        }
    }
    Ok(())
}

impl DwarfReader<'_> {
    pub fn frames(&self, offset: u32) -> Result<Vec<DebugFrame<'_>>> {
        guarded(|| {
            let mut frames = Vec::new();
            let unit = self.context.find_dwarf_and_unit(offset.into());
            let Some(unit) = unit.skip_all_loads() else {
                return Ok(frames);
            };
            let mut found = self.context.find_frames(offset.into()).skip_all_loads()?;
            while let Some(frame) = found.next()? {
                let Some(entry) = frame.dw_die_offset else {
                    continue;
                };
                let at = frame.location.as_ref();
                frames.push(DebugFrame {
                    entry: unit.header.offset().0 + entry.0,
                    symbol: frame.function.map_or(&[], |function| function.name.slice()),
                    file: at.and_then(|at| at.file).unwrap_or(""),
                    line: at.and_then(|at| at.line).unwrap_or(0),
                    column: at.and_then(|at| at.column).unwrap_or(0),
                });
            }
            Ok(frames)
        })
    }

    pub fn declaration(&self, entry: usize) -> Result<DebugDeclaration> {
        guarded(|| declarations::declaration(&self.entries, entry))
    }

    pub fn variables(
        &self,
        function: usize,
        entry: usize,
        state: &DebugState,
    ) -> Result<Vec<DebugVariable>> {
        guarded(|| variables::in_scope(&self.entries, function, entry, state))
    }

    pub fn type_at(&self, entry: usize) -> Result<DebugType> {
        guarded(|| types::type_at(&self.entries, entry))
    }

    pub fn rows(&self) -> Result<Vec<DebugRange>> {
        guarded(|| {
            self.context.parse_lines()?;
            let rows = self.context.find_location_range(0, FIRST_TOMBSTONE)?;
            let range = |(begin, size, _): (u64, u64, _)| {
                Some(DebugRange {
                    begin: begin.try_into().ok()?,
                    end: begin.checked_add(size)?.try_into().ok()?,
                })
            };
            Ok(rows.filter_map(range).collect())
        })
    }
}
