# Builds the site on each system as a newcomer would, with rustup and nothing else asked for.
name: Build

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        system: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.system }}
    steps:
      - uses: actions/checkout@v7
      - run: rustup toolchain install stable --profile minimal
      - run: rustup default stable
      - run: cargo xtask dist
      - run: cargo install --path crates/cli --locked --debug
      - run: trylevel report web/gallery/entries/110-destructor/ir.ll
