//! `HostFunction`s, and the addresses of the contracts that they create.

use stellar_xdr::{
    AlphaNum12, AlphaNum4, Asset, AssetCode, ContractExecutable, ContractIdPreimage,
    ContractIdPreimageFromAddress, CreateContractArgs, CreateContractArgsV2, Hash, HashIdPreimage,
    HashIdPreimageContractId, HostFunction, InvokeContractArgs, ScSymbol, Uint256,
};

use super::boundary::ffi::Encoded;
use super::signing::sha256;
use super::xdr::{invalid, read, read_each, write};
use crate::guard::Result;

pub fn deployer_preimage(deployer: &str, salt: &[u8; 32]) -> Result<Vec<u8>> {
    write(&ContractIdPreimage::Address(
        ContractIdPreimageFromAddress {
            address: deployer.parse()?,
            salt: Uint256(*salt),
        },
    ))
}

pub fn asset_preimage(code: &str, issuer: &str) -> Result<Vec<u8>> {
    if code.is_empty() {
        return write(&ContractIdPreimage::Asset(Asset::Native));
    }
    let issuer = issuer.parse()?;
    write(&ContractIdPreimage::Asset(match code.parse()? {
        AssetCode::CreditAlphanum4(asset_code) => {
            Asset::CreditAlphanum4(AlphaNum4 { asset_code, issuer })
        }
        AssetCode::CreditAlphanum12(asset_code) => {
            Asset::CreditAlphanum12(AlphaNum12 { asset_code, issuer })
        }
    }))
}

pub fn contract_id(preimage: &[u8], network_id: &[u8; 32]) -> Result<[u8; 32]> {
    let preimage = HashIdPreimage::ContractId(HashIdPreimageContractId {
        network_id: Hash(*network_id),
        contract_id_preimage: read(preimage)?,
    });
    Ok(sha256(&write(&preimage)?))
}

pub fn call_function(contract: &str, function: &[u8], arguments: &[Encoded]) -> Result<Vec<u8>> {
    write(&HostFunction::InvokeContract(InvokeContractArgs {
        contract_address: contract.parse()?,
        function_name: ScSymbol(function.try_into().map_err(invalid::<HostFunction>)?),
        args: read_each(arguments)?,
    }))
}

pub fn upload_function(module: &[u8]) -> Result<Vec<u8>> {
    write(&HostFunction::UploadContractWasm(module.try_into()?))
}

pub fn create_contract_function(
    preimage: &[u8],
    code_hash: &[u8; 32],
    arguments: &[Encoded],
) -> Result<Vec<u8>> {
    write(&HostFunction::CreateContractV2(CreateContractArgsV2 {
        contract_id_preimage: read(preimage)?,
        executable: ContractExecutable::Wasm(Hash(*code_hash)),
        constructor_args: read_each(arguments)?,
    }))
}

pub fn create_asset_function(preimage: &[u8]) -> Result<Vec<u8>> {
    write(&HostFunction::CreateContract(CreateContractArgs {
        contract_id_preimage: read(preimage)?,
        executable: ContractExecutable::StellarAsset,
    }))
}
