//! The system's allocator, with a hook for running out of memory.
//!
//! Every library of the bridge must use this crate, or the program gets two allocators.

mod abi;

use std::{
    alloc::{GlobalAlloc, Layout, System},
    sync::OnceLock,
};

static ON_FAILURE: OnceLock<extern "C" fn()> = OnceLock::new();

#[global_allocator]
static ALLOCATOR: Reporting = Reporting;

struct Reporting;

fn reported(memory: *mut u8) -> *mut u8 {
    if memory.is_null() {
        if let Some(handler) = ON_FAILURE.get() {
            handler();
        }
    }
    memory
}

// SAFETY: each method passes its arguments to `System`, and returns its result.
unsafe impl GlobalAlloc for Reporting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        reported(System.alloc(layout))
    }

    unsafe fn alloc_zeroed(&self, layout: Layout) -> *mut u8 {
        reported(System.alloc_zeroed(layout))
    }

    unsafe fn realloc(&self, memory: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        reported(System.realloc(memory, layout, size))
    }

    unsafe fn dealloc(&self, memory: *mut u8, layout: Layout) {
        System.dealloc(memory, layout);
    }
}
