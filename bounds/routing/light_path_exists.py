"""Among parallel links, one is lightly loaded by the other users."""

from ...generators.routing.users import uniform_link_users
from ..claim import Claim, Neighbour
from ..sources import ligett

light_path_exists = Claim(
    "light-path-exists",
    "lightest_load <= (1 - user_weight)/links and others_load == 1 - user_weight",
    over="link-users",
    summary="Without a user of weight w, the mean loads add up to 1 - w, so the lightest is at most (1 - w)/m.",
    source=ligett("Observation 4.7.1"),
    attained_by=lambda: uniform_link_users(links=3),
    false_neighbours=[Neighbour("her own weight counted", "lightest_load + user_weight <= 1/links")],
    share=0.3,
)
