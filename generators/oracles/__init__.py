"""Cost sequences and problems for learners who have an approximation oracle."""
