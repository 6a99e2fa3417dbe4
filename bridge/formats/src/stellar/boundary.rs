//! All that C++ can call of Stellar's format crates. An `Err` arrives as a `rust::Error`.
//! The wrappers in `src/soroban/xdr` document each type and function.

use super::{
    authorisation::*, entries::*, host_function::*, json::*, keys::*, receipts::*, signing::*,
    snapshot::*, spec::*, transaction::*, value::*, variables::*, xdr::encoded,
};

#[cxx::bridge(namespace = "costprof::formats")]
pub mod ffi {
    /// One value of a list, in XDR.
    struct Encoded {
        xdr: Vec<u8>,
    }

    enum ValueKind {
        nothing,
        boolean,
        error,
        number,
        bytes,
        string,
        symbol,
        address,
        vector,
        map,
        instance,
        instance_key,
        nonce,
    }

    struct Value {
        kind: ValueKind,
        xdr_type: u32,
        text: Vec<u8>,
        error_type: u32,
        error_code: u32,
        items: Vec<Value>,
    }

    struct Event {
        contract: String,
        is_diagnostic: bool,
        in_successful_contract_call: bool,
        topics: Vec<Value>,
        data: Value,
    }

    enum KeyKind {
        classic,
        persistent_data,
        temporary_data,
        code,
    }

    struct Key {
        kind: KeyKind,
        owner: String,
        asset: String,
        data_key: Value,
        code_hash: [u8; 32],
    }

    enum ExecutableKind {
        none,
        wasm,
        asset,
        reference,
    }

    struct Executable {
        kind: ExecutableKind,
        code_hash: [u8; 32],
        reference: Vec<u8>,
    }

    #[derive(Default)]
    struct Resources {
        read_only: Vec<Encoded>,
        read_write: Vec<Encoded>,
        archived: Vec<u32>,
        instructions: u32,
        disk_read_bytes: u32,
        write_bytes: u32,
        resource_fee: i64,
    }

    enum OperationKind {
        call,
        upload,
        create,
    }

    struct Transaction {
        source_account: Vec<u8>,
        host_function: Vec<u8>,
        auth: Vec<Encoded>,
        simulated: bool,
        resources: Resources,
        operation: OperationKind,
        contract: String,
        function: String,
        size_bytes: u32,
        signature_bytes: u32,
    }

    #[derive(Default)]
    struct ResultCode {
        name: String,
        reached_operation: bool,
        success_hash: [u8; 32],
    }

    enum ChangeKind {
        created,
        updated,
        state,
        restored,
    }

    struct EntryChange {
        kind: ChangeKind,
        entry: Vec<u8>,
        key_hash: [u8; 32],
        live_until: u32,
    }

    #[derive(Default)]
    struct Metadata {
        is_version_3: bool,
        before: Vec<EntryChange>,
        during: Vec<EntryChange>,
        after: Vec<EntryChange>,
        returned: Vec<u8>,
        diagnostics: Vec<Encoded>,
    }

    struct Header {
        protocol: u32,
        sequence: u32,
        base_reserve: u32,
        transaction_set_hash: [u8; 32],
    }

    #[derive(Default)]
    struct SpecType {
        kind: String,
        parts: Vec<SpecType>,
        name: Vec<u8>,
        length: u32,
    }

    /// An argument or a field, which has one type; or a case of an enum.
    struct SpecMember {
        name: Vec<u8>,
        doc: Vec<u8>,
        number: u32,
        types: Vec<SpecType>,
    }

    enum SpecEntryKind {
        function,
        structure,
        enum_with_values,
        integer_enum,
        error_enum,
    }

    struct SpecEntry {
        kind: SpecEntryKind,
        name: Vec<u8>,
        doc: Vec<u8>,
        members: Vec<SpecMember>,
        outputs: Vec<SpecType>,
    }

    struct Variable {
        name: String,
        value: String,
    }

    struct AuthorisedCall {
        depth: u32,
        contract: String,
        function: Vec<u8>,
        arguments: Vec<Value>,
    }

    struct SnapshotEntry {
        key: Vec<u8>,
        xdr: Vec<u8>,
        /// A classic entry has none.
        has_lifetime: bool,
        live_until: u32,
    }

    unsafe extern "C++" {
        include!("bridge/entry_sink.hpp");
        type EntrySink;
        fn take(self: Pin<&mut EntrySink>, entry: &SnapshotEntry);
    }

    extern "Rust" {
        fn encoded(xdr: &[u8]) -> Encoded;
        fn xdr_to_json(type_name: &str, xdr: &[u8]) -> Result<String>;
        fn xdr_from_json(type_name: &str, json: &[u8]) -> Result<Vec<u8>>;
        /// Gives the entries to `sink`, and returns the file's JSON without them.
        fn stream_snapshot(path: &[u8], most: u64, sink: Pin<&mut EntrySink>) -> Result<String>;

        fn sha256(bytes: &[u8]) -> [u8; 32];
        fn account_strkey(public_key: &[u8; 32]) -> String;
        fn contract_strkey(id: &[u8; 32]) -> String;
        /// The 32 bytes of a G, C, M or W address; empty for any other text.
        fn strkey_key(text: &[u8]) -> Vec<u8>;
        fn ed25519_public_key(secret: &[u8; 32]) -> [u8; 32];
        fn ed25519_sign(secret: &[u8; 32], message: &[u8]) -> [u8; 64];
        fn p256_public_key(secret: &[u8; 32]) -> Result<Vec<u8>>;
        fn p256_sign(secret: &[u8; 32], digest: &[u8; 32]) -> Result<Vec<u8>>;
        /// Of a secret key or a seed phrase; empty if it is not a valid one.
        fn account_of_secret(secret: &[u8]) -> String;
        fn dotenv_variables(text: &[u8]) -> Vec<Variable>;

        fn read_value(xdr: &[u8]) -> Result<Value>;
        fn value_type_name(xdr_type: u32) -> String;
        fn read_event(xdr: &[u8]) -> Result<Event>;
        /// These two are empty for a number that the XDR does not define.
        fn error_type_name(error_type: u32) -> &'static str;
        fn error_code_name(error_code: u32) -> &'static str;
        fn escaped_text(text: &[u8]) -> Result<String>;
        fn integer_value(type_name: &str, digits: &str) -> Result<Vec<u8>>;
        fn sorted_map(map: &[u8]) -> Result<Vec<u8>>;

        fn key_kind(key: &[u8]) -> Result<KeyKind>;
        fn read_key(key: &[u8]) -> Result<Key>;
        fn instance_key(contract: &str) -> Result<Vec<u8>>;
        fn data_key_prefix(contract: &str) -> Result<Vec<u8>>;
        fn code_key(code_hash: &[u8; 32]) -> Result<Vec<u8>>;
        fn account_key(address: &str) -> Result<Vec<u8>>;
        fn account_id(address: &str) -> Result<Vec<u8>>;

        fn entry_key(entry: &[u8]) -> Result<Vec<u8>>;
        fn entry_last_modified(entry: &[u8]) -> Result<u32>;
        fn entry_code(entry: &[u8]) -> Result<Vec<u8>>;
        fn entry_value(entry: &[u8]) -> Result<Value>;
        fn entry_executable(entry: &[u8]) -> Result<Executable>;
        fn entry_from_parts(last_modified: u32, data: &[u8], ext: &[u8]) -> Result<Vec<u8>>;
        fn with_executable(entry: &[u8], code_hash: &[u8; 32]) -> Result<Vec<u8>>;
        fn instance_storage(entry: &[u8]) -> Result<Vec<Encoded>>;
        fn without_instance_keys(entry: &[u8], keys: &[Encoded]) -> Result<Vec<u8>>;
        fn classic_balance(entry: &[u8]) -> Result<i64>;
        fn instance_entry(contract: &str, code_hash: &[u8; 32], old: &[u8]) -> Result<Vec<u8>>;
        fn account_entry(address: &str, balance: i64) -> Result<Vec<u8>>;
        fn trustline_entry(key: &[u8]) -> Result<Vec<u8>>;
        fn with_signer(entry: &[u8], public_key: &[u8; 32]) -> Result<Vec<u8>>;

        fn authorisation_signer(entry: &[u8]) -> Result<String>;
        fn authorised_calls(entry: &[u8]) -> Result<Vec<AuthorisedCall>>;
        fn account_of_id(id: &[u8]) -> Result<String>;
        fn awaits_signature(entry: &[u8]) -> Result<bool>;
        fn authorisation_payload(entry: &[u8], network: &[u8; 32], expiry: u32)
            -> Result<[u8; 32]>;
        fn with_signature(entry: &[u8], expiry: u32, signature: &[u8]) -> Result<Vec<u8>>;

        fn deployer_preimage(deployer: &str, salt: &[u8; 32]) -> Result<Vec<u8>>;
        /// An empty code is the native asset.
        fn asset_preimage(code: &str, issuer: &str) -> Result<Vec<u8>>;
        fn contract_id(preimage: &[u8], network_id: &[u8; 32]) -> Result<[u8; 32]>;
        fn call_function(contract: &str, function: &[u8], args: &[Encoded]) -> Result<Vec<u8>>;
        fn upload_function(module: &[u8]) -> Result<Vec<u8>>;
        fn create_contract_function(
            preimage: &[u8],
            code_hash: &[u8; 32],
            args: &[Encoded],
        ) -> Result<Vec<u8>>;
        fn create_asset_function(preimage: &[u8]) -> Result<Vec<u8>>;

        fn check_envelope(xdr: &[u8]) -> Result<()>;
        fn read_transaction(xdr: &[u8]) -> Result<Transaction>;
        fn resources_xdr(resources: &Resources) -> Result<Vec<u8>>;
        fn rewrite_transaction(
            xdr: &[u8],
            auth: &[Encoded],
            resources: &Resources,
        ) -> Result<Vec<u8>>;
        fn make_envelope(
            source_account: &[u8],
            host_function: &[u8],
            auth: &[Encoded],
            resources: &Resources,
        ) -> Result<Vec<u8>>;
        fn transaction_hash(xdr: &[u8], network_id: &[u8; 32]) -> Result<[u8; 32]>;

        fn read_result(xdr: &[u8]) -> Result<ResultCode>;
        fn read_metadata(xdr: &[u8]) -> Result<Metadata>;
        fn read_header(xdr: &[u8]) -> Result<Header>;
        fn read_history_header(xdr: &[u8]) -> Result<Header>;

        /// Of the content of `contractspecv0`.
        fn read_spec(section: &[u8]) -> Result<Vec<SpecEntry>>;
        /// Of the content of `contractenvmetav0`.
        fn required_protocol(section: &[u8]) -> Result<u32>;
        fn meta_entry(key: &[u8], value: &[u8]) -> Result<Vec<u8>>;
        /// The spec section as `stellar contract build` rewrites it; empty if it would not.
        fn shaken_spec(module: &[u8], spec: &[u8], meta: &[u8]) -> Result<Vec<u8>>;
    }
}
