//! Where a function is declared, which `addr2line` does not say.

use std::{cell::OnceCell, sync::Arc};

use addr2line::gimli::{self, AttributeValue};

use super::boundary::ffi::DebugDeclaration;
use super::reader::Slice;
use crate::guard::Result;

/// An inlined call refers to a definition, and that to a declaration. Damage can make it a cycle.
const MAX_REFERENCES: usize = 8;

struct LazyUnit<'a> {
    header: gimli::UnitHeader<Slice<'a>>,
    unit: OnceCell<gimli::Result<gimli::Unit<Slice<'a>>>>,
}

pub struct Declarations<'a> {
    dwarf: Arc<gimli::Dwarf<Slice<'a>>>,
    units: Vec<LazyUnit<'a>>,
}

impl<'a> Declarations<'a> {
    pub fn new(dwarf: Arc<gimli::Dwarf<Slice<'a>>>) -> Result<Self> {
        let mut units = Vec::new();
        let mut headers = dwarf.units();
        while let Some(header) = headers.next()? {
            let unit = OnceCell::new();
            units.push(LazyUnit { header, unit });
        }
        Ok(Self { dwarf, units })
    }

    /// Follows references from the entry at `offset` in `.debug_info`, across units.
    pub fn find(&self, mut offset: usize) -> Result<DebugDeclaration> {
        let mut found = DebugDeclaration::default();
        for _ in 0..MAX_REFERENCES {
            let unit = self.unit_holding(offset)?;
            let base = unit.header.offset().0;
            let entry = unit.entry(gimli::UnitOffset(offset - base))?;
            let number = |name| entry.attr(name).and_then(gimli::Attribute::udata_value);
            if let (0, Some(line)) = (found.line, number(gimli::DW_AT_decl_line)) {
                found.line = line.try_into()?;
            }
            if let Some(file) = number(gimli::DW_AT_decl_file) {
                if found.file.is_empty() {
                    found.file = file_path(unit, file)?;
                }
            }
            let reference = entry.attr_value(gimli::DW_AT_abstract_origin);
            offset = match reference.or_else(|| entry.attr_value(gimli::DW_AT_specification)) {
                _ if found.line != 0 && !found.file.is_empty() => break,
                Some(AttributeValue::UnitRef(target)) => base.saturating_add(target.0),
                Some(AttributeValue::DebugInfoRef(target)) => target.0,
                _ => break,
            };
        }
        Ok(found)
    }

    fn unit_holding(&self, offset: usize) -> Result<gimli::UnitRef<'_, Slice<'a>>> {
        let starts_before = |lazy: &LazyUnit| lazy.header.offset().0 <= offset;
        let before = &self.units[..self.units.partition_point(starts_before)];
        let lazy = before.last().ok_or("a reference leads to no unit")?;
        let unit = lazy.unit.get_or_init(|| self.dwarf.unit(lazy.header));
        Ok(unit.as_ref().map_err(Clone::clone)?.unit_ref(&self.dwarf))
    }
}

/// Joined as `addr2line` joins the paths of lines, so that one file has one spelling.
fn file_path(unit: gimli::UnitRef<Slice>, index: u64) -> Result<String> {
    let header = unit.line_program.as_ref().map(|program| program.header());
    let Some((header, file)) = header.and_then(|it| Some((it, it.file(index)?))) else {
        return Ok(String::new());
    };
    let mut parts = Vec::from_iter(unit.comp_dir);
    if let (1.., Some(directory)) = (file.directory_index(), file.directory(header)) {
        parts.push(unit.attr_string(directory)?);
    }
    parts.push(unit.attr_string(file.path_name())?);

    let mut path = String::new();
    for part in parts.iter().map(Slice::to_string_lossy) {
        if part.starts_with(['/', '\\']) || part.get(1..2) == Some(":") {
            path.clear();
        } else if !path.is_empty() && !path.ends_with('/') {
            path.push('/');
        }
        path += &part;
    }
    Ok(path)
}
