"""Games with the learners who play them, and games that show what dynamics can do."""
