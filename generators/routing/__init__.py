"""Nonatomic routing games, and sequences of daily flows in them."""
