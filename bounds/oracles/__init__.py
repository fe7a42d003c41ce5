"""Online learning with an approximation oracle."""
