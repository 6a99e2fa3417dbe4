use soroban_sdk::{testutils::Address as _, Address, Env};
use token::{Token, TokenClient};

/// Makes 100 calls.
fn pay_back_and_forth() {
    let env = Env::default();
    env.mock_all_auths();
    let token = TokenClient::new(&env, &env.register(Token, ()));
    let (alice, bob) = (Address::generate(&env), Address::generate(&env));
    for round in 1..=25 {
        token.mint(&alice, &3);
        token.transfer(&alice, &bob, &2);
        token.transfer(&bob, &alice, &1);
        assert_eq!(token.balance(&bob), round);
    }
}

macro_rules! ten_tests_in_each {
    ($($module:ident)*) => { $(mod $module { ten_tests_in_each!(@ a b c d e f g h i j); })* };
    (@ $($test:ident)*) => { $(#[test] fn $test() { super::pay_back_and_forth() })* };
}

ten_tests_in_each!(a b c d e f g h i j);
