//! A contract's spec and metadata sections.

use std::{collections::HashSet, io::Cursor};

use costprof_xdr_json::limits;
use soroban_spec::{read::parse_raw, reduce::reduce, shaking};
use stellar_xdr::{
    Limited, ReadXdr, ScEnvMetaEntry, ScMetaEntry, ScMetaV0, ScSpecEntry, ScSpecTypeDef,
    ScSpecUdtUnionCaseV0,
};

use super::boundary::ffi::{SpecEntry, SpecEntryKind, SpecMember, SpecType};
use super::xdr::{arm_name, invalid, write};
use crate::guard::{guarded, Result};

fn types<'a>(definitions: impl IntoIterator<Item = &'a ScSpecTypeDef>) -> Vec<SpecType> {
    definitions.into_iter().map(spec_type).collect()
}

fn spec_type(definition: &ScSpecTypeDef) -> SpecType {
    let mut found = SpecType {
        kind: arm_name(definition.name()),
        ..SpecType::default()
    };
    match definition {
        ScSpecTypeDef::Option(of) => found.parts = types([&*of.value_type]),
        ScSpecTypeDef::Result(of) => found.parts = types([&*of.ok_type, &*of.error_type]),
        ScSpecTypeDef::Vec(of) => found.parts = types([&*of.element_type]),
        ScSpecTypeDef::Map(of) => found.parts = types([&*of.key_type, &*of.value_type]),
        ScSpecTypeDef::Tuple(of) => found.parts = types(of.value_types.iter()),
        ScSpecTypeDef::BytesN(bytes) => found.length = bytes.n,
        ScSpecTypeDef::Udt(named) => found.name = named.name.to_vec(),
        _ => {}
    }
    found
}

fn member(name: &[u8], doc: &[u8], number: u32, types: Vec<SpecType>) -> SpecMember {
    SpecMember {
        name: name.into(),
        doc: doc.into(),
        number,
        types,
    }
}

fn union_case(case: &ScSpecUdtUnionCaseV0) -> SpecMember {
    match case {
        ScSpecUdtUnionCaseV0::VoidV0(case) => member(&case.name, &case.doc, 0, Vec::new()),
        ScSpecUdtUnionCaseV0::TupleV0(case) => {
            member(&case.name, &case.doc, 0, types(case.type_.iter()))
        }
    }
}

/// Nothing for an event.
fn spec_entry(entry: &ScSpecEntry) -> Option<SpecEntry> {
    // The XDR types differ, but their fields have the same names.
    macro_rules! entry {
        ($kind:ident, $of:ident.$members:ident, $member:expr) => {
            SpecEntry {
                kind: SpecEntryKind::$kind,
                name: $of.name.to_vec(),
                doc: $of.doc.to_vec(),
                members: $of.$members.iter().map($member).collect(),
                outputs: Vec::new(),
            }
        };
    }
    macro_rules! field {
        () => {
            |field| member(&field.name, &field.doc, 0, types([&field.type_]))
        };
    }
    macro_rules! numbered {
        () => {
            |case| member(&case.name, &case.doc, case.value, Vec::new())
        };
    }
    Some(match entry {
        ScSpecEntry::FunctionV0(of) => SpecEntry {
            outputs: types(of.outputs.iter()),
            ..entry!(function, of.inputs, field!())
        },
        ScSpecEntry::UdtStructV0(of) => entry!(structure, of.fields, field!()),
        ScSpecEntry::UdtUnionV0(of) => entry!(enum_with_values, of.cases, union_case),
        ScSpecEntry::UdtEnumV0(of) => entry!(integer_enum, of.cases, numbered!()),
        ScSpecEntry::UdtErrorEnumV0(of) => entry!(error_enum, of.cases, numbered!()),
        ScSpecEntry::EventV0(_) => return None,
    })
}

/// From SDK 30 the compiler names types by their paths, which the Stellar CLI then shortens.
/// Nothing if there is no such name.
fn with_short_names(entries: &[ScSpecEntry]) -> Option<Vec<ScSpecEntry>> {
    let reduced = reduce(entries).ok()?;
    let has_paths = reduced.renames().any(|name| name.from.contains(&b':'));
    has_paths.then(|| reduced.into_entries().collect())
}

pub fn read_spec(section: &[u8]) -> Result<Vec<SpecEntry>> {
    guarded(|| {
        let entries = parse_raw(section)?;
        let entries = with_short_names(&entries).unwrap_or(entries);
        Ok(entries.iter().filter_map(spec_entry).collect())
    })
}

fn reader(section: &[u8]) -> Limited<Cursor<&[u8]>> {
    Limited::new(Cursor::new(section), limits(section.len()))
}

pub fn required_protocol(section: &[u8]) -> Result<u32> {
    let ScEnvMetaEntry::ScEnvMetaKindInterfaceVersion(version) =
        ScEnvMetaEntry::read_xdr(&mut reader(section)).map_err(invalid::<ScEnvMetaEntry>)?;
    Ok(version.protocol)
}

pub fn meta_entry(key: &[u8], value: &[u8]) -> Result<Vec<u8>> {
    let (key, val) = (key.try_into()?, value.try_into()?);
    write(&ScMetaEntry::ScMetaV0(ScMetaV0 { key, val }))
}

pub fn shaken_spec(module: &[u8], spec: &[u8], meta: &[u8]) -> Result<Vec<u8>> {
    guarded(|| {
        let meta: std::result::Result<Vec<_>, _> =
            ScMetaEntry::read_xdr_iter(&mut reader(meta)).collect();
        let meta = meta?;
        let built_by_cli = |ScMetaEntry::ScMetaV0(entry): &_| entry.key.as_slice() == b"cliver";
        let model = shaking::model_for_meta(&meta);
        if model == shaking::Model::None || meta.iter().any(built_by_cli) {
            return Ok(Vec::new());
        }
        let mut entries = Vec::new();
        let mut seen = HashSet::new();
        for entry in parse_raw(spec)? {
            if seen.insert(write(&entry)?) {
                entries.push(entry);
            }
        }
        let follows_references = model == shaking::Model::References;
        // Markers are of the long names, so a spec with short ones must not be shaken again.
        if follows_references && with_short_names(&entries).is_none() {
            return Ok(Vec::new());
        }
        let mut kept = Vec::from_iter(shaking::filter(entries, &shaking::find_all(module), model));
        if follows_references {
            kept = reduce(&kept)?.into_entries().collect();
        }
        Ok(kept.iter().map(write).collect::<Result<Vec<_>>>()?.concat())
    })
}
