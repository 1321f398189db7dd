"""What `benchmarks.faults` is built from: a Discord that can fail, bots to kill, users, and an audit."""
