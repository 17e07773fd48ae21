"""Choose the language of one run: the setting, else what the system asks for."""

import os
import sys
from collections.abc import Sequence
from itertools import takewhile

from eos_core._base.errors import EosError
from eos_core._base.messages import LANGUAGES
from eos_core._context import Context

_VARIABLES = ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG")  # In gettext's order.


def language_of_run(ctx: Context, arguments: Sequence[str]) -> str:
    """With `--json` a program is reading, and it gets the same words on every machine."""
    if "--json" in takewhile("--".__ne__, arguments):
        return "en"
    try:
        chosen: str = ctx.settings.get("ui.language")
    except (EosError, OSError):  # `config set` and `--help` must work to mend the file.
        chosen = ""
    return chosen or system_language()


def system_language() -> str:
    """The first of the user's languages that has catalogues. `LANGUAGE` may list several."""
    asked = next(filter(None, map(os.environ.get, _VARIABLES)), "")
    if sys.platform == "win32" and not asked:
        import ctypes
        import locale

        asked = locale.windows_locale.get(ctypes.windll.kernel32.GetUserDefaultUILanguage(), "")
    for name in asked.lower().split(":"):
        if (code := name.replace("-", "_").replace(".", "_").partition("_")[0]) in LANGUAGES:
            return code
    return "en"
