"""Measure how the worst makespan of no-regret play grows with the number of links."""

from pigou.checkers import scale

growth = scale("pota", "unit-links", along="players=4..256", effort="quick")
for players, worst in growth.points:
    print(f"{players:4}  {float(worst):.3f}")
print(f"exponent {growth.exponent:.2f}")
