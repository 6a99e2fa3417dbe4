//! All that C++ can call of the DWARF reader and the demangler.

use super::demangle;
use super::line_table::read_line_table;
use super::prune::prune_dwarf;
use super::reader::{read_dwarf, DwarfReader};

#[cxx::bridge(namespace = "costprof::formats")]
pub mod ffi {
    struct DebugSection<'a> {
        name: &'a [u8],
        data: &'a [u8],
    }

    struct PrunedSection {
        name: String,
        data: Vec<u8>,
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
        /// With its generic arguments.
        name: String,
        file: String,
        line: u32,
    }

    /// A paused Wasm frame.
    struct DebugState<'a> {
        offset: u32,
        locals: &'a [u64],
        globals: &'a [u64],
        memory: &'a [u8],
    }

    struct DebugVariable {
        name: String,
        /// Types are named by their entry's offset in `.debug_info`; 0 is none.
        type_entry: usize,
        /// Empty if it has no value here.
        bytes: Vec<u8>,
        /// Its own entry's offset.
        entry: usize,
        /// Whether it is found through a pointer, and so is not in the frame itself.
        is_indirect: bool,
    }

    enum DebugTypeKind {
        other,
        boolean,
        character,
        signed_integer,
        unsigned_integer,
        floating,
        pointer,
        array,
        structure,
        /// Its members are its variants.
        enumeration,
    }

    struct DebugMember {
        name: String,
        /// 0 for a variant of an enum that has no fields.
        type_entry: usize,
        offset: u64,
        /// The discriminant of a variant. The variant without one takes all other values.
        has_tag: bool,
        tag: u64,
        /// For a state of an `async fn`: the line of its `await`.
        line: u64,
    }

    struct DebugType {
        kind: DebugTypeKind,
        name: String,
        size: u64,
        /// What a pointer points to, an array holds, or a generic type takes first.
        target: usize,
        count: u64,
        members: Vec<DebugMember>,
        /// Where an enum keeps its discriminant.
        tag_offset: u64,
        tag_size: u64,
    }

    struct DebugRange {
        begin: u32,
        end: u32,
    }

    struct DebugLineRow {
        code: DebugRange,
        file: u64,
        line: u32,
        column: u32,
    }

    #[derive(Default)]
    struct DebugLineTable {
        files: Vec<String>,
        rows: Vec<DebugLineRow>,
    }

    extern "Rust" {
        type DwarfReader<'a>;

        /// The sections' bytes must outlive the reader, and the reader its frames.
        unsafe fn read_dwarf<'a>(sections: &[DebugSection<'a>]) -> Result<Box<DwarfReader<'a>>>;
        /// Innermost first.
        unsafe fn frames<'a>(self: &'a DwarfReader, offset: u32) -> Result<Vec<DebugFrame<'a>>>;
        fn declaration(self: &DwarfReader, entry: usize) -> Result<DebugDeclaration>;
        /// Those in scope in the frame of `entry`, which is `function` or a call inlined into it.
        fn variables(
            self: &DwarfReader,
            function: usize,
            entry: usize,
            state: &DebugState,
        ) -> Result<Vec<DebugVariable>>;
        fn type_at(self: &DwarfReader, entry: usize) -> Result<DebugType>;
        fn rows(self: &DwarfReader) -> Result<Vec<DebugRange>>;

        fn read_line_table(sections: &[DebugSection]) -> Result<DebugLineTable>;
        fn prune_dwarf(sections: &[DebugSection]) -> Result<Vec<PrunedSection>>;
        fn demangle(symbol: &[u8]) -> String;
    }
}
