name: Test
on:
  push:
    branches: [main]
  pull_request:
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    env:
      YAKUGO_CACHE: ${{ github.workspace }}/.cache
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version-file: .python-version
          cache: pip
          cache-dependency-path: constraints.txt
      - uses: actions/cache@v4
        with:
          path: .cache
          key: yakugo-${{ runner.os }}-${{ hashFiles('server/yakugo/model/*.py') }}
      - run: python -m pip install -c constraints.txt -e ".[dev]"
      # With CI set, a missing Neovim or OpenSearch would fail its tests. `.ci/run` installs and runs those.
      - run: env -u CI python -m pytest
        shell: bash
