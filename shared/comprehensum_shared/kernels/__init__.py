"""Compiled loops, each under a plain function that allocates its arrays."""
