use crate::guard::Result;
use candid::Principal;

pub fn principal_from_text(text: &str) -> Result<Vec<u8>> {
    Ok(Principal::from_text(text)?.as_slice().to_vec())
}

pub fn principal_to_text(bytes: &[u8]) -> Result<String> {
    Ok(Principal::try_from_slice(bytes)?.to_text())
}
