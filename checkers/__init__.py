"""The engine: it measures, searches, shrinks, certifies and gives verdicts."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
