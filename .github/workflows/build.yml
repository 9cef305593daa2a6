name: Build

on:
  push:
    branches: [main]
  pull_request:
  release:
    types: [published]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: ${{ github.workflow }}-${{ github.ref }}
  cancel-in-progress: ${{ github.event_name == 'pull_request' }}

defaults:
  run:
    shell: bash

env:
  RUSTUP_TOOLCHAIN: "1.95.0"
  GODOT_RELEASE: 4.6.3-stable

jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 60
    defaults:
      run:
        shell: bash
        # The space is part of the test.
        working-directory: melee kit
    steps:
      - uses: actions/checkout@v6
        with:
          path: melee kit
      - uses: actions/setup-python@v6
        with:
          python-version: "3.11"
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --component clippy,rustfmt
      - uses: Swatinem/rust-cache@v2
        with:
          workspaces: melee kit
      - run: cargo xtask test
      - if: runner.os == 'Linux' && !cancelled()
        run: cargo xtask lint

  build:
    name: build (${{ matrix.name }})
    strategy:
      fail-fast: false
      matrix:
        include:
          - name: linux
            os: ubuntu-24.04
            targets: x86_64-unknown-linux-gnu aarch64-unknown-linux-gnu
          - name: windows
            os: windows-2025
            targets: x86_64-pc-windows-msvc aarch64-pc-windows-msvc
          - name: macos
            os: macos-15
            targets: aarch64-apple-darwin x86_64-apple-darwin
          # The runner comes with the NDK, and with ANDROID_NDK_HOME set.
          - name: android
            os: ubuntu-24.04
            targets: aarch64-linux-android x86_64-linux-android
          - name: ios
            os: macos-15
            targets: aarch64-apple-ios
          - name: web
            os: ubuntu-24.04
            targets: wasm32-unknown-emscripten
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    env:
      TARGETS: ${{ matrix.targets }}
    steps:
      - uses: actions/checkout@v6
      - if: matrix.name == 'web'
        uses: mymindstorm/setup-emsdk@v14
        with:
          version: 4.0.9
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal --target "${TARGETS// /,}"
      - uses: Swatinem/rust-cache@v2
        with:
          key: ${{ matrix.name }}
      - name: Build
        run: |
          read -ra targets <<<"$TARGETS"
          cargo xtask package --no-host "${targets[@]/#/--target=}"
      - uses: actions/upload-artifact@v6
        with:
          name: part-${{ matrix.name }}
          path: dist/*.zip
          if-no-files-found: error

  package:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v7
        with:
          pattern: part-*
          path: parts
      - run: cargo xtask package --no-host --merge parts/*/*.zip
      - uses: actions/upload-artifact@v6
        with:
          name: package
          path: dist/*.zip
          if-no-files-found: error

  install:
    needs: package
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-24.04, ubuntu-24.04-arm, windows-2025, macos-15]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v6
      - run: rustup toolchain install "$RUSTUP_TOOLCHAIN" --profile minimal
      - uses: actions/download-artifact@v7
        with:
          name: package
          path: dist
      - name: Fetch the export templates
        if: runner.os != 'macOS'
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          archive=Godot_v${GODOT_RELEASE}_export_templates.tpz
          gh release download "$GODOT_RELEASE" --repo godotengine/godot-builds --pattern "$archive"
          unzip -q "$archive" 'templates/linux_*' 'templates/windows_*'
          echo "GODOT4_TEMPLATES=templates" >>"$GITHUB_ENV"
      - run: cargo xtask test --package dist/*.zip

  release:
    if: github.event_name == 'release'
    needs: [test, install]
    runs-on: ubuntu-24.04
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v7
        with:
          name: package
      - name: Attach the zip, whose version must be the tag's
        env:
          GH_TOKEN: ${{ github.token }}
          TAG: ${{ github.event.release.tag_name }}
        run: gh release upload "$TAG" "melee_kit-${TAG#v}.zip" --clobber --repo "$GITHUB_REPOSITORY"
