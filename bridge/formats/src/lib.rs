//! Thin wrappers over the official crates. Each folder's `boundary.rs` lists all that C++ can call.

mod dwarf;
mod guard;
mod idl;
mod stellar;

use costprof_allocator as _;
