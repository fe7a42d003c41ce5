"""Online linear optimisation for a learner who can reach her decisions only through an approximation oracle."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
