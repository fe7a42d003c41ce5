"""The publications that the catalogue cites."""


def ligett(place: str, *, derived: bool = False) -> str:
    """`derived` marks a form that is proved here, such as a finite-horizon one, and not printed there."""
    thesis = "Katrina Ligett, A Learning Perspective on Selfish Behavior in Games, CMU-CS-09-149, 2009"
    return _cited(f"{thesis}, {place}", derived)


def tardos(topic: str, *, derived: bool = False) -> str:
    return _cited(f"Éva Tardos, Learning and Efficiency of Outcomes in Games, lecture slides, {topic}", derived)


def _cited(citation: str, derived: bool) -> str:
    return f"Derived from {citation}" if derived else citation
