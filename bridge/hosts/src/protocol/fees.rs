use super::host::{
    e2e_invoke::{extract_rent_changes, LedgerEntryChange},
    fees::{
        compute_rent_fee, compute_rent_write_fee_per_1kb, compute_transaction_resource_fee,
        FeeConfiguration, RentFeeConfiguration, RentWriteFeeConfiguration, TransactionResources,
    },
};
use crate::abi::{FeeRates, RentRates, Usage};

pub fn resource_fee(usage: &Usage, rates: &FeeRates) -> i64 {
    let (fixed, refundable) = compute_transaction_resource_fee(
        &TransactionResources {
            instructions: usage.instructions,
            disk_read_entries: usage.disk_read_entries,
            write_entries: usage.write_entries,
            disk_read_bytes: usage.disk_read_bytes,
            write_bytes: usage.write_bytes,
            contract_events_size_bytes: usage.events_bytes,
            transaction_size_bytes: usage.transaction_bytes,
        },
        &FeeConfiguration {
            fee_per_instruction_increment: rates.instructions,
            fee_per_disk_read_entry: rates.disk_read_entry,
            fee_per_write_entry: rates.write_entry,
            fee_per_disk_read_1kb: rates.disk_read_kb,
            fee_per_write_1kb: rates.write_kb,
            fee_per_historical_1kb: rates.historical_kb,
            fee_per_contract_event_1kb: rates.events_kb,
            fee_per_transaction_size_1kb: rates.transaction_kb,
        },
    );
    fixed.saturating_add(refundable)
}

pub fn rent(changes: &[LedgerEntryChange], rates: &RentRates, sequence: u32) -> i64 {
    let curve = RentWriteFeeConfiguration {
        state_target_size_bytes: rates.target_state_size,
        rent_fee_1kb_state_size_low: rates.low_per_kb,
        rent_fee_1kb_state_size_high: rates.high_per_kb,
        state_size_rent_fee_growth_factor: rates.growth_factor as u32,
    };
    let config = RentFeeConfiguration {
        fee_per_write_1kb: rates.write_kb,
        fee_per_rent_1kb: compute_rent_write_fee_per_1kb(rates.state_size, &curve),
        fee_per_write_entry: rates.write_entry,
        persistent_rent_rate_denominator: rates.persistent_denominator,
        temporary_rent_rate_denominator: rates.temporary_denominator,
    };
    compute_rent_fee(&extract_rent_changes(changes), &config, sequence)
}
