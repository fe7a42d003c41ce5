"""Adversaries for learners over a list of actions, feedback graphs, and changing populations."""
