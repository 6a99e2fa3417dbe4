//! The host picks its error code by these variants, and prints them as its message.

use wasmi_core::{Trap, TrapCode};

use crate::abi::Status;

#[derive(Debug)]
#[non_exhaustive]
pub enum Error {
    Global(GlobalError),
    Memory(MemoryError),
    Table(TableError),
    Linker(LinkerError),
    Instantiation(InstantiationError),
    Module(String),
    Store(FuelError),
    Func(FuncError),
    Trap(Trap),
}

#[derive(Debug)]
#[non_exhaustive]
pub enum GlobalError {
    TypeMismatch {},
}

#[derive(Debug)]
#[non_exhaustive]
pub enum MemoryError {
    OutOfBoundsAllocation,
    OutOfBoundsGrowth,
    OutOfBoundsAccess,
}

#[derive(Debug)]
#[non_exhaustive]
pub enum TableError {
    GrowOutOfBounds {
        maximum: u32,
        current: u32,
        delta: u32,
    },
    AccessOutOfBounds {},
    CopyOutOfBounds,
}

#[derive(Debug)]
pub enum LinkerError {
    MissingDefinition(String),
    TypeMismatch(String),
}

#[derive(Debug)]
#[non_exhaustive]
pub enum InstantiationError {
    Memory(MemoryError),
    Table(TableError),
    ElementSegmentDoesNotFit,
    FoundStartFn,
}

#[derive(Debug)]
pub enum FuelError {
    FuelMeteringDisabled,
    OutOfFuel,
}

#[derive(Debug)]
pub enum FuncError {
    ExportedFuncNotFound,
    MismatchingParameterType,
    MismatchingParameterLen,
    MismatchingResultType,
    MismatchingResultLen,
}

impl Status {
    pub(crate) fn trap_code(self) -> TrapCode {
        match self {
            Self::Unreachable => TrapCode::UnreachableCodeReached,
            Self::MemoryOutOfBounds => TrapCode::MemoryOutOfBounds,
            Self::TableOutOfBounds => TrapCode::TableOutOfBounds,
            Self::NullCall => TrapCode::IndirectCallToNull,
            Self::DivisionByZero => TrapCode::IntegerDivisionByZero,
            Self::IntegerOverflow => TrapCode::IntegerOverflow,
            Self::StackOverflow => TrapCode::StackOverflow,
            Self::BadSignature => TrapCode::BadSignature,
            Self::MemoryRefused | Self::TableRefused => TrapCode::GrowthOperationLimited,
            Self::OutOfFuel | Self::Ok | Self::HostFailed => TrapCode::OutOfFuel,
        }
    }

    pub(crate) fn instantiation_error(self) -> Error {
        match self {
            Self::TableOutOfBounds => {
                Error::Instantiation(InstantiationError::ElementSegmentDoesNotFit)
            }
            Self::MemoryOutOfBounds => Error::Memory(MemoryError::OutOfBoundsAccess),
            Self::MemoryRefused => Error::Memory(MemoryError::OutOfBoundsGrowth),
            other => Error::Trap(other.trap_code().into()),
        }
    }
}
