"""Prices of anarchy of whole classes of games, in which every resource is a multiple of one of a few rules."""
