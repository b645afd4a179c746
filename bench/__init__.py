"""The benchmark: one module for each area, each with a `run` function."""
