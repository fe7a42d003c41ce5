"""Claims about what learners do, and about the equilibria that they approach."""
