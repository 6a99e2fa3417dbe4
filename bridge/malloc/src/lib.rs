//! Packs mimalloc as a static library, which Debian does not offer. Only the command links it.

use costprof_allocator as _;
#[cfg(target_os = "linux")]
use libmimalloc_sys as _;
