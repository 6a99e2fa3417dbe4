//! `TransactionEnvelope`s that invoke a host function.

use stellar_xdr::{
    AccountId, DecoratedSignature, FeeBumpTransactionInnerTx, HostFunction, InvokeHostFunctionOp,
    LedgerFootprint, MuxedAccount, Operation, OperationBody, PublicKey, SequenceNumber, Signature,
    SignatureHint, SorobanResources, SorobanResourcesExtV0, SorobanTransactionData,
    SorobanTransactionDataExt, TransactionEnvelope, TransactionExt, TransactionV1Envelope, VecM,
};

use super::boundary::ffi::{Encoded, OperationKind, Resources, Transaction};
use super::xdr::{arm_name, read, read_each, write, write_each};
use crate::guard::Result;

/// The signed transaction that holds the operation.
fn inner(envelope: &mut TransactionEnvelope) -> Result<&mut TransactionV1Envelope> {
    match envelope {
        TransactionEnvelope::TxV0(_) => {
            Err("the transaction is of a kind older than contracts, so it calls none".into())
        }
        TransactionEnvelope::Tx(signed) => Ok(signed),
        TransactionEnvelope::TxFeeBump(bump) => {
            let FeeBumpTransactionInnerTx::Tx(signed) = &mut bump.tx.inner_tx;
            Ok(signed)
        }
    }
}

/// The one operation's own source, if it has one, and its body.
fn only_operation(
    operations: &[Operation],
) -> Result<(Option<MuxedAccount>, InvokeHostFunctionOp)> {
    let [operation] = operations else {
        let count = operations.len();
        return Err(format!(
            "the transaction has {count} operations; one that calls a contract has one"
        )
        .into());
    };
    match &operation.body {
        OperationBody::InvokeHostFunction(body) => {
            Ok((operation.source_account.clone(), body.clone()))
        }
        other => Err(format!(
            "the transaction's operation is {}, which runs no contract; only calls, uploads and \
             deployments (invoke_host_function) can be profiled",
            arm_name(other.name())
        )
        .into()),
    }
}

fn resources_of(data: &SorobanTransactionData) -> Result<Resources> {
    Ok(Resources {
        read_only: write_each(&data.resources.footprint.read_only)?,
        read_write: write_each(&data.resources.footprint.read_write)?,
        archived: match &data.ext {
            SorobanTransactionDataExt::V0 => Vec::new(),
            SorobanTransactionDataExt::V1(ext) => ext.archived_soroban_entries.to_vec(),
        },
        instructions: data.resources.instructions,
        disk_read_bytes: data.resources.disk_read_bytes,
        write_bytes: data.resources.write_bytes,
        resource_fee: data.resource_fee,
    })
}

fn transaction_data(resources: &Resources) -> Result<SorobanTransactionData> {
    Ok(SorobanTransactionData {
        ext: match &resources.archived[..] {
            [] => SorobanTransactionDataExt::V0,
            archived => SorobanTransactionDataExt::V1(SorobanResourcesExtV0 {
                archived_soroban_entries: archived.try_into()?,
            }),
        },
        resources: SorobanResources {
            footprint: LedgerFootprint {
                read_only: read_each(&resources.read_only)?,
                read_write: read_each(&resources.read_write)?,
            },
            instructions: resources.instructions,
            disk_read_bytes: resources.disk_read_bytes,
            write_bytes: resources.write_bytes,
        },
        resource_fee: resources.resource_fee,
    })
}

pub fn resources_xdr(resources: &Resources) -> Result<Vec<u8>> {
    write(&transaction_data(resources)?.resources)
}

pub fn check_envelope(xdr: &[u8]) -> Result<()> {
    read::<TransactionEnvelope>(xdr).map(drop)
}

pub fn read_transaction(xdr: &[u8]) -> Result<Transaction> {
    let mut envelope = read(xdr)?;
    let is_fee_bump = matches!(envelope, TransactionEnvelope::TxFeeBump(_));
    let signed = inner(&mut envelope)?;
    let (source, body) = only_operation(&signed.tx.operations)?;
    let source = source.unwrap_or_else(|| signed.tx.source_account.clone());
    let (operation, contract, function) = match &body.host_function {
        HostFunction::InvokeContract(call) => (
            OperationKind::call,
            call.contract_address.to_string(),
            call.function_name.to_string(),
        ),
        HostFunction::UploadContractWasm(_) => (OperationKind::upload, "".into(), "".into()),
        _ => (OperationKind::create, "".into(), "".into()),
    };
    let size = match is_fee_bump {
        true => write(&TransactionEnvelope::Tx(signed.clone()))?.len(),
        false => xdr.len(),
    };
    Ok(Transaction {
        source_account: write(&source.account_id())?,
        host_function: write(&body.host_function)?,
        auth: write_each(&body.auth)?,
        simulated: matches!(signed.tx.ext, TransactionExt::V1(_)),
        resources: match &signed.tx.ext {
            TransactionExt::V0 => Resources::default(),
            TransactionExt::V1(data) => resources_of(data)?,
        },
        operation,
        contract,
        function,
        size_bytes: size.try_into()?,
        signature_bytes: write(&signed.signatures)?.len().try_into()?,
    })
}

fn operations(
    source_account: Option<MuxedAccount>,
    host_function: HostFunction,
    auth: &[Encoded],
) -> Result<VecM<Operation, 100>> {
    let body = OperationBody::InvokeHostFunction(InvokeHostFunctionOp {
        host_function,
        auth: read_each(auth)?,
    });
    Ok([Operation {
        source_account,
        body,
    }]
    .try_into()?)
}

pub fn rewrite_transaction(xdr: &[u8], auth: &[Encoded], resources: &Resources) -> Result<Vec<u8>> {
    let mut envelope = read(xdr)?;
    let transaction = &mut inner(&mut envelope)?.tx;
    let (source, body) = only_operation(&transaction.operations)?;
    transaction.operations = operations(source, body.host_function, auth)?;
    transaction.ext = TransactionExt::V1(transaction_data(resources)?);
    write(&envelope)
}

pub fn make_envelope(
    source_account: &[u8],
    host_function: &[u8],
    auth: &[Encoded],
    resources: &Resources,
) -> Result<Vec<u8>> {
    const BASE_FEE: u32 = 100;
    let AccountId(PublicKey::PublicKeyTypeEd25519(key)) = read(source_account)?;
    let signature = DecoratedSignature {
        hint: SignatureHint(key.0[28..].try_into()?),
        signature: Signature([0; 64].try_into()?),
    };
    write(&TransactionEnvelope::Tx(TransactionV1Envelope {
        tx: stellar_xdr::Transaction {
            source_account: MuxedAccount::Ed25519(key),
            fee: BASE_FEE,
            seq_num: SequenceNumber(1),
            operations: operations(None, read(host_function)?, auth)?,
            ext: TransactionExt::V1(transaction_data(resources)?),
            ..Default::default()
        },
        signatures: [signature].try_into()?,
    }))
}

pub fn transaction_hash(xdr: &[u8], network_id: &[u8; 32]) -> Result<[u8; 32]> {
    Ok(read::<TransactionEnvelope>(xdr)?.hash(*network_id)?)
}
