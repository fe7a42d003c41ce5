"""Claims about Hotelling and location games."""
