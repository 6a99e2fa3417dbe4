//! The entries of `.debug_info` by their offset, whichever unit holds them.

use std::{borrow::Cow, cell::OnceCell, sync::Arc};

use gimli::{AttributeValue, DwAt};

use crate::guard::Result;

pub type Slice<'a> = gimli::EndianSlice<'a, gimli::LittleEndian>;

/// An inlined call refers to a definition, and that to a declaration. Damage can make it a cycle.
const MAX_REFERENCES: usize = 8;

struct LazyUnit<'a> {
    header: gimli::UnitHeader<Slice<'a>>,
    unit: OnceCell<gimli::Result<gimli::Unit<Slice<'a>>>>,
}

pub struct Entries<'a> {
    dwarf: Arc<gimli::Dwarf<Slice<'a>>>,
    units: Vec<LazyUnit<'a>>,
}

#[derive(Clone)]
pub struct Entry<'e, 'a> {
    pub unit: gimli::UnitRef<'e, Slice<'a>>,
    pub die: gimli::DebuggingInformationEntry<Slice<'a>>,
}

impl<'a> Entries<'a> {
    pub fn new(dwarf: Arc<gimli::Dwarf<Slice<'a>>>) -> Result<Self> {
        let mut units = Vec::new();
        let mut headers = dwarf.units();
        while let Some(header) = headers.next()? {
            units.push(LazyUnit {
                header,
                unit: OnceCell::new(),
            });
        }
        Ok(Self { dwarf, units })
    }

    pub fn at(&self, offset: usize) -> Result<Entry<'_, 'a>> {
        let lazy = self.unit_holding(offset)?;
        let unit = lazy.unit.get_or_init(|| self.dwarf.unit(lazy.header));
        let unit = unit.as_ref().map_err(Clone::clone)?.unit_ref(&self.dwarf);
        let die = unit.entry(gimli::UnitOffset(offset - unit.header.offset().0))?;
        Ok(Entry { unit, die })
    }

    /// The first entry with one of the attributes, among `entry` and those that it completes.
    pub fn holder<'r, 'e>(
        &'e self,
        entry: &'r Entry<'e, 'a>,
        names: &[DwAt],
    ) -> Result<Cow<'r, Entry<'e, 'a>>> {
        let mut entry = Cow::Borrowed(entry);
        for _ in 0..MAX_REFERENCES {
            if names.iter().any(|name| entry.die.has_attr(*name)) {
                break;
            }
            let origin = entry.reference(gimli::DW_AT_abstract_origin);
            match origin.or_else(|| entry.reference(gimli::DW_AT_specification)) {
                Some(offset) => entry = Cow::Owned(self.at(offset)?),
                None => break,
            }
        }
        Ok(entry)
    }

    fn unit_holding(&self, offset: usize) -> Result<&LazyUnit<'a>> {
        let starts_before = |lazy: &LazyUnit| lazy.header.offset().0 <= offset;
        let before = &self.units[..self.units.partition_point(starts_before)];
        Ok(before.last().ok_or("a reference leads to no unit")?)
    }
}

impl Entry<'_, '_> {
    pub fn number(&self, name: DwAt) -> Option<u64> {
        let value = self.die.attr(name)?;
        let signed = || value.sdata_value().map(|number| number as u64);
        value.udata_value().or_else(signed)
    }

    pub fn name(&self) -> Result<String> {
        Ok(match self.die.attr_value(gimli::DW_AT_name) {
            Some(name) => self.unit.attr_string(name)?.to_string_lossy().into(),
            None => String::new(),
        })
    }

    /// The offset of the entry that the attribute refers to.
    pub fn reference(&self, name: DwAt) -> Option<usize> {
        match self.die.attr_value(name)? {
            AttributeValue::UnitRef(target) => self.unit.header.offset().0.checked_add(target.0),
            AttributeValue::DebugInfoRef(target) => Some(target.0),
            _ => None,
        }
    }

    pub fn children(&self) -> Result<Vec<Self>> {
        let mut tree = self.unit.entries_tree(Some(self.die.offset()))?;
        let mut nodes = tree.root()?.children();
        let mut children = Vec::new();
        while let Some(node) = nodes.next()? {
            let (unit, die) = (self.unit, node.entry().clone());
            children.push(Self { unit, die });
        }
        Ok(children)
    }
}
