"""Learning over a list of actions: full information, partial feedback and changing populations."""
