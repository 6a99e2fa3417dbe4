extern crate std;

use crate::{Market, MarketClient};
use soroban_sdk::{
    contract, contractimpl,
    testutils::{Address as _, Ledger, MockAuth, MockAuthInvoke},
    token::{StellarAssetClient, TokenClient},
    xdr::ScVal,
    Address, Env, FromVal, IntoVal,
};

#[contract]
struct Dealer;

#[contractimpl]
impl Dealer {
    /// Each quote is higher than the last.
    pub fn quote(env: Env, item: u32) -> i128 {
        assert_ne!(item, 0);
        let price = env.storage().instance().get(&0u32).unwrap_or(0) + 1;
        env.storage().instance().set(&0u32, &price);
        price
    }

    pub fn refund(env: Env, to: Address, coin: Address, amount: i128) {
        TokenClient::new(&env, &coin).transfer(&env.current_contract_address(), &to, &amount);
    }
}

fn market() -> (Env, MarketClient<'static>) {
    let env = Env::default();
    let market = MarketClient::new(&env, &env.register(Market, (9u32,)));
    (env, market)
}

#[test]
fn mock_with_state() {
    let (env, market) = market();
    let dealer = env.register(Dealer, ());
    assert_eq!(market.total(&dealer), 321);
    assert_eq!(DealerClient::new(&env, &dealer).quote(&1), 4);
}

#[test]
fn mock_that_fails() {
    let (env, market) = market();
    assert!(!market.has_quote(&env.register(Dealer, ())));
}

#[test]
fn mock_that_calls() {
    let (env, market) = market();
    let coin = env
        .register_stellar_asset_contract_v2(Address::generate(&env))
        .address();
    StellarAssetClient::new(&env, &coin)
        .mock_all_auths()
        .mint(&market.address, &10);
    assert_eq!(market.lend(&env.register(Dealer, ()), &coin), 8);
}

#[test]
fn state_of_random_numbers() {
    let (_, market) = market();
    assert_ne!(market.draw(), market.draw());
}

#[test]
fn state_that_expires() {
    let (env, market) = market();
    market.reserve(&2);
    env.ledger().set_sequence_number(50);
    assert_eq!(market.reserved(), (None, Some(2)));
    env.ledger().set_sequence_number(50_000);
    assert_eq!(market.reserved(), (None, Some(2)));
}

#[test]
fn state_from_a_snapshot() {
    let (first, old) = market();
    old.reserve(&3);
    let env = Env::from_ledger_snapshot(first.to_ledger_snapshot());
    let market = MarketClient::new(&env, &env.register(Market, (1u32,)));
    assert_eq!(market.reserved(), (Some(3), Some(3)));
}

#[test]
fn state_set_by_the_test() {
    let (env, market) = market();
    env.as_contract(&market.address, || {
        env.storage().persistent().set(&0u32, &6u32)
    });
    assert_eq!(market.reserved(), (None, Some(6)));
}

#[test]
fn auth_lacking() {
    let (env, market) = market();
    assert!(market.try_buy(&Address::generate(&env), &1).is_err());
}

#[test]
fn auth_chosen() {
    let (env, market) = market();
    let buyer = Address::generate(&env);
    let invoke = &MockAuthInvoke {
        contract: &market.address,
        fn_name: "buy",
        args: (&buyer, 1u32).into_val(&env),
        sub_invokes: &[],
    };
    let signed = [MockAuth {
        address: &buyer,
        invoke,
    }];
    market.mock_auths(&signed).buy(&buyer, &1);
    assert!(market.mock_auths(&signed).try_buy(&buyer, &2).is_err());
}

#[test]
fn auth_mocked() {
    let (env, market) = market();
    let other = env.register(Market, (0u32,));
    env.as_contract(&other, || market.buy(&other, &1));
    env.mock_all_auths();
    let buyer = Address::generate(&env);
    for signer in [&buyer, &buyer, &other] {
        market.buy(signer, &1);
    }
}

#[test]
fn auth_of_its_own() {
    let (_, market) = market();
    market.mock_all_auths().buy(&market.address, &2);
    assert_eq!(market.stock(), 7);
}

#[test]
fn state_from_the_stellar_cli() {
    let (first, old) = market();
    let coin = first.register_stellar_asset_contract_v2(old.address.clone());
    let mut snapshot = first.to_ledger_snapshot();
    for (_, (_, live_until)) in &mut snapshot.ledger_entries {
        *live_until = Some(u32::MAX);
    }
    let env = Env::from_ledger_snapshot(snapshot);
    let moved = |address: &Address| Address::from_val(&env, &ScVal::from(address));
    StellarAssetClient::new(&env, &moved(&coin.address()))
        .mock_all_auths()
        .mint(&moved(&old.address), &1);
}

#[test]
fn differs() {
    let (_, market) = market();
    market.pointer_bits();
    market.note_build();
    market.announce_build();
    market.only_in_tests();
}

#[test]
#[should_panic(expected = "only 9 left")]
fn panics() {
    sells_too_much();
}

#[test]
fn too_heavy() {
    market().1.count(&20_000);
}

// These run only where they are named.

#[test]
#[ignore]
fn sells_too_much() {
    let (env, market) = market();
    market.mock_all_auths().buy(&Address::generate(&env), &10);
}

#[test]
#[ignore]
fn aborts() {
    market().1.stock();
    std::process::abort();
}

#[test]
#[ignore]
fn hangs() {
    market().1.stock();
    // Unlike `println!`, this is not captured.
    std::io::Write::write_all(&mut std::io::stdout(), b"parked\n").unwrap();
    loop {
        std::thread::park();
    }
}

#[test]
#[ignore]
fn calls_often() {
    let (_, market) = market();
    for _ in 0..50 {
        market.stock();
    }
}
