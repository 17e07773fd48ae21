"""Run an evidence brief with no network: interrupt it half way, then resume it.

    uv run python examples/offline_brief.py

The records are synthetic and the model's turns are recorded. The workflow is real.
"""

import tempfile
import threading

from eos_core import Context, Experience, Notice, Progress


def show(event: Notice | Progress) -> None:
    if isinstance(event, Progress) and event.step != "model":
        print(f"  {event.message}", "(from the checkpoint)" if event.data.get("replayed") else "")


def main(home: str) -> None:
    ctx = Context(home, store="memory", on_event=show)
    for record in ctx.run("brief", {"operation": "demo"})["demo"]["records"]:
        ctx.archive.add(Experience.model_validate(record))

    stop = threading.Event()

    def stop_after_reading(event: Notice | Progress) -> None:
        show(event)
        if isinstance(event, Progress) and event.step == "stats":
            stop.set()

    job = ctx.child(on_event=stop_after_reading, cancelled=stop.is_set)
    brief = job.run("brief", {"scenario": "inflated", "pace_seconds": 0})["brief"]
    print(f"The run is {brief['status']} after {len(brief['report']['requests'])} requests.\n")

    resume = {"operation": "resume", "run_id": brief["run_id"], "pace_seconds": 0}
    brief = ctx.run("brief", resume)["brief"]
    print(f"The run is {brief['status']} after {len(brief['report']['requests'])} in all.\n")

    print(brief["question"])
    for statement in brief["statements"]:
        print(f"- {statement['text']} [{statement['proof']}]")
        for source in statement["sources"]:
            print(f"  {source['title']}:", *(link["location"] for link in source["evidence"]))
    for sentence in brief["draft"]:
        added = [sentence["text"][start:end] for start, end in sentence["added"]]
        print(f"Proposed: “{sentence['text']}” The model's own words: {', '.join(added)}")
    for withheld in brief["withheld"]:
        print(f"Withheld: “{withheld['statement']}” {withheld['reason']}")
        for number in withheld["findings"]:
            print(f"  Printed in its place: “{brief['statements'][number - 1]['text']}”")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        main(folder)
