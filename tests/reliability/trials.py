"""The trials are small in CI, and full under `nox -s reliability`."""

import os
import sys

FULL = os.environ.get("EOS_TRIALS") == "full"
EOS = [sys.executable, "-m", "eos_core"]


def size(small, full):
    return full if FULL else small
