name: Release
on:
  push:
    tags: ["v*"]
  workflow_dispatch:
permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest systems that an archive is to run on. `package` also packs the editor's extension.
        include:
          - { runner: ubuntu-24.04, container: "debian:12", target: archive }
          - { runner: ubuntu-24.04-arm, container: "debian:12", target: archive }
          - { runner: macos-15, container: "", target: package }
          - { runner: macos-15-intel, container: "", target: archive }
    runs-on: ${{ matrix.runner }}
    container: ${{ matrix.container }}
    steps:
      - if: matrix.container
        run: apt-get update && apt-get install -y make
      - uses: actions/checkout@v4
      - run: make ${{ matrix.target }}
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.runner }}
          path: build/packages/*.*
          if-no-files-found: error

  publish:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --repo "$GITHUB_REPOSITORY" --generate-notes ./*
        env:
          GH_TOKEN: ${{ github.token }}
