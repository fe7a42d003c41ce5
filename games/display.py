"""How results and models appear in a notebook."""

import importlib


class Displayed:
    """Jupyter shows these as HTML. The renderer lies above this layer, so it is found by name when Jupyter asks."""

    def _repr_html_(self) -> str:
        return importlib.import_module("..reports.notebook", __package__).as_html(self)
