//! The `.env` file that the Stellar CLI loads.

use super::boundary::ffi::Variable;

/// As in the CLI, the text is ignored from its first bad line on.
pub fn dotenv_variables(text: &[u8]) -> Vec<Variable> {
    let lines = dotenvy::from_read_iter(text);
    let variables = lines.map_while(Result::ok);
    variables
        .map(|(name, value)| Variable { name, value })
        .collect()
}
