//! All that C++ can call of the DWARF reader and the demangler.

use super::demangle;
use super::reader::{read_dwarf, DwarfReader};

#[cxx::bridge(namespace = "costprof::formats")]
pub mod ffi {
    struct DebugSection<'a> {
        name: &'a [u8],
        data: &'a [u8],
    }

    struct DebugFrame<'a> {
        /// Its entry's offset in `.debug_info`.
        entry: usize,
        symbol: &'a [u8],
        file: &'a str,
        line: u32,
        column: u32,
    }

    #[derive(Default)]
    struct DebugDeclaration {
        file: String,
        line: u32,
    }

    struct DebugRange {
        begin: u32,
        end: u32,
    }

    extern "Rust" {
        type DwarfReader<'a>;

        /// The sections' bytes must outlive the reader, and the reader its frames.
        unsafe fn read_dwarf<'a>(sections: &[DebugSection<'a>]) -> Result<Box<DwarfReader<'a>>>;
        /// Innermost first.
        unsafe fn frames<'a>(self: &'a DwarfReader, offset: u32) -> Result<Vec<DebugFrame<'a>>>;
        fn declaration(self: &DwarfReader, entry: usize) -> Result<DebugDeclaration>;
        fn rows(self: &DwarfReader) -> Result<Vec<DebugRange>>;

        fn demangle(symbol: &[u8]) -> String;
    }
}
