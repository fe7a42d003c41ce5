"""Faster ways to the values that `quantities` defines. The search uses them; the verifier does not."""
