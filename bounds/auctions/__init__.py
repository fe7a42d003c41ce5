"""Claims about auctions."""
