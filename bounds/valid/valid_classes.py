"""Market sharing and facility location are valid games with monotone welfare.

The two slacks come from the payoffs at every profile, so they test the rules of each game against the definition.
"""

from ...generators.valid.tight import crowded_capital
from ..claim import Claim, Neighbour
from ..sources import ligett

VALIDITY = "marginal_slack >= 0 and welfare_slack >= 0 and is_submodular == 1 and is_monotone == 1"

ANY_SET_FUNCTION = Neighbour("any set function", over="set-function")

market_sharing_valid = Claim(
    "market-sharing-valid",
    VALIDITY,
    over="market-sharing",
    summary="Market sharing with budgets is a valid game.",
    source=ligett("Section 5.4.1"),
    examples=lambda: crowded_capital(players=3),
    false_neighbours=[ANY_SET_FUNCTION, Neighbour("so every equilibrium is optimal", "worst_pure >= opt")],
    share=0.15,
)

facility_valid = Claim(
    "facility-valid",
    VALIDITY,
    over="facility",
    summary="Competitive facility location is a valid game, if welfare counts the customers' gains.",
    source=ligett("Section 5.4.1"),
    false_neighbours=[
        ANY_SET_FUNCTION,
        Neighbour("the suppliers' profits alone reach half the optimum", "opt <= 2*total_payoff + regret"),
    ],
    share=0.15,
)
