"""Seeds for `claim_id`, so that two connectors give one piece of work one id.

They hold the repository's bare name, not its owner or host: a fork, a transfer or a move to
another forge keeps its ids, and two repositories merged into one record still differ.
"""


def pull_request_seed(name: str, number: int) -> str:
    """The seed of the claim for pull request `number` of the repository called `name`."""
    return f"pull:{name.casefold()}#{number}"


def maintenance_seed(name: str, year: int) -> str:
    """The seed of the one claim that holds a year's routine work in the repository `name`."""
    return f"maintenance:{name.casefold()}:{year}"
