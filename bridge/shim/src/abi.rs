//! The mirror of `shim.hpp`, which documents it.

use std::{ffi::c_void, ptr, slice};

use crate::FuelCosts;

#[repr(C)]
pub struct Slice<T> {
    pub data: *const T,
    pub size: usize,
}

impl<T> Clone for Slice<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Slice<T> {}

impl<T> Default for Slice<T> {
    fn default() -> Self {
        Self {
            data: ptr::null(),
            size: 0,
        }
    }
}

impl<T> From<&[T]> for Slice<T> {
    fn from(items: &[T]) -> Self {
        Self {
            data: items.as_ptr(),
            size: items.len(),
        }
    }
}

impl From<&str> for Slice<u8> {
    fn from(text: &str) -> Self {
        text.as_bytes().into()
    }
}

impl<T> Slice<T> {
    /// # Safety
    /// The items must stay alive and unchanged for `'a`.
    pub unsafe fn items<'a>(self) -> &'a [T] {
        if self.size == 0 {
            return &[];
        }
        slice::from_raw_parts(self.data, self.size)
    }
}

#[repr(C)]
pub(crate) struct Item {
    pub module: Slice<u8>,
    pub name: Slice<u8>,
    pub params: Slice<u8>,
    pub results: Slice<u8>,
    pub index: u32,
    pub kind: u8,
}

#[repr(C)]
pub(crate) struct CustomSection {
    pub name: Slice<u8>,
    pub data: Slice<u8>,
}

#[repr(C)]
pub(crate) struct ModuleView {
    pub module: *mut c_void,
    pub error: Slice<u8>,
    pub imports: Slice<Item>,
    pub exports: Slice<Item>,
    pub custom_sections: Slice<CustomSection>,
    pub has_start: bool,
}

#[repr(u8)]
#[derive(Clone, Copy, PartialEq)]
#[allow(dead_code)] // most are made in C++ only
pub(crate) enum Status {
    Ok,
    HostFailed,
    Unreachable,
    MemoryOutOfBounds,
    TableOutOfBounds,
    NullCall,
    DivisionByZero,
    IntegerOverflow,
    StackOverflow,
    BadSignature,
    OutOfFuel,
    MemoryRefused,
    TableRefused,
}

#[repr(C)]
pub(crate) struct Host {
    pub store: *mut c_void,
    pub call: unsafe extern "C" fn(*mut c_void, u32, *const u64, &mut u64, &mut u64) -> Status,
    pub allow_memory: unsafe extern "C" fn(*mut c_void, u64, u64, u64) -> bool,
    pub allow_table: unsafe extern "C" fn(*mut c_void, u32) -> bool,
}

extern "C" {
    pub(crate) fn costprof_module_new(bytes: Slice<u8>, costs: &FuelCosts) -> ModuleView;
    pub(crate) fn costprof_module_drop(module: *mut c_void);
    pub(crate) fn costprof_instance_coming();
    pub(crate) fn costprof_instance_new(
        module: *mut c_void,
        imports: Slice<Slice<u8>>,
        host: &Host,
        instance: &mut *mut c_void,
    ) -> Status;
    pub(crate) fn costprof_instance_call(
        instance: *mut c_void,
        host: &Host,
        function: u32,
        args: Slice<u64>,
        fuel: *mut u64,
        result: *mut u64,
    ) -> Status;
    pub(crate) fn costprof_instance_memory(instance: *mut c_void) -> Slice<u8>;
    pub(crate) fn costprof_instance_drop(instance: *mut c_void);
}
