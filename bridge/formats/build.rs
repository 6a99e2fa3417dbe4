//! Writes the C++ side of the boundary to `<target>/cxx`, for CMake to compile with its own flags.

use std::{env, error::Error, fs, path::PathBuf};

fn main() -> Result<(), Box<dyn Error>> {
    let mut boundaries = String::new();
    for topic in ["stellar", "dwarf", "idl"] {
        let file = format!("src/{topic}/boundary.rs");
        println!("cargo:rerun-if-changed={file}");
        boundaries += &format!("mod {topic} {{\n{}}}\n", fs::read_to_string(file)?);
    }
    let generated = cxx_gen::generate_header_and_cc(boundaries.parse()?, &cxx_gen::Opt::default())?;
    let out_dir = PathBuf::from(env::var("OUT_DIR")?);
    let target_dir = out_dir.ancestors().nth(4).ok_or("unexpected OUT_DIR")?;
    let cxx_dir = target_dir.join("cxx");
    fs::create_dir_all(&cxx_dir)?;
    fs::write(cxx_dir.join("formats.hpp"), generated.header)?;
    fs::write(cxx_dir.join("formats.cpp"), generated.implementation)?;
    Ok(())
}
