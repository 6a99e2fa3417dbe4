use std::slice;

use super::host::{
    e2e_invoke::{extract_rent_changes, LedgerEntryChange},
    fees::{
        compute_rent_fee, compute_rent_write_fee_per_1kb, compute_transaction_resource_fee,
        FeeConfiguration, LedgerEntryRentChange, RentFeeConfiguration, RentWriteFeeConfiguration,
        TransactionResources,
    },
};
use crate::abi::{FeeRates, LedgerInfo, Rent, RentRates, Request, Usage};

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

pub fn rent_config(rates: &RentRates) -> RentFeeConfiguration {
    let curve = RentWriteFeeConfiguration {
        state_target_size_bytes: rates.target_state_size,
        rent_fee_1kb_state_size_low: rates.low_per_kb,
        rent_fee_1kb_state_size_high: rates.high_per_kb,
        state_size_rent_fee_growth_factor: rates.growth_factor as u32,
    };
    RentFeeConfiguration {
        fee_per_write_1kb: rates.write_kb,
        fee_per_rent_1kb: compute_rent_write_fee_per_1kb(rates.state_size, &curve),
        fee_per_write_entry: rates.write_entry,
        persistent_rent_rate_denominator: rates.persistent_denominator,
        temporary_rent_rate_denominator: rates.temporary_denominator,
    }
}

fn unextended(change: &LedgerEntryRentChange, ledger: &LedgerInfo) -> LedgerEntryRentChange {
    let least_lifetime = match change.is_persistent {
        true => ledger.min_persistent_entry_ttl,
        false => ledger.min_temp_entry_ttl,
    };
    let live_until = match change.old_live_until_ledger {
        0 => ledger.sequence.saturating_add(least_lifetime.max(1) - 1),
        old => old,
    };
    LedgerEntryRentChange {
        new_live_until_ledger: live_until.min(change.new_live_until_ledger),
        ..*change
    }
}

/// The rent of each change. The fee code rounds once for all entries, so each pays what it adds to
/// those before it, and the sum is exact.
pub fn rents(changes: &[LedgerEntryChange], request: &Request) -> Vec<Rent> {
    let config = rent_config(&request.rent);
    let fee_of = |paying: &[_]| compute_rent_fee(paying, &config, request.ledger.sequence);
    let (mut paying, mut sum) = (Vec::new(), 0);
    let rent_of = |change| {
        let own = extract_rent_changes(slice::from_ref(change)).pop()?;
        let alone = fee_of(slice::from_ref(&own));
        let for_extension = alone - fee_of(&[unextended(&own, &request.ledger)]);
        let bytes = own.new_size_bytes;
        paying.push(own);
        let fee = fee_of(&paying) - sum;
        sum += fee;
        Some(Rent {
            fee,
            for_extension: for_extension.min(fee),
            bytes,
        })
    };
    let rents = changes.iter().map(rent_of);
    rents.map(Option::unwrap_or_default).collect()
}
