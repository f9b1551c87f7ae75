"""This is the former name of `long_run`."""

import sys

from bataille.runs import long_run

sys.modules[__name__] = long_run
