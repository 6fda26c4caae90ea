name: Bundles

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions:
  contents: read

concurrency:
  group: bundles-${{ github.ref }}
  cancel-in-progress: true

jobs:
  bundle:
    strategy:
      fail-fast: false
      matrix:
        system: [windows-latest, macos-latest]
    runs-on: ${{ matrix.system }}
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v7
        with:
          persist-credentials: false
      - uses: actions/setup-python@v7
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: packaging/pins.txt
      # Nothing is uploaded: passing a bundle on has licence terms, which docs/installing.md gives.
      - name: Build the bundle, and start its command line and window
        run: python packaging/start.py bundle
      - name: Run the tests
        if: ${{ !cancelled() }}
        run: python packaging/start.py test
        env:
          CI: ""  # or the tests that need Ollama would fail without it, instead of skipping
