//! What the shim asks of the engine. `include/bridge/shim.hpp` is generated from this file.
//!
//! The shim exports no symbol, so several libraries of one program can link it.

use std::{
    ffi::{c_char, c_void},
    ptr, slice,
};

/// Borrowed items.
#[repr(C)]
pub struct Slice<T> {
    pub data: *const T,
    pub size: usize,
}

pub type Text = Slice<c_char>;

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

impl Text {
    pub fn of(text: &(impl AsRef<[u8]> + ?Sized)) -> Self {
        Self {
            data: text.as_ref().as_ptr().cast(),
            size: text.as_ref().len(),
        }
    }

    /// # Safety
    /// The characters must be alive.
    pub(crate) unsafe fn copied(self) -> Box<str> {
        let bytes = Slice::<u8> {
            data: self.data.cast(),
            size: self.size,
        };
        String::from_utf8_lossy(bytes.items()).into()
    }
}

/// How a frame or a run ended.
#[repr(C)]
#[derive(Clone, Copy, Default)]
pub struct Ending {
    pub failed: bool,
    /// An `ScErrorType`.
    pub error_type: u32,
    /// An `ScErrorCode`, or a contract's own number.
    pub error_code: u32,
}

impl Ending {
    /// `payload` is the host's error as a `Val`: the code, the type, then a tag of 8 bits.
    pub fn failure(payload: u64) -> Self {
        Self {
            failed: true,
            error_type: payload as u32 >> 8,
            error_code: (payload >> 32) as u32,
        }
    }
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct FuelCosts {
    pub base: u64,
    pub entity: u64,
    pub load: u64,
    pub store: u64,
    pub call: u64,
}

/// An import or an export.
#[repr(C)]
pub struct Item {
    pub module: Text,
    pub name: Text,
    /// Value types as the binary format writes them.
    pub params: Slice<u8>,
    pub results: Slice<u8>,
    pub index: u32,
    /// 0 function, 1 table, 2 memory, 3 global.
    pub kind: u8,
}

#[repr(C)]
pub struct CustomSection {
    pub name: Text,
    pub data: Slice<u8>,
}

pub enum Module {}
pub enum Instance {}

/// Valid until the module is dropped.
#[repr(C)]
pub struct ModuleView {
    /// Null if the bytes were refused; `error` then says why, until the next call.
    pub module: *mut Module,
    pub error: Text,
    pub imports: Slice<Item>,
    pub exports: Slice<Item>,
    pub custom_sections: Slice<CustomSection>,
    pub has_start: bool,
}

#[repr(u8)]
#[derive(Clone, Copy, PartialEq)]
pub enum Status {
    Ok,
    /// A host function failed, and the shim holds its error.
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

/// The host's side of one instance, valid during the call that is given it.
#[repr(C)]
pub struct Host {
    pub store: *mut c_void,
    /// `fuel` is what is left, before and after.
    pub call: unsafe extern "C" fn(
        store: *mut c_void,
        function: u32,
        args: *const u64,
        fuel: &mut u64,
        result: &mut u64,
    ) -> Status,
    /// Charges for linear memory. Sizes are in bytes.
    pub allow_memory:
        unsafe extern "C" fn(store: *mut c_void, current: u64, desired: u64, maximum: u64) -> bool,
    pub allow_table: unsafe extern "C" fn(store: *mut c_void, desired: u32) -> bool,
}

extern "C" {
    pub fn costprof_module_new(bytes: Slice<u8>, costs: &FuelCosts) -> ModuleView;
    pub fn costprof_module_drop(module: *mut Module);
    /// The host is about to charge for an instantiation.
    pub fn costprof_instance_coming();
    /// `imports` holds the host's name for each imported function, in static storage.
    pub fn costprof_instance_new(
        module: *mut Module,
        imports: Slice<Text>,
        host: &Host,
        instance: &mut *mut Instance,
    ) -> Status;
    pub fn costprof_instance_call(
        instance: *mut Instance,
        host: &Host,
        function: u32,
        args: Slice<u64>,
        fuel: *mut u64,
        result: *mut u64,
    ) -> Status;
    pub fn costprof_instance_memory(instance: *mut Instance) -> Slice<u8>;
    pub fn costprof_instance_drop(instance: *mut Instance);
}
