snapshot_tests := "cargo test --quiet -p strategic --test facade --"

# List the recipes
default:
    @just --list --unsorted

# Run every test
test:
    cargo test --workspace

# Run the tests for AArch64 under qemu; any arguments go to `cargo test` in place of the default ones
[positional-arguments]
test-aarch64 *arguments:
    #!/usr/bin/env bash
    set -euo pipefail
    target=aarch64-unknown-linux-gnu
    linker=${CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER:-aarch64-linux-gnu-gcc}
    runner=${CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER:-qemu-aarch64 -L /usr/aarch64-linux-gnu}
    for tool in "$linker" "${runner%% *}"; do
        command -v "$tool" >/dev/null && continue
        echo "$tool is missing. On Debian, install gcc-aarch64-linux-gnu, libc6-dev-arm64-cross and qemu-user." >&2
        exit 1
    done
    [ -d "$(rustc --print target-libdir --target $target)" ] || rustup target add $target
    # The command's tests start it as a new process, which the emulator does not follow.
    [ $# -gt 0 ] || set -- --workspace --exclude strategic-cli
    CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_LINKER=$linker \
        CARGO_TARGET_AARCH64_UNKNOWN_LINUX_GNU_RUNNER=$runner cargo test --target $target "$@"

# Run all that a change must pass: the formatter, clippy, rustdoc and the tests
check:
    bash .ci/run

# Build the API reference; `just doc --open` shows it
doc *flags:
    cargo doc -p strategic --no-deps {{ flags }}

# Time strategic against its peers, which it installs; `just bench cram` runs the rows with that word
bench *words:
    cargo build --release --target-dir target -p strategic-cli -p strategic --bin strategic --example hookless_games --example hookless_nim --example sum_and_product
    cargo install --quiet --root bench/target/peers igsolve@0.1.2 ogsolve@0.0.7
    python3 -m venv bench/target/python
    bench/target/python/bin/pip install --quiet --force-reinstall '.[cluster]'
    cargo clippy --target-dir bench/target --manifest-path bench/Cargo.toml --locked -- -D warnings
    cargo build --release --target-dir bench/target --manifest-path bench/Cargo.toml
    bench/target/release/strategic-bench {{ words }}

# Check 100,000 mutated proofs, then fuzz each parser, or those named, for so many seconds
fuzz seconds="600" *parsers:
    STRATEGIC_MUTANTS=5000 cargo test --quiet --workspace --test facade mutat
    bash fuzz/run {{ seconds }} {{ parsers }}

# Write fixtures/proofs again, and leave the changed snapshots pending
proofs: && _pending
    STRATEGIC_WRITE_FIXTURES=1 {{ snapshot_tests }} --exact snapshots::fixtures_are_as_the_prover_writes_them

# Accept or reject each changed snapshot
review: _pending
    @cargo insta --version >/dev/null 2>&1 || cargo install cargo-insta --locked
    cargo insta review --workspace

# Compare every snapshot, and write a .snap.new for each that differs
_pending:
    INSTA_UPDATE=new INSTA_FORCE_PASS=1 INSTA_OUTPUT=none {{ snapshot_tests }} --exact snapshots::snapshots_are_as_accepted
