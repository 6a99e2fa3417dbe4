//! A store holds one instance, as the host's limits demand, with its fuel and its imports.

use std::{
    any::Any,
    ffi::c_void,
    panic::{self, AssertUnwindSafe},
    ptr,
    rc::Rc,
    sync::Arc,
};

use wasmi_core::{Trap, TrapCode};

use crate::{
    abi::{self, Slice, Status, Text},
    errors::{FuelError, MemoryError, TableError},
    linker::HostFunc,
    watch::{self, Watcher},
    Engine, Error, Instance, Module,
};

pub trait ResourceLimiter {
    fn memory_growing(
        &mut self,
        current: usize,
        desired: usize,
        maximum: Option<usize>,
    ) -> Result<bool, MemoryError>;
    fn table_growing(
        &mut self,
        current: u32,
        desired: u32,
        maximum: Option<u32>,
    ) -> Result<bool, TableError>;
    fn instances(&self) -> usize;
    fn tables(&self) -> usize;
    fn memories(&self) -> usize;
}

type Limiter<T> = fn(&mut T) -> &mut dyn ResourceLimiter;

/// Why a call back into the host failed, kept while the engine unwinds.
enum Failure {
    Trap(Trap),
    Panic(Box<dyn Any + Send>),
}

pub struct Store<T> {
    data: T,
    limiter: Option<Limiter<T>>,
    watcher: Option<Rc<dyn Watcher>>,
    fuel_total: u64,
    fuel_left: u64,
    instance: *mut abi::Instance,
    module: Option<Module>,
    imports: Rc<Vec<Arc<HostFunc<T>>>>,
    failure: Option<Failure>,
}

impl<T> Drop for Store<T> {
    fn drop(&mut self) {
        if !self.instance.is_null() {
            // SAFETY: the instance is ours, and its module is dropped after it.
            unsafe { abi::costprof_instance_drop(self.instance) }
        }
    }
}

impl<T> Store<T> {
    pub(crate) fn memory(&self) -> Slice<u8> {
        // SAFETY: a `Memory` is only handed out for a store that has its instance.
        unsafe { abi::costprof_instance_memory(self.instance) }
    }
}

impl<T: 'static> Store<T> {
    pub fn new(_: &Engine, data: T) -> Self {
        // SAFETY: a plain notice.
        unsafe { abi::costprof_instance_coming() };
        Self {
            data,
            limiter: None,
            watcher: watch::watcher(),
            fuel_total: 0,
            fuel_left: 0,
            instance: ptr::null_mut(),
            module: None,
            imports: Rc::default(),
            failure: None,
        }
    }

    pub fn limiter(&mut self, limiter: Limiter<T>) {
        self.limiter = Some(limiter);
    }

    pub fn fuel_consumed(&self) -> Option<u64> {
        Some(self.fuel_total - self.fuel_left)
    }

    pub fn fuel_total(&self) -> Option<u64> {
        Some(self.fuel_total)
    }

    pub fn add_fuel(&mut self, offered: u64) -> Result<(), FuelError> {
        let fuel = self
            .watcher
            .as_ref()
            .map_or(offered, |w| w.fuel(&self.data, offered));
        self.fuel_total += fuel;
        self.fuel_left += fuel;
        Ok(())
    }

    pub fn reset_fuel(&mut self) -> Result<(), FuelError> {
        (self.fuel_total, self.fuel_left) = (0, 0);
        Ok(())
    }

    pub(crate) fn instantiate(
        &mut self,
        module: &Module,
        imports: Vec<Arc<HostFunc<T>>>,
    ) -> Result<(), Error> {
        let names: Vec<_> = imports.iter().map(|import| Text::of(import.name)).collect();
        self.imports = Rc::new(imports);
        self.module = Some(module.clone());
        let mut instance = ptr::null_mut();
        // SAFETY: the store is reached only through the callbacks until this returns.
        let status = unsafe {
            abi::costprof_instance_new(
                module.0.handle,
                names[..].into(),
                &self.host(),
                &mut instance,
            )
        };
        self.instance = instance;
        self.take_trap();
        match status {
            Status::Ok => Ok(()),
            failed => Err(failed.instantiation_error()),
        }
    }

    pub(crate) fn call(&mut self, function: u32, args: &[u64]) -> Result<u64, Trap> {
        let (instance, mut fuel, mut result) = (self.instance, self.fuel_left, 0);
        // SAFETY: as in `instantiate`; the caller has checked the arguments against the type.
        let status = unsafe {
            let host = self.host();
            abi::costprof_instance_call(
                instance,
                &host,
                function,
                args.into(),
                &mut fuel,
                &mut result,
            )
        };
        self.fuel_left = fuel;
        let trap = self.take_trap();
        if let Some(watcher) = &self.watcher {
            watcher.leaving(&self.data, status != Status::Ok);
        }
        match status {
            Status::Ok => Ok(result),
            failed => Err(trap.unwrap_or_else(|| failed.trap_code().into())),
        }
    }

    fn call_import(&mut self, function: &HostFunc<T>, args: &[u64]) -> Result<(i64,), Trap> {
        if self
            .watcher
            .as_ref()
            .is_some_and(|w| !w.may_call(&self.data, function.name))
        {
            return Err(TrapCode::OutOfFuel.into());
        }
        let returned = (function.body)(Caller(self), args);
        if let Some(watcher) = &self.watcher {
            watcher.called(&self.data, function.name, returned.is_err());
        }
        returned
    }

    /// Resumes a caught panic, now that no C++ frame is on the stack.
    fn take_trap(&mut self) -> Option<Trap> {
        match self.failure.take()? {
            Failure::Trap(trap) => Some(trap),
            Failure::Panic(payload) => panic::resume_unwind(payload),
        }
    }

    fn guarded<R>(&mut self, work: impl FnOnce(&mut Self) -> Result<R, Trap>) -> Option<R> {
        self.failure = Some(match panic::catch_unwind(AssertUnwindSafe(|| work(self))) {
            Ok(Ok(value)) => return Some(value),
            Ok(Err(trap)) => Failure::Trap(trap),
            Err(payload) => Failure::Panic(payload),
        });
        None
    }

    fn allows(&mut self, ask: impl FnOnce(&mut dyn ResourceLimiter) -> bool) -> bool {
        self.guarded(|store| {
            Ok(store
                .limiter
                .is_none_or(|limiter| ask(limiter(&mut store.data))))
        })
        .unwrap_or(false)
    }

    fn host(&mut self) -> abi::Host {
        abi::Host {
            store: ptr::from_mut(self).cast(),
            call: call::<T>,
            allow_memory: allow_memory::<T>,
            allow_table: allow_table::<T>,
        }
    }
}

unsafe extern "C" fn call<T: 'static>(
    store: *mut c_void,
    import: u32,
    args: *const u64,
    fuel: &mut u64,
    result: &mut u64,
) -> Status {
    let store = &mut *store.cast::<Store<T>>();
    store.fuel_left = *fuel;
    let returned = store.guarded(|store| {
        let imports = store.imports.clone();
        let function = &imports[import as usize];
        store.call_import(
            function,
            Slice {
                data: args,
                size: function.arity,
            }
            .items(),
        )
    });
    *fuel = store.fuel_left;
    returned.map_or(Status::HostFailed, |(value,)| {
        *result = value as u64;
        Status::Ok
    })
}

unsafe extern "C" fn allow_memory<T: 'static>(
    store: *mut c_void,
    current: u64,
    desired: u64,
    maximum: u64,
) -> bool {
    (*store.cast::<Store<T>>()).allows(|limiter| {
        let maximum = Some(maximum as usize);
        matches!(
            limiter.memory_growing(current as usize, desired as usize, maximum),
            Ok(true)
        )
    })
}

unsafe extern "C" fn allow_table<T: 'static>(store: *mut c_void, desired: u32) -> bool {
    (*store.cast::<Store<T>>())
        .allows(|limiter| matches!(limiter.table_growing(0, desired, None), Ok(true)))
}

pub struct StoreContext<'a, T>(pub(crate) &'a Store<T>);
pub struct StoreContextMut<'a, T>(&'a mut Store<T>);
pub struct Caller<'a, T>(pub(crate) &'a mut Store<T>);

impl<'a, T> From<&'a mut Store<T>> for StoreContextMut<'a, T> {
    fn from(store: &'a mut Store<T>) -> Self {
        Self(store)
    }
}

impl<'a, T> From<&'a Caller<'_, T>> for StoreContext<'a, T> {
    fn from(caller: &'a Caller<T>) -> Self {
        Self(caller.0)
    }
}

impl<'a, T> From<&'a mut Caller<'_, T>> for StoreContext<'a, T> {
    fn from(caller: &'a mut Caller<T>) -> Self {
        Self(caller.0)
    }
}

impl<'a, T: 'static> Caller<'a, T> {
    pub fn new(context: &'a mut StoreContextMut<T>, _: Option<&Instance>) -> Self {
        Self(context.0)
    }

    pub fn data(&self) -> &T {
        &self.0.data
    }

    pub fn fuel_consumed(&self) -> Option<u64> {
        self.0.fuel_consumed()
    }

    pub fn fuel_total(&self) -> Option<u64> {
        self.0.fuel_total()
    }

    pub fn add_fuel(&mut self, offered: u64) -> Result<(), FuelError> {
        self.0.add_fuel(offered)
    }

    pub fn reset_fuel(&mut self) -> Result<(), FuelError> {
        self.0.reset_fuel()
    }
}
