//! Where a function is declared, which `addr2line` does not say.

use gimli::{DW_AT_decl_file, DW_AT_decl_line, DW_AT_name};

use super::boundary::ffi::DebugDeclaration;
use super::entries::{Entries, Slice};
use crate::guard::Result;

pub fn declaration(entries: &Entries, offset: usize) -> Result<DebugDeclaration> {
    let entry = entries.at(offset)?;
    let [name, line, file] = [DW_AT_name, DW_AT_decl_line, DW_AT_decl_file];
    let entry = entries.holder(&entry, &[name, line, file])?;
    let line = entries.holder(&entry, &[line])?;
    let file = entries.holder(&entry, &[file])?;
    Ok(DebugDeclaration {
        name: entries.holder(&entry, &[name])?.name()?,
        line: line.number(DW_AT_decl_line).unwrap_or(0).try_into()?,
        file: match file.number(DW_AT_decl_file) {
            Some(index) => file_path(file.unit, index)?,
            None => String::new(),
        },
    })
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
