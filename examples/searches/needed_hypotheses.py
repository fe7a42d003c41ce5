"""Ask which of a conjecture's hypotheses it needs, by dropping each in turn."""

from pigou.checkers import hunt

HYPOTHESES = ["links == 2", "least_speed == largest_speed", "players <= 4"]

for dropped in HYPOTHESES:
    kept = [each for each in HYPOTHESES if each != dropped]
    result = hunt("pota <= 3/2", "related-links", kept, effort="quick", out="pigou-report")
    print(f"without {dropped}: {result.verdict}", result.witness_path or "")
