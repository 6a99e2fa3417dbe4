//! Linked into a contract's debug twin. The SDK's panic handler only traps, so the profiler calls
//! this afterwards to have the panic's own code write its message.

#![no_std]

use core::{fmt, panic::PanicInfo, ptr};

const CAPACITY: usize = 2048;

/// The profiler reads it from memory, also when writing a value trapped halfway.
#[repr(C)]
pub struct Text {
    length: u32,
    bytes: [u8; CAPACITY],
}

impl fmt::Write for Text {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for byte in text.bytes() {
            *self.bytes.get_mut(self.length as usize).ok_or(fmt::Error)? = byte;
            self.length += 1;
        }
        Ok(())
    }
}

static mut TEXT: Text = Text {
    length: 0,
    bytes: [0; CAPACITY],
};

#[no_mangle]
#[allow(unused_unsafe)] // Rust needs it up to 1.81.
pub extern "C" fn __costprof_panic_text() -> *mut Text {
    unsafe { ptr::addr_of_mut!(TEXT) }
}

/// Returns whether all of it was written.
///
/// # Safety
/// Nothing else may hold a reference to the text.
#[no_mangle]
pub unsafe extern "C" fn __costprof_write_panic(panic: &PanicInfo) -> bool {
    fmt::write(&mut *__costprof_panic_text(), format_args!("{panic}")).is_ok()
}
