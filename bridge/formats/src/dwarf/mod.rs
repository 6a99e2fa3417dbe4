//! DWARF and symbol names.

mod boundary;
