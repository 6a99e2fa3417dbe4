use soroban_sdk::Env;

mod market {
    soroban_sdk::contractimport!(file = "target/wasm32v1-none/release/market.optimized.wasm");
}

#[test]
fn runs_the_module() {
    let env = Env::default();
    let market = market::Client::new(&env, &env.register(market::WASM, (9u32,)));
    market.reserve(&2);
    assert_eq!(market.stock(), 9);
}
