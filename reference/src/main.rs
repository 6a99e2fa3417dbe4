//! Runs saved cases on the stock Soroban hosts and the stock interpreter, and prints one line of
//! JSON for each. It shares no code with the profiler, whose figures must equal these.

mod case;
mod hosts;
mod outcome;

use std::{env, error::Error, path::Path, process::ExitCode, thread};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

const USAGE: &str = "usage: reference [--repeat N] [--diagnostics] CASE_DIR...

  --repeat N     run each case N times, and add the best times in seconds
  --diagnostics  add the host's diagnostic events";

/// The host recurses for nested calls and values.
const STACK_BYTES: usize = 256 << 20;

#[derive(Default)]
struct Options {
    repeat: Option<u32>,
    diagnostics: bool,
    folders: Vec<String>,
}

fn parse_options() -> Option<Options> {
    let mut options = Options::default();
    let mut words = env::args().skip(1);
    while let Some(word) = words.next() {
        match word.as_str() {
            "--repeat" => options.repeat = Some(words.next()?.parse().ok()?),
            "--diagnostics" => options.diagnostics = true,
            flag if flag.starts_with('-') => return None,
            _ => options.folders.push(word),
        }
    }
    (!options.folders.is_empty()).then_some(options)
}

fn run_folder(folder: &str, options: &Options) -> Result<String> {
    let case = case::load(Path::new(folder))?;
    let (mut outcome, mut best) = hosts::run(&case, options.diagnostics)?;
    if let Some(repeat) = options.repeat {
        for _ in 1..repeat {
            best = best.min(hosts::run(&case, options.diagnostics)?.1);
        }
        outcome.seconds = Some(best);
    }
    outcome.case = folder.to_owned();
    Ok(serde_json::to_string(&outcome)?)
}

fn run_all(options: &Options) -> ExitCode {
    for folder in &options.folders {
        match run_folder(folder, options) {
            Ok(line) => println!("{line}"),
            Err(error) => {
                eprintln!("error: {folder}: {error}");
                return ExitCode::from(2);
            }
        }
    }
    ExitCode::SUCCESS
}

fn main() -> Result<ExitCode> {
    let Some(options) = parse_options() else {
        eprintln!("{USAGE}");
        return Ok(ExitCode::from(2));
    };
    let worker = thread::Builder::new().stack_size(STACK_BYTES);
    let status = worker.spawn(move || run_all(&options))?.join();
    Ok(status.unwrap_or(ExitCode::from(2)))
}
