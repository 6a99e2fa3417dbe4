//! `addr2line` over a module's custom sections.

use addr2line::{gimli, Context};

use super::boundary::ffi::{
    DebugDeclaration, DebugFrame, DebugRange, DebugSection, DebugState, DebugType, DebugVariable,
};
use super::entries::{Entries, Slice};
use super::{declarations, types, variables};
use crate::guard::{guarded, Result};

/// Linkers give the code that they drop one of the two highest addresses.
const FIRST_TOMBSTONE: u64 = 0xffff_fffe;

pub struct DwarfReader<'a> {
    context: Context<Slice<'a>>,
    entries: Entries<'a>,
}

pub fn read_dwarf<'a>(sections: &[DebugSection<'a>]) -> Result<Box<DwarfReader<'a>>> {
    guarded(|| {
        let mut dwarf = gimli::Dwarf::load(|id| -> Result<Slice<'a>> {
            let section = sections.iter().find(|it| it.name == id.name().as_bytes());
            let data = section.map_or(&[][..], |section| section.data);
            Ok(Slice::new(data, gimli::LittleEndian))
        })?;
        dwarf.populate_abbreviations_cache(gimli::AbbreviationsCacheStrategy::All);
        let dwarf = std::sync::Arc::new(dwarf);
        Ok(Box::new(DwarfReader {
            entries: Entries::new(dwarf.clone())?,
            context: Context::from_arc_dwarf(dwarf)?,
        }))
    })
}

impl DwarfReader<'_> {
    pub fn frames(&self, offset: u32) -> Result<Vec<DebugFrame<'_>>> {
        guarded(|| {
            let mut frames = Vec::new();
            let unit = self.context.find_dwarf_and_unit(offset.into());
            let Some(unit) = unit.skip_all_loads() else {
                return Ok(frames);
            };
            self.entries.check_nesting(unit.header.offset().0)?;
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
            let mut units = self.entries.unit_offsets().into_iter();
            units.try_for_each(|unit| self.entries.check_nesting(unit))?;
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
