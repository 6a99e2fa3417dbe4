# The commands in the README. Each installs what it needs first.

ifeq ($(origin CXX),default)
# Clang guarantees the tail calls that the engine dispatches with.
CXX = $(shell command -v clang++-19 || command -v clang++ || echo c++)
endif
export CXX

.PHONY: all dev examples reference

all:
	cmake --preset release
	cmake --build build

dev:
	cmake --preset dev

examples:
	scripts/build-examples

reference:
	scripts/cargo-build reference build release/reference
