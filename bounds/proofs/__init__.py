"""Arguments that cover a whole class of instances, and that are checked by computation."""
