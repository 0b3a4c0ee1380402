"""Surveyor (Jha, Coke and Radev, AAAI 2015), its ablations and its baselines."""
