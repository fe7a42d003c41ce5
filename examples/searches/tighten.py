"""Find a class's constant: raise the bound to each counterexample's value, until none is found."""

from fractions import Fraction

from pigou.checkers import hunt

bound = Fraction(1)
while witness := hunt(f"pota <= {bound}", "identical-links", "links == 2", effort="quick").witness:
    bound = witness.values["pota"]
    print(f"jobs of weights {witness.game.weights} reach {bound}")
print(f"nothing found above {bound}")
