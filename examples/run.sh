#!/bin/sh
# The course's entry point: sh run.sh applyMovesStr "R U' R'"
# It uses the permlog on the path, and otherwise builds the one in this checkout.
if command -v permlog >/dev/null 2>&1; then
    exec permlog cube "$@"
fi
exec cargo run --quiet --release --manifest-path "$(dirname "$0")/../Cargo.toml" -- cube "$@"
