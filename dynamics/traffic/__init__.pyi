from .listed import hedge_days as hedge_days
from .listed import hedging_users as hedging_users
from .simulation import POPULATIONS as POPULATIONS
from .simulation import TrafficSimulation as TrafficSimulation
from .simulation import simulate_traffic as simulate_traffic
