"""The core that every strategy shares: text to arrays, kernels and discourse links."""
