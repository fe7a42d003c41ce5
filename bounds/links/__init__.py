"""Claims about jobs on parallel links."""
