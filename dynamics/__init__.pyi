from .learner import LEARNERS as LEARNERS
from .learner import Learner as Learner
from .repeated import Simulation as Simulation
from .repeated import simulate as simulate
