from .learner import LEARNERS as LEARNERS
from .learner import Learner as Learner
from .learners.imitation import imitating as imitating
from .repeated import simulate as simulate
from .repeated import simulate_many as simulate_many
from .simulation import Course as Course
from .simulation import Simulation as Simulation
