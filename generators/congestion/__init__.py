"""Atomic congestion games."""
