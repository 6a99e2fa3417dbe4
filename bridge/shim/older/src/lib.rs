pub use shim::*;
