//! Checks a WebAuthn assertion, for the wallets.

use soroban_sdk::{Bytes, BytesN, Env};

const BASE64_URL: &[u8] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

fn challenge(payload: [u8; 32]) -> [u8; 43] {
    let byte = |at: usize| payload.get(at).map_or(0, |&it| usize::from(it));
    core::array::from_fn(|digit| {
        let (at, shift) = (digit * 6 / 8, digit * 6 % 8);
        BASE64_URL[((byte(at) << 8 | byte(at + 1)) >> (10 - shift)) & 63]
    })
}

pub fn check(
    env: &Env,
    key: &BytesN<65>,
    payload: [u8; 32],
    parts: [Bytes; 2],
    signature: &BytesN<64>,
) {
    let [mut message, client_data] = parts;
    let mut start = Bytes::from_slice(env, br#"{"type":"webauthn.get","challenge":""#);
    start.extend_from_array(&challenge(payload));
    assert!(client_data.slice(..start.len()) == start);
    assert!(message.get_unchecked(32) & 1 == 1);
    message.append(&env.crypto().sha256(&client_data).into());
    env.crypto()
        .secp256r1_verify(key, &env.crypto().sha256(&message), signature);
}
