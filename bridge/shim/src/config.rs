use crate::abi::FuelCosts;

pub enum FuelConsumptionMode {
    Eager,
}

#[derive(Clone, Copy, Default)]
pub struct Config {
    pub(crate) fuel_costs: FuelCosts,
}

/// The engine has Soroban's features built in. A host that asks for others must not go unnoticed.
macro_rules! fixed_settings {
    ($($setting:ident = $value:literal,)*) => {$(
        pub fn $setting(&mut self, enable: bool) -> &mut Self {
            assert!(enable == $value, concat!("the host changed ", stringify!($setting)));
            self
        }
    )*};
}

impl Config {
    fixed_settings! {
        consume_fuel = true,
        wasm_bulk_memory = true,
        wasm_mutable_global = true,
        wasm_sign_extension = true,
        wasm_saturating_float_to_int = false,
        wasm_multi_value = false,
        wasm_reference_types = false,
        wasm_tail_call = false,
        wasm_extended_const = false,
        floats = false,
    }

    pub fn fuel_consumption_mode(&mut self, _: FuelConsumptionMode) -> &mut Self {
        self
    }

    pub fn set_fuel_costs(&mut self, costs: FuelCosts) -> &mut Self {
        self.fuel_costs = costs;
        self
    }
}

#[derive(Clone, Default)]
pub struct Engine {
    pub(crate) config: Config,
}

impl Engine {
    pub fn new(config: &Config) -> Self {
        Self { config: *config }
    }
}
