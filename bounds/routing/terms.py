"""What the routing claims share. The sources take the demand to be 1; these formulas keep it."""

ROOT = "demand*sqrt(slope*path_length*regret)"
WORST_COST = "demand*path_length*largest_latency"
NORMALISED = ["demand == 1", "largest_latency <= 1"]
