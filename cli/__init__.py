"""The commands. Nothing else in pigou prints."""
