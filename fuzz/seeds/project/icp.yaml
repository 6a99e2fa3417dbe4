canisters:
  - name: backend
    recipe: { type: "@dfinity/rust@v3", configuration: { package: backend, candid: backend.did } }
    settings:
      controllers: [alice]
      wasm_memory_limit: 3gib
      log_visibility: { allowed_viewers: [bob] }
      environment_variables: { MODE: test }
    init_args: { format: hex, value: "4449444c0000" }
  - &store
    name: store
    build: { steps: [{ type: pre-built, path: store.wasm }] }
  - "*.yml"
environments:
  - { name: local, canisters: [backend, store], init_args: { store: "(1)" }, settings: { store: *store } }
