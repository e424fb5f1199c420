"""Benchmarks, each on data of its own. See docs/developing/performance.md."""
