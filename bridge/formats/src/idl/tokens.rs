//! What can be told from Candid's tokens, before parsing.

use super::boundary::ffi::CandidName;
use crate::guard::{guarded, Result};
use candid_parser::token::{Token, Tokenizer};

const MAX_NESTING: usize = 200;

/// The parser's trees are walked and dropped by recursion, and a stack overflow cannot be caught.
pub fn check_nesting(text: &str) -> Result<()> {
    let mut outer = Vec::new();
    let mut depth = 0;
    for (_, token, _) in Tokenizer::new(text).map_while(|token| token.ok()) {
        match token {
            Token::Opt | Token::Vec => depth += 1,
            Token::LParen | Token::LBrace => {
                depth += 1;
                outer.push(depth);
            }
            Token::RParen | Token::RBrace => depth = outer.pop().map_or(0, |inner| inner - 1),
            Token::Semi | Token::Comma => depth = outer.last().copied().unwrap_or(0),
            _ => {}
        }
        if depth > MAX_NESTING {
            return Err(format!("it nests more than {MAX_NESTING} deep").into());
        }
    }
    Ok(())
}

/// The texts of principals, and the bare words that stand where a value should.
pub fn candid_names(text: &str) -> Result<Vec<CandidName>> {
    guarded(|| {
        let tokens: Vec<_> = Tokenizer::new(text).map_while(|token| token.ok()).collect();
        let token_at = |i: usize| tokens.get(i).map(|(_, token, _)| token);
        let mut names = Vec::new();
        for (i, (begin, token, end)) in tokens.iter().enumerate() {
            let back = |steps: usize| i.checked_sub(steps).and_then(token_at);
            let (name, quoted) = match (back(1), token, token_at(i + 1)) {
                (Some(Token::Principal | Token::Service | Token::Func), Token::Text(name), _) => {
                    (name, true)
                }
                (_, Token::Id(_), Some(Token::Equals | Token::Colon)) => continue,
                (Some(Token::LBrace), Token::Id(_), _) if back(2) == Some(&Token::Variant) => {
                    continue
                }
                (Some(Token::Colon | Token::Dot), Token::Id(_), _) => continue,
                (_, Token::Id(name), _) => (name, false),
                _ => continue,
            };
            names.push(CandidName {
                begin: *begin,
                end: *end,
                name: name.clone(),
                quoted,
            });
        }
        Ok(names)
    })
}
