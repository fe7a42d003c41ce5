"""Nonatomic routing: Nash flows, and traffic without regret."""
