name: Soroban cost gate
description: Profiles the contract calls of a project's tests, and fails if one costs more or ends otherwise.
inputs:
  baseline:
    description: The file that `test --save-baseline` wrote.
    default: costs.txt
  fail-above:
    description: Gates, separated by spaces, such as "2% fee=1%".
    default: 2%
  directory:
    description: The Cargo project. The baseline's path starts there.
    default: .
runs:
  using: composite
  steps:
    - id: source
      shell: bash
      run: |
        cd "$GITHUB_ACTION_PATH"
        hash=$(find . -type f -not -path './.git/*' -print0 | LC_ALL=C sort -z | xargs -0 shasum -a 256 | shasum -a 256)
        echo "key=costprof-$ImageOS-$RUNNER_ARCH-${hash:0:16}" >>"$GITHUB_OUTPUT"
    - id: cache
      uses: actions/cache/restore@v4
      with:
        path: ${{ runner.temp }}/costprof
        key: ${{ steps.source.outputs.key }}
    - if: steps.cache.outputs.cache-hit != 'true'
      shell: bash
      run: make -C "$GITHUB_ACTION_PATH" install PREFIX="$RUNNER_TEMP/costprof"
    # Saved before the gate, which may fail the job.
    - if: steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        path: ${{ runner.temp }}/costprof
        key: ${{ steps.source.outputs.key }}
    - shell: bash
      working-directory: ${{ inputs.directory }}
      env:
        BASELINE: ${{ inputs.baseline }}
        GATES: ${{ inputs.fail-above }}
      run: |
        rustup target add wasm32v1-none || rustup target add wasm32-unknown-unknown
        WASM_OPT=$("$GITHUB_ACTION_PATH/scripts/install-binaryen")
        export WASM_OPT
        gates=()
        for gate in $GATES; do gates+=(--fail-above "$gate"); done
        status=0
        "$RUNNER_TEMP/costprof/bin/soroban-cost-profiler" test --baseline "$BASELINE" "${gates[@]}" \
          -o "$RUNNER_TEMP/costs.md" || status=$?
        if [[ -f $RUNNER_TEMP/costs.md ]]; then cat "$RUNNER_TEMP/costs.md" >>"$GITHUB_STEP_SUMMARY"; fi
        exit "$status"
