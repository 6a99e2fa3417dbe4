//! The layout of a type, as rustc describes it.

use super::boundary::ffi::{DebugMember, DebugType, DebugTypeKind as Kind};
use super::entries::{Entries, Entry};
use crate::guard::Result;

fn type_of(entry: &Entry) -> usize {
    entry.reference(gimli::DW_AT_type).unwrap_or(0)
}

fn kind_of(entry: &Entry) -> Kind {
    let encoding = entry.die.attr_value(gimli::DW_AT_encoding);
    match (entry.die.tag(), encoding) {
        (_, Some(gimli::AttributeValue::Encoding(encoding))) => match encoding {
            gimli::DW_ATE_boolean => Kind::boolean,
            gimli::DW_ATE_UTF => Kind::character,
            gimli::DW_ATE_signed => Kind::signed_integer,
            gimli::DW_ATE_unsigned => Kind::unsigned_integer,
            gimli::DW_ATE_float => Kind::floating,
            _ => Kind::other,
        },
        (gimli::DW_TAG_pointer_type, _) => Kind::pointer,
        (gimli::DW_TAG_array_type, _) => Kind::array,
        (gimli::DW_TAG_structure_type, _) => Kind::structure,
        (gimli::DW_TAG_enumeration_type, _) => Kind::enumeration,
        _ => Kind::other,
    }
}

fn member(entry: &Entry, tag: Option<u64>) -> Result<DebugMember> {
    Ok(DebugMember {
        name: entry.name()?,
        type_entry: type_of(entry),
        offset: entry.number(gimli::DW_AT_data_member_location).unwrap_or(0),
        has_tag: tag.is_some(),
        tag: tag.unwrap_or(0),
        line: entry.number(gimli::DW_AT_decl_line).unwrap_or(0),
    })
}

/// A discriminant of 128 bits is a block, whose low half tells the variants apart.
fn tag_of(variant: &Entry) -> Option<u64> {
    match variant.die.attr_value(gimli::DW_AT_discr_value)? {
        gimli::AttributeValue::Block(bytes) => Some(u64::from_le_bytes(*bytes.first_chunk()?)),
        _ => variant.number(gimli::DW_AT_discr_value),
    }
}

fn add_variants(entries: &Entries, part: &Entry, found: &mut DebugType) -> Result<()> {
    found.kind = Kind::enumeration;
    for child in part.children()? {
        if child.die.tag() == gimli::DW_TAG_member {
            found.tag_offset = member(&child, None)?.offset;
            let tag_type = entries.at(type_of(&child))?;
            found.tag_size = tag_type.number(gimli::DW_AT_byte_size).unwrap_or(0);
        } else if let Some(fields) = child.children()?.first() {
            found.members.push(member(fields, tag_of(&child))?);
        }
    }
    Ok(())
}

/// The size of an array is left 0: it follows from its items.
pub fn type_at(entries: &Entries, offset: usize) -> Result<DebugType> {
    let entry = entries.at(offset)?;
    let kind = kind_of(&entry);
    let mut size = entry.number(gimli::DW_AT_byte_size).unwrap_or(0);
    if kind == Kind::pointer {
        size = entry.unit.header.address_size().into();
    }
    let mut found = DebugType {
        kind,
        name: entry.name()?,
        size,
        target: type_of(&entry),
        count: 0,
        members: Vec::new(),
        tag_offset: 0,
        tag_size: if kind == Kind::enumeration { size } else { 0 },
    };
    for child in entry.children()? {
        match child.die.tag() {
            gimli::DW_TAG_member => found.members.push(member(&child, None)?),
            gimli::DW_TAG_enumerator => {
                let tag = child.number(gimli::DW_AT_const_value);
                found.members.push(member(&child, tag)?);
            }
            gimli::DW_TAG_variant_part => add_variants(entries, &child, &mut found)?,
            gimli::DW_TAG_subrange_type => {
                found.count = child.number(gimli::DW_AT_count).unwrap_or(0);
            }
            gimli::DW_TAG_template_type_parameter if found.target == 0 => {
                found.target = type_of(&child);
            }
            _ => {}
        }
    }
    Ok(found)
}

pub fn size_of(entries: &Entries, mut offset: usize) -> Result<u64> {
    const MAX_DIMENSIONS: usize = 16;
    let mut count: u64 = 1;
    for _ in 0..MAX_DIMENSIONS {
        let found = type_at(entries, offset)?;
        if found.kind != Kind::array {
            return Ok(count.saturating_mul(found.size));
        }
        (count, offset) = (count.saturating_mul(found.count), found.target);
    }
    Err("an array holds itself".into())
}
