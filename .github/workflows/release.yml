name: release

# A run by hand builds and tries the packages, and releases nothing.
on:
  push:
    tags: ["v*.*.*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        # The oldest Ubuntu on offer, as a binary needs the glibc that it was built with.
        os: [ubuntu-22.04, ubuntu-22.04-arm, macos-15, macos-15-intel, windows-2025]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 90
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-node@v4
        with:
          node-version: 22
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: rustup toolchain install 1.95.0 --profile minimal && rustup default 1.95.0
      - name: Hold the tag to the version
        if: github.ref_type == 'tag'
        run: grep --quiet "^version = \"${GITHUB_REF_NAME#v}\"" Cargo.toml
      - run: cargo xtask dist
      - uses: actions/upload-artifact@v4
        with:
          name: build-${{ matrix.os }}
          path: target/dist/*

  combine:
    needs: build
    runs-on: ubuntu-latest
    steps:
      - uses: actions/download-artifact@v4
        with:
          pattern: build-*
          path: builds
      - name: Put every platform's binary into one npm package
        run: |
          mkdir release
          cp builds/*/*.tar.gz builds/*/*.whl release
          # Linux goes last, so that the text files keep its line endings.
          for package in builds/build-{windows,macos,ubuntu}*/*.tgz; do tar --extract --file "$package"; done
          npm pack ./package --pack-destination release
      - uses: actions/upload-artifact@v4
        with:
          name: release
          path: release/*

  try:
    needs: combine
    strategy:
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
    runs-on: ${{ matrix.os }}
    steps:
      - uses: actions/checkout@v4
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - shell: bash
        run: mv release/*.tgz urlmeta.tgz
      - uses: ./
        with:
          package: urlmeta.tgz
          target: packaging/sample
          base-url: https://example.com
          args: --offline

  release:
    needs: try
    if: github.ref_type == 'tag'
    runs-on: ubuntu-latest
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - run: gh release create "$GITHUB_REF_NAME" release/* --repo "$GITHUB_REPOSITORY" --generate-notes
        env:
          GH_TOKEN: ${{ github.token }}

  # Both registries must know this workflow as a trusted publisher first.
  publish:
    needs: release
    if: vars.PUBLISH_PACKAGES == 'true'
    runs-on: ubuntu-latest
    permissions:
      id-token: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          name: release
          path: release
      - uses: actions/setup-node@v4
        with:
          node-version: 24
      - run: npm publish ./release/*.tgz && mkdir dist && mv release/*.whl dist
      - uses: pypa/gh-action-pypi-publish@release/v1
