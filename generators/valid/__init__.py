"""Valid games: coverage, market sharing, facility location and general set functions."""
