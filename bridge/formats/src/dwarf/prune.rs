//! Drops the DWARF of the code that the linker dropped. That is nine tenths of an unoptimised
//! contract's, since the linker keeps or drops a unit's DWARF only as a whole.

use gimli::write::{Address, Dwarf, EndianVec, FilterUnitSection, Sections};

use super::boundary::ffi::{DebugSection, PrunedSection};
use super::reader::{load, FIRST_TOMBSTONE};
use crate::guard::{guarded, Result};

pub fn prune_dwarf(sections: &[DebugSection]) -> Result<Vec<PrunedSection>> {
    guarded(|| {
        let whole = load(sections)?;
        let mut filter = FilterUnitSection::new(&whole)?;
        while let Some(mut unit) = filter.read_unit()? {
            let mut entry = unit.null_entry();
            while unit.read_entry(&mut entry)? {
                let Some(start) = entry.attr_value(gimli::DW_AT_low_pc) else {
                    continue;
                };
                let is_linked = unit
                    .read_unit
                    .attr_address(start)?
                    .is_some_and(|it| it < FIRST_TOMBSTONE);
                if is_linked && entry.tag == gimli::DW_TAG_subprogram {
                    unit.require_entry(entry.offset);
                }
            }
        }

        let mut pruned = Dwarf::new();
        let mut units = pruned.convert_with_filter(filter)?;
        while let Some((mut unit, root)) = units.read_unit()? {
            unit.convert(root, &|address| Some(Address::Constant(address)))?;
            if unit.unit.get(unit.unit.root()).children().len() == 0 {
                unit.skip();
            }
        }

        let mut written = Sections::new(EndianVec::new(gimli::LittleEndian));
        pruned.write(&mut written)?;
        let mut kept = Vec::new();
        written.for_each(|id, data| -> Result<()> {
            if !data.slice().is_empty() {
                let (name, data) = (id.name().into(), data.slice().into());
                kept.push(PrunedSection { name, data });
            }
            Ok(())
        })?;
        Ok(kept)
    })
}
