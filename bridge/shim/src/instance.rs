use std::slice;

use crate::{
    errors::{FuncError, InstantiationError, MemoryError},
    module::I64,
    Caller, Error, ExternType, FuncType, ItemType, Module, Store, StoreContext,
};

#[derive(Clone, Debug)]
pub enum Value {
    I32(i32),
    I64(i64),
}

pub struct InstancePre(pub(crate) Module);

impl InstancePre {
    pub fn ensure_no_start<S>(self, _store: S) -> Result<Instance, InstantiationError> {
        if self.0 .0.has_start {
            return Err(InstantiationError::FoundStartFn);
        }
        Ok(Instance(self.0))
    }
}

pub struct Instance(Module);

impl Instance {
    pub fn exports<S>(&self, _store: S) -> impl Iterator<Item = Export<'_>> {
        self.0.exports().map(Export)
    }

    pub fn get_export<S>(&self, store: S, name: &str) -> Option<Extern> {
        self.exports(store)
            .find(|export| export.name() == name)
            .map(Export::into_extern)
    }
}

pub struct Export<'a>(&'a ItemType);

impl Export<'_> {
    pub fn name(&self) -> &str {
        self.0.name()
    }

    pub fn into_extern(self) -> Extern {
        match self.0.ty() {
            ExternType::Func(ty) => Extern::Func(Func {
                index: self.0.index,
                ty: ty.clone(),
            }),
            ExternType::Table => Extern::Table(Table),
            ExternType::Memory => Extern::Memory(Memory(())),
            ExternType::Global => Extern::Global(Global),
        }
    }
}

pub enum Extern {
    Func(Func),
    Table(Table),
    Memory(Memory),
    Global(Global),
}

impl Extern {
    pub fn into_func(self) -> Option<Func> {
        match self {
            Self::Func(func) => Some(func),
            _ => None,
        }
    }

    pub fn into_memory(self) -> Option<Memory> {
        match self {
            Self::Memory(memory) => Some(memory),
            _ => None,
        }
    }
}

pub struct Func {
    index: u32,
    ty: FuncType,
}

impl Func {
    pub fn call<T: 'static>(
        &self,
        store: &mut Store<T>,
        inputs: &[Value],
        outputs: &mut [Value; 1],
    ) -> Result<(), Error> {
        let args = self.checked_arguments(inputs).map_err(Error::Func)?;
        let result = store.call(self.index, &args).map_err(Error::Trap)?;
        outputs[0] = match self.ty.results() {
            [I64] => Value::I64(result as i64),
            _ => Value::I32(result as i32),
        };
        Ok(())
    }

    fn checked_arguments(&self, inputs: &[Value]) -> Result<Vec<u64>, FuncError> {
        if inputs.len() != self.ty.params().len() {
            return Err(FuncError::MismatchingParameterLen);
        }
        let args = inputs.iter().zip(self.ty.params()).map(|pair| match pair {
            (&Value::I64(value), &I64) => Ok(value as u64),
            _ => Err(FuncError::MismatchingParameterType),
        });
        let args = args.collect::<Result<_, _>>()?;
        if self.ty.results().len() != 1 {
            return Err(FuncError::MismatchingResultLen);
        }
        Ok(args)
    }
}

#[derive(Clone, Copy)]
pub struct Memory(());

impl Memory {
    pub fn data<'a, T: 'a>(&self, context: impl Into<StoreContext<'a, T>>) -> &'a [u8] {
        // SAFETY: memory changes only through the store, which is borrowed for as long.
        unsafe { context.into().0.memory().items() }
    }

    pub fn data_mut<'a, T>(&self, caller: &'a mut Caller<T>) -> &'a mut [u8] {
        let memory = caller.0.memory();
        if memory.size == 0 {
            return &mut [];
        }
        // SAFETY: as in `data`, and the borrow is exclusive.
        unsafe { slice::from_raw_parts_mut(memory.data.cast_mut(), memory.size) }
    }

    pub fn read<T>(&self, caller: &Caller<T>, at: usize, to: &mut [u8]) -> Result<(), MemoryError> {
        let from = self.data(caller).get(at..at + to.len());
        to.copy_from_slice(from.ok_or(MemoryError::OutOfBoundsAccess)?);
        Ok(())
    }

    pub fn write<T>(
        &self,
        caller: &mut Caller<T>,
        at: usize,
        from: &[u8],
    ) -> Result<(), MemoryError> {
        let to = self.data_mut(caller).get_mut(at..at + from.len());
        to.ok_or(MemoryError::OutOfBoundsAccess)?
            .copy_from_slice(from);
        Ok(())
    }
}

/// Tables and globals are opaque. The host reads them only to hash a `TraceState`, which the
/// profiler never takes.
pub struct Table;
pub struct Global;

impl Table {
    pub fn size<S>(&self, _store: S) -> u32 {
        0
    }

    pub fn get<S>(&self, _store: S, _index: u32) -> Option<Value> {
        None
    }
}

impl Global {
    pub fn get<S>(&self, _store: S) -> Option<Value> {
        None
    }
}
