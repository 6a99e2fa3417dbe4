build_cmd: cargo build
wasm_path: bench.wasm
results_path: canbench.yml
init_args: { hex: 4449444c0000 }
stable_memory: { file: memory.bin }
version: 0.2.0
benches:
  insert:
    total: { instructions: 1200, heap_increase: 1, stable_memory_increase: 0 }
    scopes: { write: { instructions: 300 } }
