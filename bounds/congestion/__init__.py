"""Claims about atomic congestion games."""
