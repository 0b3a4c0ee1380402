"""Clusters with references, and labelled sentences."""
