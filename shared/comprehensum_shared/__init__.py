"""The core that every strategy shares: text to arrays, kernels and discourse links."""

MOST_CONTEXT = 20
"""The most earlier sentences that an MIDC is ever followed to."""
