"""The catalogue of claims, and the parts that a claim is written with."""

import lazy_loader

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
