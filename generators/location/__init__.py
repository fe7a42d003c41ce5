"""Hotelling and location games."""
