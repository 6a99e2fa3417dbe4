use std::sync::Arc;

use crate::{abi, Engine, Error};

pub(crate) const I64: u8 = 0x7e;

/// Value types as the binary format writes them.
#[derive(Clone)]
pub struct FuncType {
    params: Box<[u8]>,
    results: Box<[u8]>,
}

impl FuncType {
    pub fn params(&self) -> &[u8] {
        &self.params
    }

    pub fn results(&self) -> &[u8] {
        &self.results
    }

    pub(crate) fn takes_only_i64(&self) -> bool {
        self.params.iter().all(|&ty| ty == I64)
    }
}

pub enum ExternType {
    Func(FuncType),
    Table,
    Memory,
    Global,
}

impl ExternType {
    pub fn func(&self) -> Option<&FuncType> {
        match self {
            Self::Func(ty) => Some(ty),
            _ => None,
        }
    }
}

/// An import or an export.
pub struct ItemType {
    module: Box<str>,
    name: Box<str>,
    ty: ExternType,
    pub(crate) index: u32,
}

impl ItemType {
    unsafe fn copy_of(item: &abi::Item) -> Self {
        let ty = match item.kind {
            0 => ExternType::Func(FuncType {
                params: item.params.items().into(),
                results: item.results.items().into(),
            }),
            1 => ExternType::Table,
            2 => ExternType::Memory,
            _ => ExternType::Global,
        };
        Self {
            module: item.module.copied(),
            name: item.name.copied(),
            ty,
            index: item.index,
        }
    }

    pub fn module(&self) -> &str {
        &self.module
    }

    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn ty(&self) -> &ExternType {
        &self.ty
    }
}

pub struct CustomSection {
    pub name: Box<str>,
    pub data: Box<[u8]>,
}

pub(crate) struct Decoded {
    pub handle: *mut abi::Module,
    pub has_start: bool,
    engine: Engine,
    imports: Vec<ItemType>,
    exports: Vec<ItemType>,
    custom_sections: Vec<CustomSection>,
}

// SAFETY: the host's cache demands these, but a run and all that it makes stay on one thread.
unsafe impl Send for Decoded {}
unsafe impl Sync for Decoded {}

impl Drop for Decoded {
    fn drop(&mut self) {
        // SAFETY: the handle is ours, and every instance holds its module.
        unsafe { abi::costprof_module_drop(self.handle) }
    }
}

#[derive(Clone)]
pub struct Module(pub(crate) Arc<Decoded>);

impl Module {
    pub fn new(engine: &Engine, bytes: &[u8]) -> Result<Self, Error> {
        // SAFETY: all that the view points to is copied at once.
        unsafe {
            let view = abi::costprof_module_new(bytes.into(), &engine.config.fuel_costs);
            if view.module.is_null() {
                return Err(Error::Module(view.error.copied().into()));
            }
            let copies = |items: abi::Slice<abi::Item>| {
                items
                    .items()
                    .iter()
                    .map(|item| ItemType::copy_of(item))
                    .collect()
            };
            let sections = view.custom_sections.items().iter();
            Ok(Self(Arc::new(Decoded {
                handle: view.module,
                has_start: view.has_start,
                engine: engine.clone(),
                imports: copies(view.imports),
                exports: copies(view.exports),
                custom_sections: sections
                    .map(|s| CustomSection {
                        name: s.name.copied(),
                        data: s.data.items().into(),
                    })
                    .collect(),
            })))
        }
    }

    pub fn engine(&self) -> &Engine {
        &self.0.engine
    }

    pub fn imports(&self) -> impl Iterator<Item = &ItemType> {
        self.0.imports.iter()
    }

    pub fn exports(&self) -> impl Iterator<Item = &ItemType> {
        self.0.exports.iter()
    }

    pub fn custom_sections(&self) -> &[CustomSection] {
        &self.0.custom_sections
    }
}
