//! The part of `soroban-wasmi`'s interface that `soroban-env-host` uses, over the profiler's engine.
//!
//! Every host is recompiled when this crate changes, so it only translates; the logic is in C++.

pub mod abi;
mod config;
pub mod errors;
mod instance;
mod linker;
mod module;
mod store;
pub mod watch;

pub use abi::FuelCosts;
pub use config::{Config, Engine, FuelConsumptionMode};
pub use errors::Error;
pub use instance::{Export, Extern, Func, Global, Instance, InstancePre, Memory, Table, Value};
pub use linker::{IntoFunc, Linker};
pub use module::{CustomSection, ExternType, FuncType, ItemType, Module};
pub use store::{Caller, ResourceLimiter, Store, StoreContext, StoreContextMut};
pub use wasmi_core as core;
