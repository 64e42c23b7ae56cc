"""Write resources/reader: python -m tools.reader [comparer] [scorers]. With neither, both."""

import sys

from tools.reader.fitting import Fitting

fitting, wanted = Fitting(), sys.argv[1:] or ["comparer", "scorers"]
if "comparer" in wanted:
    fitting.write_comparer()
if "scorers" in wanted:
    fitting.write_scorers()
