"""Claims about valid games."""
