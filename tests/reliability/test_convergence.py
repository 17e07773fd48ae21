"""Random edits on three homes, synced in any order, end the same everywhere."""

import json

from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from tests.eos_sync.machines import first_machine
from tests.reliability.trials import size

KINDS = [
    "sync",
    "sync",
    "claim",
    "tag",
    "link",
    "role",
    "reword",
    "move",
    "drop",
    "record",
    "log",
    "delete",
]
steps = st.lists(st.tuples(st.integers(0, 2), st.sampled_from(KINDS)), min_size=8, max_size=24)


def commands(word, kind):
    return {
        "claim": ["add-item", "T", "result", word],
        "tag": ["add-item", "T", "tags", word],
        "link": ["link", "T", f"https://x.example/{word}"],
        "record": ["add", "--title", word],
        "log": ["log", word],
        "role": ["set", "T", "role", word],
        "reword": ["claim", "edit", "T", "one", word],
        "move": ["claim", "move", "T", "two", "solution"],
        "drop": ["claim", "drop", "T", "two"],
        "delete": ["delete", "Spare", "-y"],
    }[kind]


@settings(max_examples=size(3, 100), phases=[Phase.generate])
@given(steps)
def test_three_homes_end_the_same_with_no_addition_lost(tmp_path_factory, steps):
    first = first_machine(tmp_path_factory.mktemp("homes"))
    first("add", "--title", "Spare")
    first.sync()
    machines = [first, first.clone("b"), first.clone("c")]
    added = []
    for number, (index, kind) in enumerate(steps):
        if kind == "sync":
            assert "error" not in machines[index].sync(code=None).err
            continue
        machines[index](
            *commands(f"word{number}x", kind), code=None if kind in KINDS[6:9] + KINDS[-1:] else 0
        )
        if kind in ("claim", "tag", "link", "record", "log"):
            added.append(f"word{number}x")
    for machine in machines + machines[:2]:
        assert "error" not in machine.sync(code=None).err
    assert machines[0].records() == machines[1].records() == machines[2].records()
    text = json.dumps(
        [{**json.loads(data), "conflicts": None} for data in first.records().values()]
    )
    assert [word for word in added if word not in text] == []
