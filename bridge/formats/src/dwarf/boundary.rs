//! All that C++ can call of the DWARF reader and the demangler.
