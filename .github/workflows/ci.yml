name: CI

on:
  push:
    branches: [main]
  pull_request:

permissions:
  contents: read

jobs:
  verify:
    runs-on: ubuntu-latest
    timeout-minutes: 60
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: .ci/run

  other-systems:
    strategy:
      fail-fast: false
      matrix:
        include:
          - {os: macos-latest, fm: ./fm}
          - {os: windows-latest, fm: fm-dist/target/fm/fm.cmd}
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    defaults:
      run:
        shell: pwsh
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-java@v4
        with:
          distribution: temurin
          java-version: 25
          cache: maven
      - run: mvn -B -ntp -T1 install
      - run: ${{ matrix.fm }} bench
      - run: ${{ matrix.fm }} run -n 4 examples/Hello.java
      - run: ${{ matrix.fm }} run -n 4 --nic processes examples/openmpi/Jacobi.java
      - run: ${{ matrix.fm }} run -n 2 --nic net examples/mpj/SampleSort.java
      - run: ${{ matrix.fm }} lab check pingpong labs/solutions/pingpong
