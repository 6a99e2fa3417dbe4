//! A line table that no `.debug_info` refers to.

use super::boundary::ffi::{DebugLineRow, DebugLineTable, DebugRange, DebugSection};
use super::{entries::Slice, reader::load};
use crate::guard::{guarded, Result};

const ADDRESS_SIZE: u8 = 4;

pub fn read_line_table(sections: &[DebugSection]) -> Result<DebugLineTable> {
    guarded(|| {
        let dwarf = load(sections)?;
        let start = gimli::DebugLineOffset(0);
        let program = dwarf.debug_line.program(start, ADDRESS_SIZE, None, None)?;
        let header = program.header();
        if header.version() < 5 {
            return Err("its line table is older than DWARF 5".into());
        }
        let text = |value| -> Result<String> {
            let bytes: Slice = dwarf.attr_line_string(value)?;
            Ok(bytes.to_string_lossy().into())
        };
        let mut table = DebugLineTable::default();
        for file in header.file_names() {
            let folder = text(file.directory(header).ok_or("a file has no folder")?)?;
            let path = std::path::Path::new(&folder).join(text(file.path_name())?);
            table.files.push(path.to_string_lossy().into());
        }
        let mut rows = program.rows();
        let mut open: Option<DebugLineRow> = None;
        while let Some((_, row)) = rows.next_row()? {
            let begin = row.address().try_into()?;
            if let Some(mut last) = open.take().filter(|last| last.code.begin < begin) {
                last.code.end = begin;
                table.rows.push(last);
            }
            let column = match row.column() {
                gimli::ColumnType::Column(column) => column.get(),
                gimli::ColumnType::LeftEdge => 0,
            };
            open = (!row.end_sequence()).then(|| DebugLineRow {
                code: DebugRange { begin, end: begin },
                file: row.file_index(),
                line: row
                    .line()
                    .map_or(0, |line| line.get().try_into().unwrap_or(0)),
                column: column.try_into().unwrap_or(0),
            });
        }
        Ok(table)
    })
}
