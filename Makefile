# The commands in the README. Each installs what it needs first.

PREFIX ?= /usr/local
FUZZ_SECONDS ?= 1200
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

TOOLS = scripts/with-tools
CTEST = $(TOOLS) ctest --parallel $(JOBS) --output-on-failure --no-tests=error

.PHONY: all demo examples test sanitize fuzz bench lint package install dev reference clean \
	contracts test-inputs
# Each step already uses every core.
.NOTPARALLEL:

all:
	@scripts/setup build
	$(TOOLS) cmake --preset release $(CMAKE_FLAGS)
	$(TOOLS) cmake --build build

demo: all contracts
	build/soroban-cost-profiler --scenario examples/swap.toml -o build/demo.html -o build/demo.svg
	@echo "Open build/demo.html in a browser; build/demo.svg is the flamegraph alone."

contracts:
	@scripts/setup build
	scripts/build-examples

examples: contracts
	@scripts/setup canisters
	scripts/build-canisters

reference:
	scripts/cargo-build reference build release/reference

test-inputs:
	@scripts/setup test
	@$(MAKE) --no-print-directory examples reference
	scripts/unpack-contracts

test: test-inputs all
	$(TOOLS) cmake --build build --target all_tests
	$(CTEST) --test-dir build

sanitize: test-inputs
	@scripts/setup fuzz
	$(TOOLS) cmake --preset sanitize
	$(TOOLS) cmake --build build/sanitize --target all all_tests
	$(CTEST) --test-dir build/sanitize

fuzz:
	@scripts/setup test fuzz
	$(TOOLS) scripts/fuzz $(FUZZ_SECONDS)

bench: test-inputs all
	@scripts/setup bench
	scripts/cargo-build bench/peers build release/wasmi-peer
	$(TOOLS) cmake --build build --target benchmarks engine-peer
	$(TOOLS) build/bench/benchmarks $(BENCH)

lint:
	@scripts/setup test lint
	$(TOOLS) scripts/lint

package: all
	@scripts/setup package
	$(TOOLS) cmake --build build --target package

install: all
	$(TOOLS) cmake --install build --prefix "$(PREFIX)" --strip

dev:
	$(TOOLS) cmake --preset dev

clean:
	rm -rf build
