from .families import FAMILIES as FAMILIES
from .families import Example as Example
from .families import Family as Family
from .families import family as family
from .parameters import Array as Array
from .parameters import Choice as Choice
from .parameters import Integer as Integer
from .parameters import Rational as Rational
