from .exports import export as export
from .folder import write_report as write_report
from .invocation import Invocation as Invocation
from .latex import as_latex as as_latex
from .notebook import as_html as as_html
