name: Windows

on:
  push:
    branches: [main]
  pull_request:
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    runs-on: ubuntu-24.04
    timeout-minutes: 45
    # The cross-compiler's root is made and entered with mounts and namespaces, which need the
    # privilege.
    container:
      image: node:22-bookworm
      options: --privileged
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - name: Build the engine and the fixtures
        run: scripts/build windows all
      - uses: actions/upload-artifact@v4
        with:
          name: windows
          path: |
            build/windows/deskhand.exe
            build/windows/fixtures/*.exe
          if-no-files-found: error

  test:
    needs: build
    strategy:
      fail-fast: false
      matrix:
        # The nearest that GitHub hosts to Windows 10 and to Windows 11.
        runner: [windows-2022, windows-2025]
    runs-on: ${{ matrix.runner }}
    timeout-minutes: 30
    defaults:
      run:
        shell: bash
    env:
      DESKHAND_TARGET: windows
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/download-artifact@v4
        with:
          name: windows
          path: build/windows
      - id: install
        run: npm ci --ignore-scripts --no-audit --no-fund
      - name: Self-test
        run: build/windows/deskhand.exe doctor --self-test
      # One file at a time, since all share the runner's desktop. The tests left out need
      # Wine's registry or programs, or an X server.
      - name: End-to-end tests
        if: ${{ !cancelled() && steps.install.outcome == 'success' }}
        run: |
          # One test searches all of HOME for leaks.
          HOME=$(mktemp -d) node --test --test-concurrency=1 --test-reporter=spec \
            tests/e2e/windows/{apps,capture,clipboard,msaa,self-test,system,uia}.test.js \
            tests/e2e/shared/{app-set,approval,controls,crashes,guards,pointer,protocol,turns}.test.js
