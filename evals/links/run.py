"""Score `eos suggest-links` on model-labelled resume bullets about real repositories.

    python evals/links/run.py FOLDER

FOLDER holds clones named as in bullets.json. Each bullet there has the words that the right
piece's title holds, or null where nothing in the history backs it.
"""

import json
import subprocess
import sys
import tempfile
from pathlib import Path

from eos_core import Context, build_experience


def main() -> None:
    cases = json.loads(Path(__file__).with_name("bullets.json").read_text("utf-8"))
    right = wrong = backed = bullets = 0
    for case in cases:
        with tempfile.TemporaryDirectory() as home:
            clone = str(Path(sys.argv[1], case["clone"]))
            for words in (
                ("import", clone, "--author", case["author"], "--yes"),
                ("verify", "--offline"),
            ):
                command = [sys.executable, "-m", "eos_core", "--home", home, *words]
                subprocess.run(command, check=True, capture_output=True)
            ctx, labels = Context(home), case["bullets"]
            fields = {"title": f"Developer of {case['clone']}", "contribution": list(labels)}
            ctx.archive.add(build_experience(fields))
            links = ctx.run("suggest-links", view=ctx.owner_view())["links"]
        found = {link["text"]: link["source_text"] for link in links}
        for bullet, label in labels.items():
            hit = bool(label and label.casefold() in found.get(bullet, "").casefold())
            right, wrong = right + hit, wrong + (bullet in found and not hit)
            backed, bullets = backed + bool(label), bullets + 1
            if not hit and (label or bullet in found):
                print(
                    "wrong " if bullet in found else "missed", bullet, "→", found.get(bullet, label)
                )
    print(f"{bullets} bullets, {backed} with a piece behind them: {right} right, {wrong} wrong")


if __name__ == "__main__":
    main()
