"""Benchmarks. Each works on data of its own, and touches no site. See docs/developing/performance.md."""
