# The commands in the README. Each installs what it needs first.

PREFIX ?= /usr/local
FUZZ_SECONDS ?= 1200
MACOS_PROCESSORS ?= aarch64 x86_64
JOBS ?= $(shell getconf _NPROCESSORS_ONLN)

TOOLS = scripts/with-tools
CTEST = $(TOOLS) ctest --parallel $(JOBS) --output-on-failure --no-tests=error

.PHONY: all demo examples test sanitize fuzz bench lint archive package install dev reference clean \
	contracts test-inputs test-arm compile-macos
# Each step already uses every core.
.NOTPARALLEL:

TESTS = OFF
test bench: TESTS = ON

all:
	@scripts/setup build
	$(TOOLS) cmake --preset release -DCOSTPROF_ALL_PROTOCOLS=ON -DCOSTPROF_TESTS=$(TESTS) $(CMAKE_FLAGS)
	$(TOOLS) cmake --build build

# A first build links only the default protocol. After `make`, the demo uses that build.
demo: contracts
	test -f build/build.ninja || \
		$(TOOLS) cmake --preset release -DCOSTPROF_ALL_PROTOCOLS=OFF $(CMAKE_FLAGS)
	$(TOOLS) cmake --build build --target soroban-cost-profiler
	build/soroban-cost-profiler --scenario examples/swap.toml -o build/demo.html -o build/demo.svg
	@echo "Open build/demo.html in a browser; build/demo.svg is the flamegraph alone."

contracts:
	@scripts/setup build
	scripts/build-examples

examples: contracts
	@scripts/setup canisters
	scripts/build-canisters

reference:
	scripts/cargo-build reference build quick/reference --profile quick

test-inputs:
	@scripts/setup test
	@$(MAKE) --no-print-directory examples reference
	scripts/unpack-contracts

test: test-inputs all
	$(TOOLS) cmake --build build --target all_tests
	$(CTEST) --test-dir build
	CARGO_COMMAND=test scripts/cargo-build bridge '' '' --quiet --package costprof-trace

# The engine's tests, and those that compare costs with the reference or with recorded totals.
ARM_TESTS = engine|spec|host|steps|icp

test-arm: test-inputs
	@scripts/setup arm
	scripts/with-arm cmake --preset arm $(CMAKE_FLAGS)
	scripts/with-arm cmake --build build/arm --target $(subst |,_tests ,$(ARM_TESTS))_tests
	$(CTEST) --test-dir build/arm --tests-regex '^($(ARM_TESTS))[.]'

compile-macos:
	@scripts/setup build
	scripts/compile-macos $(MACOS_PROCESSORS)

sanitize: test-inputs
	@scripts/setup fuzz
	$(TOOLS) cmake --preset sanitize
	$(TOOLS) cmake --build build/sanitize --target all_tests
	$(CTEST) --test-dir build/sanitize
	$(TOOLS) cmake --preset threads
	$(TOOLS) cmake --build build/threads --target threads_tests
	$(TOOLS) build/threads/tests/threads/threads_tests

fuzz:
	@scripts/setup test fuzz
	scripts/build-examples
	$(TOOLS) scripts/fuzz $(FUZZ_SECONDS)

bench: test-inputs all
	@scripts/setup bench
	scripts/cargo-build reference build/optimised release/reference --release
	scripts/cargo-build bench/peers build release/wasmi-peer --release
	tests/build/build-examples $(CURDIR)/build/soroban-cost-profiler $(CURDIR)/build/bench/examples
	$(TOOLS) cmake --build build --target benchmarks engine-peer
	$(TOOLS) build/bench/benchmarks $(BENCH)

lint:
	@scripts/setup test lint
	$(TOOLS) scripts/lint

archive: contracts all
	@scripts/setup archive
	rm -rf build/packages
	$(TOOLS) cmake --build build --target package
	scripts/test-archive

package: archive
	@scripts/setup package
	$(TOOLS) scripts/build-extension build/vscode build/packages

install: all
	$(TOOLS) cmake --install build --prefix "$(PREFIX)" --strip

dev:
	@scripts/setup test
	$(TOOLS) cmake --preset dev
	$(TOOLS) cmake --build build/dev --target soroban-cost-profiler

clean:
	rm -rf build
