"""A discrete user with no regret meets no more than an even share of the others."""

from ...generators.routing.users import hedging_link_users, uniform_link_users
from ..claim import Claim, Neighbour
from ..sources import ligett

discrete_user_latency = Claim(
    "discrete-user-latency",
    "user_latency <= (1 - user_weight)/links + user_regret",
    over="link-users",
    summary="On m links, a user of weight w expects a load of at most (1 - w)/m plus her regret, whatever others do.",
    source=ligett("Theorem 4.7.2", derived=True),
    attained_by=lambda: [uniform_link_users(links=links) for links in (2, 4)],
    false_neighbours=[
        Neighbour("the makespan is as small", "makespan <= 1/links + user_regret"),
        Neighbour("as good as the best equilibrium", "user_latency <= user_regret", over=uniform_link_users),
    ],
    share=0.4,
)

discrete_user_latency_hedge = Claim(
    "discrete-user-latency-hedge",
    "user_latency - (1 - user_weight)/links <= (1 - user_weight)*sqrt(log(links)/(2*rounds))",
    over=hedging_link_users,
    summary="A user who follows Hedge gets within sqrt(log(m)/(2T)) of that, even if the others chase her.",
    source=ligett("Theorem 4.7.2", derived=True),
    false_neighbours=[Neighbour("no term for learning", "user_latency <= (1 - user_weight)/links")],
    share=0.4,
)
