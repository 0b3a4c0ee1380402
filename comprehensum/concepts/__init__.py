"""Concept weights: each term's chance of appearing in a person's summary, from features that name no word."""
