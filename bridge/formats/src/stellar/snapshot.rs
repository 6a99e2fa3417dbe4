//! Reads a ledger snapshot as a stream, so that only one entry at a time is in memory as JSON.

use std::{
    collections::BTreeMap,
    ffi::OsStr,
    fmt,
    fs::File,
    io::{self, BufReader, Read},
    os::unix::ffi::OsStrExt,
    pin::Pin,
};

use encoding_rs_io::DecodeReaderBytesBuilder;
use serde::de::{self, DeserializeSeed, Deserializer, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::{
    error::Category,
    value::{to_raw_value, RawValue},
};
use stellar_xdr::LedgerEntry;

use super::boundary::ffi::{EntrySink, KeyKind, SnapshotEntry};
use super::keys::key_kind;
use super::xdr::{invalid, write};
use crate::guard::{guarded, Result};

/// Above what XDR allows, and low enough for serde, which recurses.
const MAX_DEPTH: usize = 600;

fn nests_too_deep(json: &str) -> bool {
    let (mut depth, mut in_string, mut escaped) = (0, false, false);
    json.len() > MAX_DEPTH
        && json.bytes().any(|byte| {
            match byte {
                b'"' if !escaped => in_string = !in_string,
                b'[' | b'{' if !in_string => depth += 1,
                b']' | b'}' if !in_string => depth -= 1,
                _ => {}
            }
            escaped = byte == b'\\' && !escaped;
            depth > MAX_DEPTH
        })
}

/// Serde's position counts from the start of the text that it was given, and not of the file.
fn without_position(error: &serde_json::Error) -> String {
    let text = error.to_string();
    let cause = text.rsplit_once(" at line ").map_or(&*text, |it| it.0);
    cause.chars().take(300).collect()
}

/// `{entry, live_until}`; up to SDK 23, `[key, [entry, live_until]]`.
fn entry_and_lifetime(item: &str) -> Result<(&RawValue, &RawValue)> {
    if let Ok((IgnoredAny, pair)) = serde_json::from_str(item) {
        return Ok(pair);
    }
    let fields: BTreeMap<String, &RawValue> = serde_json::from_str(item).unwrap_or_default();
    let field = |name| {
        fields
            .get(name)
            .ok_or_else(|| format!("there is no \"{name}\""))
    };
    Ok((field("entry")?, field("live_until")?))
}

fn ledger_number(json: &str) -> Result<u32> {
    let digits = json.trim_matches('"');
    let refusal = |_| format!("'{digits:.40}' is not a whole number in range").into();
    match json {
        "null" => Ok(u32::MAX),
        _ => digits.parse().map_err(refusal),
    }
}

fn read_item(item: &str) -> Result<SnapshotEntry> {
    if nests_too_deep(item) {
        return Err(format!("it nests more than {MAX_DEPTH} levels deep").into());
    }
    let (entry, live_until) = entry_and_lifetime(item)?;
    let entry: LedgerEntry = costprof_xdr_json::parse(entry.get())
        .map_err(|error| invalid::<LedgerEntry>(without_position(&error)))?;
    let key = write(&entry.to_key())?;
    let has_lifetime = key_kind(&key)? != KeyKind::classic;
    Ok(SnapshotEntry {
        key,
        xdr: write(&entry)?,
        has_lifetime,
        live_until: match has_lifetime {
            true => ledger_number(live_until.get())?,
            false => 0,
        },
    })
}

/// The list of entries.
struct EntryList<'a>(Pin<&'a mut EntrySink>);

impl<'de> Visitor<'de> for EntryList<'_> {
    type Value = ();

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("a list for \"ledger_entries\"")
    }

    fn visit_seq<A: SeqAccess<'de>>(mut self, mut items: A) -> std::result::Result<(), A::Error> {
        let mut number = 0u64;
        while let Some(item) = items.next_element::<Box<RawValue>>()? {
            number += 1;
            let refusal = |cause| de::Error::custom(format!("ledger entry {number}: {cause}"));
            let entry = read_item(item.get()).map_err(refusal)?;
            self.0.as_mut().take(&entry);
        }
        Ok(())
    }
}

impl<'de> DeserializeSeed<'de> for EntryList<'_> {
    type Value = ();

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> std::result::Result<(), D::Error> {
        json.deserialize_seq(self)
    }
}

type Fields = BTreeMap<String, Box<RawValue>>;

/// The file's object, or the "ledger" in a test's file. Gives its fields, with the list emptied.
struct LedgerObject<'a>(Pin<&'a mut EntrySink>);

impl<'de> Visitor<'de> for LedgerObject<'_> {
    type Value = Fields;

    fn expecting(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str("an object with \"ledger_entries\"")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Fields, A::Error> {
        let mut fields = Fields::new();
        while let Some(name) = map.next_key::<String>()? {
            let sink = self.0.as_mut();
            let value = match name.as_str() {
                "ledger" => to_raw_value(&map.next_value_seed(LedgerObject(sink))?),
                "ledger_entries" => {
                    map.next_value_seed(EntryList(sink))?;
                    RawValue::from_string("[]".into())
                }
                _ => Ok(map.next_value()?),
            };
            fields.insert(name, value.map_err(de::Error::custom)?);
        }
        Ok(fields)
    }
}

impl<'de> DeserializeSeed<'de> for LedgerObject<'_> {
    type Value = Fields;

    fn deserialize<D: Deserializer<'de>>(self, json: D) -> std::result::Result<Fields, D::Error> {
        json.deserialize_map(self)
    }
}

fn read_object(text: impl Read, sink: Pin<&mut EntrySink>) -> Result<String> {
    let mut json = serde_json::Deserializer::from_reader(BufReader::new(text));
    let fields = LedgerObject(sink).deserialize(&mut json);
    let describe = |error: serde_json::Error| match error.classify() {
        Category::Io | Category::Data => error.to_string(),
        Category::Eof if (error.line(), error.column()) == (1, 0) => "it is empty".into(),
        Category::Eof | Category::Syntax => format!("it is not valid JSON: {error}"),
    };
    let fields = fields.and_then(|fields| json.end().map(|()| fields));
    Ok(serde_json::to_string(&fields.map_err(describe)?)?)
}

pub fn stream_snapshot(path: &[u8], most: u64, sink: Pin<&mut EntrySink>) -> Result<String> {
    let file: Box<dyn Read> = match path {
        b"-" => Box::new(io::stdin()),
        _ => Box::new(File::open(OsStr::from_bytes(path))?),
    };
    let mut bytes = file.take(most);
    let text = DecodeReaderBytesBuilder::new()
        .utf8_passthru(true)
        .strip_bom(true)
        .build(&mut bytes);
    let read = guarded(|| read_object(text, sink));
    match bytes.limit() {
        0 => Err(format!("it has {} GiB or more, which is the limit", most >> 30).into()),
        _ => read,
    }
}
