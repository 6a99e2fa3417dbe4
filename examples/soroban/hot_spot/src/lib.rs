//! A leaderboard with a hot spot left in it on purpose. docs/hot-spot.md finds and removes it.
#![no_std]

use soroban_sdk::{contract, contractimpl, symbol_short, Env, Map, Symbol};

const SCORES: Symbol = symbol_short!("scores");

#[contract]
pub struct Leaderboard;

#[contractimpl]
impl Leaderboard {
    /// Gives points to the players from 0 to `players`, more to the earlier ones.
    pub fn award(env: Env, players: u32) {
        for player in 0..players {
            let mut scores = load_scores(&env);
            let score = scores.get(player).unwrap_or(0);
            scores.set(player, score + points_for(player));
            save_scores(&env, &scores);
        }
    }

    pub fn score(env: Env, player: u32) -> u32 {
        load_scores(&env).get(player).unwrap_or(0)
    }
}

fn points_for(rank: u32) -> u32 {
    1_000 / (rank + 1)
}

fn load_scores(env: &Env) -> Map<u32, u32> {
    let stored = env.storage().persistent().get(&SCORES);
    stored.unwrap_or_else(|| Map::new(env))
}

fn save_scores(env: &Env, scores: &Map<u32, u32>) {
    env.storage().persistent().set(&SCORES, scores);
}
