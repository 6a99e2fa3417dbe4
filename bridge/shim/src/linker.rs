use std::{any::type_name, collections::BTreeMap, sync::Arc};

use wasmi_core::Trap;

use crate::{
    errors::LinkerError, module::I64, Caller, Engine, Error, InstancePre, ItemType, Module, Store,
};

type Returned = Result<(i64,), Trap>;
type Body<T> = dyn Fn(Caller<T>, &[u64]) -> Returned + Send + Sync;

pub(crate) struct HostFunc<T> {
    /// "put_contract_data", where a module says "l" "_".
    pub name: &'static str,
    pub arity: usize,
    pub body: Box<Body<T>>,
}

/// A host function: it takes some number of `i64`s and returns one.
pub trait IntoFunc<T, Params>: Send + Sync + 'static {
    const ARITY: usize;
    fn call(&self, caller: Caller<T>, args: &[u64]) -> Returned;
}

macro_rules! as_i64 {
    ($index:literal) => {
        i64
    };
}

macro_rules! host_function_arities {
    ($($arity:literal: $($index:literal)*;)*) => {$(
        impl<T, F> IntoFunc<T, [i64; $arity]> for F
        where
            F: Fn(Caller<T>, $(as_i64!($index)),*) -> Returned + Send + Sync + 'static,
        {
            const ARITY: usize = $arity;

            fn call(&self, caller: Caller<T>, _args: &[u64]) -> Returned {
                self(caller, $(_args[$index] as i64),*)
            }
        }
    )*};
}

host_function_arities! {
    0: ;
    1: 0;
    2: 0 1;
    3: 0 1 2;
    4: 0 1 2 3;
    5: 0 1 2 3 4;
    6: 0 1 2 3 4 5;
    7: 0 1 2 3 4 5 6;
    8: 0 1 2 3 4 5 6 7;
}

type Definitions<'a, T> = BTreeMap<(&'a str, &'a str), Arc<HostFunc<T>>>;

pub struct Linker<T>(Arc<Definitions<'static, T>>);

impl<T> Clone for Linker<T> {
    fn clone(&self) -> Self {
        Self(self.0.clone())
    }
}

impl<T> Default for Linker<T> {
    fn default() -> Self {
        Self(Arc::default())
    }
}

impl<T: 'static> Linker<T> {
    pub fn new(_: &Engine) -> Self {
        Self::default()
    }

    pub fn func_wrap<Params, F: IntoFunc<T, Params>>(
        &mut self,
        module: &'static str,
        name: &'static str,
        function: F,
    ) -> Result<&mut Self, LinkerError> {
        let body = Box::new(move |caller: Caller<T>, args: &[u64]| function.call(caller, args));
        self.define((module, name), type_name::<F>(), F::ARITY, body);
        Ok(self)
    }

    #[inline(never)]
    fn define(
        &mut self,
        key: (&'static str, &'static str),
        path: &'static str,
        arity: usize,
        body: Box<Body<T>>,
    ) {
        let name = path.rsplit(':').next().unwrap_or(path);
        Arc::make_mut(&mut self.0).insert(key, Arc::new(HostFunc { name, arity, body }));
    }

    fn resolve(&self, import: &ItemType) -> Result<Arc<HostFunc<T>>, LinkerError> {
        let describe = || format!("{}.{}", import.module(), import.name());
        let definitions: &Definitions<T> = &self.0;
        let function = definitions
            .get(&(import.module(), import.name()))
            .ok_or_else(|| LinkerError::MissingDefinition(describe()))?;
        let fits = import.ty().func().is_some_and(|ty| {
            ty.params().len() == function.arity && ty.takes_only_i64() && ty.results() == [I64]
        });
        fits.then(|| function.clone())
            .ok_or_else(|| LinkerError::TypeMismatch(describe()))
    }

    pub fn instantiate(&self, store: &mut Store<T>, module: &Module) -> Result<InstancePre, Error> {
        let imports: Result<_, _> = module
            .imports()
            .map(|import| self.resolve(import))
            .collect();
        store.instantiate(module, imports.map_err(Error::Linker)?)?;
        Ok(InstancePre(module.clone()))
    }
}
