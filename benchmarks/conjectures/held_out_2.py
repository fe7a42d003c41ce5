"""False statements near published results, written without running the search. Do not develop the search on them."""

from fractions import Fraction
from functools import cache
from itertools import combinations, permutations, product
from math import prod
from typing import Literal

import networkx as nx
from known import conjecture, monomials, two_strategies
from pigou.checkers import analyze, notion, quantity
from pigou.games import CongestionGame, FiniteGame, LinksGame, Model, NormalFormGame, RoutingGame, Undefined
from pigou.generators import Array, Integer, family


def members(mask, size):
    return [place for place in range(size) if mask >> place & 1]


cuts_by_agreement = conjecture(
    "cuts-by-agreement",
    "poa_strong <= 1.45",
    "cut",
    near="Pure equilibria of the cut game are within 2 of the largest cut, and strong ones within 3/2",
    players=4,
    weights=[[int(abs(first - second) == 1) for second in range(4)] for first in range(4)],
)


sharing_with_foresight = conjecture(
    "sharing-with-foresight",
    "poa_sequential <= 5/2",
    "cost-sharing",
    near="When players choose one machine each in turn and share its cost, the ratio falls from n to the harmonic "
    "number",
    **two_strategies((range(7), []), *[([], [player]) for player in range(7)]),
    basis=[0] * 8,
    scales=[421, *[420 // share for share in range(7, 0, -1)]],
)


class MutualLikings(Model):
    """People form clubs. Two in one club each get their pair's `liking`, which is listed above the diagonal."""

    kind: Literal["mutual-likings"] = "mutual-likings"
    liking: tuple[tuple[int, ...], ...]


def partitions_into_clubs(people):
    """Every partition of a set of people. Sets are bit masks."""
    if not people:
        yield ()
        return
    first = people & -people
    for club in range(first, people + 1):
        if club & first and club & people == club:
            for rest in partitions_into_clubs(people - club):
                yield (club, *rest)


@quantity(MutualLikings)
def unblocked_partitions(case):
    """The size of the core: the partitions in which no group all gain by forming a club of their own."""
    liking = case.instance.liking
    size = len(liking)
    payoffs = {
        club: {
            person: sum(liking[min(person, mate)][max(person, mate)] for mate in members(club, size) if mate != person)
            for person in members(club, size)
        }
        for club in range(1, 2**size)
    }

    def is_blocked(partition):
        now = {person: payoff for club in partition for person, payoff in payoffs[club].items()}
        return any(all(payoff > now[person] for person, payoff in offer.items()) for offer in payoffs.values())

    return sum(not is_blocked(partition) for partition in partitions_into_clubs(2**size - 1))


@family(
    MutualLikings,
    people=Integer(3, 5, most=8),
    liking=Array(Integer(-9, 9, least=-100, most=100), "people", "people"),
)
def mutual_likings(liking):
    """Symmetric, additively separable hedonic games."""
    return MutualLikings(liking=liking)


lasting_clubs = conjecture(
    "lasting-clubs",
    "unblocked_partitions >= 1",
    mutual_likings,
    near="Symmetric additive hedonic games have a partition that nobody leaves alone, but their core can be empty",
    people=6,
    liking=[
        [0, 6, 4, -33, 4, 5],
        [0, 0, 5, -33, -33, -33],
        [0, 0, 0, 6, 4, -33],
        [0, 0, 0, 0, 5, -33],
        [0, 0, 0, 0, 0, 6],
        [0] * 6,
    ],
)


@family(NormalFormGame, moves=Integer(2, 5, most=12), results=Array(Integer(-1, 1), "moves", "moves"))
def win_draw_or_lose(results):
    """Square zero-sum games whose payoffs are 1, 0 and -1."""
    return NormalFormGame.from_arrays(results, [[-result for result in row] for row in results])


slender_advantage = conjecture(
    "slender-advantage",
    "minimax_value*strategies^3 >= 1",
    win_draw_or_lose,
    "minimax_value > 0",
    near="With payoffs 0 and 1 a positive value is at least 1/n, but with losses too it can be exponentially small",
    moves=10,
    results=[[int(row == column) - int(row < column) for column in range(10)] for row in range(10)],
)


dominant_detours = conjecture(
    "dominant-detours",
    "pos <= 1.42",
    "affine-congestion",
    near="With affine latencies the price of stability is 4/3 in symmetric networks, and 1 + 1/sqrt(3) in general",
    **two_strategies(
        *[([owner], [guest]) for owner, guest in permutations(range(8), 2)],
        ([], range(8)),
        *[([player], []) for player in range(8)],
    ),
    coefficients=monomials(*[100] * 56, 200, *[901] * 8),
)


@quantity(CongestionGame)
def cost_after_one_sweep(case):
    """The worst social cost after each player in turn has made one best response, from any start."""
    game = case.instance
    if prod(game.shape) > 2048:
        raise Undefined("there are too many starts")
    losses = cache(game.losses)
    reached = set(product(*map(range, game.shape)))
    for player, strategies in enumerate(game.shape):
        surroundings = {(profile[:player], profile[player + 1 :]) for profile in reached}
        reached = set()
        for before, after in surroundings:
            options = [(*before, strategy, *after) for strategy in range(strategies)]
            least = min(losses(option)[player] for option in options)
            reached.update(option for option in options if losses(option)[player] == least)
    return max(map(game.social_loss, reached))


one_sweep = conjecture(
    "one-sweep",
    "cost_after_one_sweep <= 10*opt",
    "affine-congestion",
    near="One round of best responses is within a constant of the optimum from the empty state, but only within "
    "order n from any other",
    **two_strategies(*[([player], range(4, 10)) for player in range(4)], ([], range(4)), (range(4, 10), [])),
    coefficients=monomials(100, 200, 300, 400, 700, 1),
)


squared_loads = conjecture(
    "squared-loads",
    "poa_pure <= 1.12",
    "weighted-cost-links",
    "least_speed == largest_speed",
    near="On identical links, the sum of the squared loads at a pure equilibrium is at most 9/8 of the least",
    players=6,
    links=3,
    weights=[3, 3, 2, 2, 1, 1],
    speeds=[1] * 3,
)


@quantity(LinksGame)
def moves_by_lightest(case):
    """The best responses until equilibrium, if all start on one link and the lightest job that can gain moves."""
    weights, speeds = sorted(case.instance.weights), case.instance.speeds
    places, loads = [0] * len(weights), [sum(weights)] + [0] * (len(speeds) - 1)
    moves = job = 0
    while job < len(weights):
        here, weight = places[job], weights[job]
        delay, there = min((Fraction(load + weight) / speeds[link], link) for link, load in enumerate(loads))
        if delay * speeds[here] < loads[here]:
            loads[here] -= weight
            loads[there] += weight
            places[job] = there
            moves, job = moves + 1, 0
        else:
            job += 1
    return moves


restless_small_jobs = conjecture(
    "restless-small-jobs",
    "moves_by_lightest <= 3*players",
    "identical-links",
    near="On identical links each job moves at most once if the heaviest goes first, but exponentially many moves "
    "can follow if the lightest does",
    players=14,
    links=4,
    weights=[1] * 6 + [10] * 4 + [100] * 4,
)


@quantity(LinksGame)
def floor_by_longest_first(case):
    """The least load, if each job from the heaviest down joins the link with the least load."""
    loads = [0] * len(case.instance.speeds)
    for weight in sorted(case.instance.weights, reverse=True):
        loads[loads.index(min(loads))] += weight
    return min(loads)


@quantity(LinksGame)
def highest_floor(case):
    """The largest least load of any assignment."""
    weights = sorted(case.instance.weights, reverse=True)
    best = case["floor_by_longest_first"]
    seen = set()

    def place(job, loads):
        nonlocal best
        best = max(best, loads[0])
        short = [best + 1 - load for load in loads if load <= best]
        if loads in seen or len(short) > len(weights) - job or sum(short) > sum(weights[job:]):
            return
        seen.add(loads)
        for link, load in enumerate(loads):
            if load <= best:
                place(job + 1, tuple(sorted((*loads[:link], load + weights[job], *loads[link + 1 :]))))

    place(0, (0,) * len(case.instance.speeds))
    return best


nobody_idles = conjecture(
    "nobody-idles",
    "floor_by_longest_first >= 4/5*highest_floor",
    "identical-links",
    near="For the least load on m identical machines, the longest-first rule has the ratio (3m - 1)/(4m - 2)",
    players=11,
    links=4,
    weights=[7, 7, 6, 6, 5, 5, 4, 4, 4, 4, 4],
)


class RivalKiosks(FiniteGame):
    """Two sellers each pay for the towns that they lose. The social cost is the towns' travel to the nearer one."""

    kind: Literal["rival-kiosks"] = "rival-kiosks"
    distances: tuple[tuple[int, ...], ...]

    @property
    def shape(self):
        return (len(self.distances),) * 2

    @property
    def maximises(self):
        return False

    def losses(self, profile):
        lead = sum((row[profile[0]] < row[profile[1]]) - (row[profile[0]] > row[profile[1]]) for row in self.distances)
        return [Fraction(len(self.distances) + sign * lead, 2) for sign in (-1, 1)]

    def social_loss(self, profile):
        return sum(min(row[site] for site in profile) for row in self.distances)


@family(RivalKiosks, towns=Integer(3, 8, most=24), parents=Array(Integer(0, 23), "towns"))
def kiosks_on_trees(towns, parents):
    """Any tree with roads of length 1: each town but the first is joined to an earlier one."""
    hops = dict(nx.shortest_path_length(nx.Graph([(town, parents[town] % town) for town in range(1, towns)])))
    return RivalKiosks(distances=[[hops[town][site] for site in range(towns)] for town in range(towns)])


long_walks = conjecture(
    "long-walks",
    "poa_pure <= 5/2",
    kiosks_on_trees,
    near="On a street, competing sellers at most double the customers' travel, but on graphs the loss has no bound",
    towns=15,
    parents=[0, *range(6), *[0] * 4, *[6] * 4],
)


class VotingTowns(Model):
    """Towns, with their `voters` and the distances between them, choose one of their number for a facility."""

    kind: Literal["voting-towns"] = "voting-towns"
    voters: tuple[int, ...]
    distances: tuple[tuple[int, ...], ...]

    def travel(self, site):
        return sum(count * row[site] for count, row in zip(self.voters, self.distances, strict=True))

    def support(self, site, rival):
        return sum(count for count, row in zip(self.voters, self.distances, strict=True) if row[site] < row[rival])


@quantity(VotingTowns)
def travel_to_unbeaten_site(case):
    """The most total travel to a site that loses no vote against another."""
    towns = case.instance
    sites = range(len(towns.voters))
    unbeaten = [a for a in sites if all(towns.support(a, b) >= towns.support(b, a) for b in sites)]
    if not unbeaten:
        raise Undefined("every site loses some vote")
    return max(map(towns.travel, unbeaten))


@quantity(VotingTowns)
def travel_to_planned_site(case):
    """The least total travel to any site."""
    return min(map(case.instance.travel, range(len(case.instance.voters))))


@family(
    VotingTowns,
    towns=Integer(3, 5, most=12),
    voters=Array(Integer(0, 5, most=100), "towns"),
    roads=Array(Integer(1, 10, most=1000), "towns", "towns"),
)
def voting_towns(towns, voters, roads):
    """A road joins each pair of towns, and voters take shortest paths."""
    graph = nx.Graph([(a, b, {"weight": roads[a][b]}) for a, b in combinations(range(towns), 2)])
    far = dict(nx.all_pairs_dijkstra_path_length(graph))
    return VotingTowns(voters=voters, distances=[[far[a][b] for b in range(towns)] for a in range(towns)])


sited_by_vote = conjecture(
    "sited-by-vote",
    "travel_to_unbeaten_site <= 2.4*travel_to_planned_site",
    voting_towns,
    near="On a tree a Condorcet site minimises the total travel, and on any network it is within 3 of the least",
    towns=10,
    voters=[0, 6, *[1] * 8],
    roads=[[200, 200, *[99] * 8], [200, 200, *[100] * 8], *[[200] * 10] * 8],
)


claim_jumper = conjecture(
    "claim-jumper",
    "poa_sequential <= 2",
    "coverage",
    near="Nash equilibria of valid games reach half of the optimal welfare, but subgame perfect outcomes need not",
    players=4,
    strategies=3,
    markets=4,
    enters=[
        [[int(market == choice) for market in range(4)] for choice in choices]
        for choices in ((0, 3, 3), (1, 3, 3), (2, 3, 3), (0, 1, 2))
    ],
    weights=[[0, 0, 0, 1]] * 4,
    values=[1, 1, 1, 0],
)


@notion(coalitions=True)
def settled_in_twos(move):
    """No one or two players can raise the welfare by moving together."""
    return move.before.social_loss() - move.after.social_loss() if len(move.movers) <= 2 else 0


teamwork_in_twos = conjecture(
    "teamwork-in-twos",
    "poa_settled_in_twos <= 1.7",
    "coverage",
    near="If any k of n players may move together to cover more, the price of anarchy is 1 + (n - k)/(n - 1)",
    players=5,
    strategies=2,
    markets=25,
    enters=[
        [
            [int(holder == player != heir) for holder, heir in product(range(5), repeat=2)],
            [int(heir == player) for _, heir in product(range(5), repeat=2)],
        ]
        for player in range(5)
    ],
    weights=[[1] * 5] * 25,
    values=[3 if holder == heir else 1 for holder, heir in product(range(5), repeat=2)],
)


class ShuffledBuyers(Model):
    """Buyers of one item come in random order. Each has her high value with her chance, and else her low one."""

    kind: Literal["shuffled-buyers"] = "shuffled-buyers"
    values: tuple[tuple[int, int], ...]
    odds_against: tuple[int, ...]

    def lottery(self, buyer):
        chance = Fraction(1, 1 + self.odds_against[buyer])
        return [(max(self.values[buyer]), chance), (min(self.values[buyer]), 1 - chance)]


@quantity(ShuffledBuyers)
def shuffled_price_welfare(case):
    """The expected welfare of the best posted prices, if the seller knows who has come so far."""
    market = case.instance

    @cache
    def welfare(waiting):
        return sum(
            chance * max(value, welfare(waiting - {buyer})) / len(waiting)
            for buyer in waiting
            for value, chance in market.lottery(buyer)
        )

    return welfare(frozenset(range(len(market.values))))


@quantity(ShuffledBuyers)
def shuffled_auction_welfare(case):
    """The expected highest value."""
    lotteries = [case.instance.lottery(buyer) for buyer in range(len(case.instance.values))]
    welfare = below = 0
    for level in sorted({value for lottery in lotteries for value, _ in lottery}):
        at_most = prod(sum(chance for value, chance in lottery if value <= level) for lottery in lotteries)
        welfare, below = welfare + level * (at_most - below), at_most
    return welfare


@family(
    ShuffledBuyers,
    buyers=Integer(2, 4, most=9),
    values=Array(Integer(0, 20, most=100_000), "buyers", 2),
    odds_against=Array(Integer(1, 9, most=10_000), "buyers"),
)
def shuffled_buyers(values, odds_against):
    """Independent buyers with two possible values each."""
    return ShuffledBuyers(values=values, odds_against=odds_against)


prices_in_random_order = conjecture(
    "prices-in-random-order",
    "shuffled_price_welfare >= 0.745*shuffled_auction_welfare",
    shuffled_buyers,
    near="Posted prices reach 0.745 of the welfare with identically distributed buyers, but at most sqrt(3) - 1 with "
    "unlike ones in random order",
    buyers=8,
    values=[[5, 5], *[[0, 10_000]] * 7],
    odds_against=[1, *[9999] * 7],
)


class PackageBids(Model):
    """Each bidder wants all of one package, a bit mask of items, and has no use for less."""

    kind: Literal["package-bids"] = "package-bids"
    packages: tuple[int, ...]
    bids: tuple[int, ...]


@quantity(PackageBids)
def root_rule_welfare(case):
    """The welfare if bids are granted greedily, by their amount over the square root of the package's size."""
    offers = zip(case.instance.packages, case.instance.bids, strict=True)
    sold = welfare = 0
    for package, bid in sorted(offers, key=lambda offer: -Fraction(offer[1] ** 2, offer[0].bit_count())):
        if not package & sold:
            sold, welfare = sold | package, welfare + bid
    return welfare


@quantity(PackageBids)
def best_package_welfare(case):
    """The largest total of bids for disjoint packages."""
    best = {0: 0}
    for package, bid in zip(case.instance.packages, case.instance.bids, strict=True):
        for sold, welfare in list(best.items()):
            if not package & sold:
                best[sold | package] = max(best.get(sold | package, 0), welfare + bid)
    return max(best.values())


@family(
    PackageBids,
    bidders=Integer(2, 5, most=14),
    items=Integer(2, 5, most=14),
    wants=Array(Integer(0, 1), "bidders", "items"),
    bids=Array(Integer(1, 20, most=1000), "bidders"),
)
def package_bids(wants, bids):
    """Single-minded bidders, each of whom wants at least one item."""
    packages = [sum(wanted << item for item, wanted in enumerate(row)) or 1 for row in wants]
    return PackageBids(packages=packages, bids=bids)


greedy_packages = conjecture(
    "greedy-packages",
    "best_package_welfare <= 2.75*root_rule_welfare",
    package_bids,
    near="The truthful greedy auction for single-minded bidders is within the square root of the number of items",
    bidders=10,
    items=9,
    wants=[[1] * 9, *[[int(item == bidder) for item in range(9)] for bidder in range(9)]],
    bids=[31, *[10] * 9],
)


@quantity(RoutingGame)
def load_shift_per_newcomer(case):
    """The largest change in a link's load at equilibrium, per unit added, if the first commodity grows by a tenth."""
    game = case.instance
    first, *others = game.commodities
    added = Fraction(first.demand) / 10
    flattest = min(link.latency(1) - link.latency(0) for link in game.links.values())
    if flattest * added**2 * 10**6 <= case["nash_cost"]:
        raise Undefined("a latency is too flat for a computed equilibrium to fix the loads")

    def loads(commodities):
        trips = analyze(game.changed(commodities=commodities, days=[]), only=["nash_cost"]).trips
        return [sum(flow for trip in trips for path, flow in trip.paths if name in path) for name in game.links]

    grown = {"demand": first.demand + added, "paths": first.paths}
    before, after = loads([first, *others]), loads([grown, *others])
    return max(abs(new - old) for old, new in zip(before, after, strict=True)) / added


displaced_traffic = conjecture(
    "displaced-traffic",
    "load_shift_per_newcomer <= 4",
    "affine-routing",
    near="With one origin and destination, added demand changes no link's load by more than its own amount, but "
    "with several it can be amplified",
    links=6,
    paths=2,
    commodities=6,
    layout="shared",
    uses=[
        [[1] * 5 + [0]] * 2,
        *[[[int(link == choice) for link in range(6)] for choice in (own, 5)] for own in range(5)],
    ],
    masses=[1] * 6,
    shares=[[[1, 0]] * 6],
    weights=[1],
    steepness=1,
    heights=[0] * 5 + [Fraction(1, 4)],
    slopes=[1] * 5 + [Fraction(1, 100)],
)


class FixedRouteFlows(Model):
    """Flows along a line of links of capacity 1. A route is given by its two end links."""

    kind: Literal["fixed-route-flows"] = "fixed-route-flows"
    routes: tuple[tuple[int, int], ...]

    def spans(self):
        return [set(range(min(ends), max(ends) + 1)) for ends in self.routes]


@quantity(FixedRouteFlows)
def fair_throughput(case):
    """The sum of the max-min fair rates: all rise together, and each stops when a link on its route is full."""
    rising = case.instance.spans()
    room = dict.fromkeys(set().union(*rising), Fraction(1))
    total = 0
    while rising:
        crowds = {link: sum(link in span for span in rising) for link in room}
        step = min(room[link] / crowd for link, crowd in crowds.items() if crowd)
        room = {link: room[link] - step * crowd for link, crowd in crowds.items()}
        total += step * len(rising)
        rising = [span for span in rising if all(room[link] for link in span)]
    return total


@quantity(FixedRouteFlows)
def largest_throughput(case):
    """The largest sum of rates. On a line, that is the most routes of which no two share a link."""
    taken = []
    for span in sorted(case.instance.spans(), key=max):
        if not taken or min(span) > max(taken[-1]):
            taken.append(span)
    return len(taken)


@family(
    FixedRouteFlows,
    flows=Integer(2, 6, most=20),
    links=Integer(2, 4, most=12),
    ends=Array(Integer(0, 11), "flows", 2),
)
def flows_on_a_line(links, ends):
    """Each flow crosses a run of consecutive links, given by its first and its last."""
    return FixedRouteFlows(routes=[[end % links for end in pair] for pair in ends])


fair_rates = conjecture(
    "fair-rates",
    "3*fair_throughput >= largest_throughput",
    flows_on_a_line,
    near="Max-min fairness keeps half of the throughput on a line with one long flow, but its price grows with the "
    "number of flows",
    flows=11,
    links=6,
    ends=[*[[link, link] for link in range(6)], *[[0, 5]] * 5],
)


never_far_ahead = conjecture(
    "never-far-ahead",
    "regret >= -2*sqrt(actions/rounds)",
    "phased-costs:gradient-descent",
    near="Following the regularised leader at a fixed rate never has negative regret, but projected gradient descent "
    "can beat every action by a linear amount",
    rounds=2000,
    actions=2,
    phases=2,
    lengths=[1, 1],
    costs=[[[0, 1]] * 2, [[1, 0]] * 2],
)


half_the_premium = conjecture(
    "half-the-premium",
    "total_cost <= (1 + epsilon/2)*least_cost + log(actions)/epsilon",
    "cost-sequences:small-loss-hedge",
    near="Randomised weighted majority pays -log(1 - epsilon)/epsilon times the best action's cost, which is "
    "1 + epsilon/2 only to first order",
    rounds=160,
    actions=8,
    epsilon=Fraction(2, 3),
    costs=[[int(action == turn % 8) for action in range(8)] for turn in range(160)],
)


hedge_among_friends = conjecture(
    "hedge-among-friends",
    "max_regret <= 3*loss_range/rounds^(2/3)",
    "self-play:expected:hedge",
    near="Two players of optimistic Hedge have total regret of order T^(1/6) or less, but two of plain Hedge can "
    "have sqrt(T)",
    rows=8,
    columns=8,
    first=[[int(row == 0)] * 8 for row in range(8)],
    second=[[int(column == 0) for column in range(8)]] * 8,
    rounds=100_000,
    learner="hedge",
    feedback="expected",
)
