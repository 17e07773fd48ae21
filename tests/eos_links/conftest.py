import pytest

from tests.eos_links.site import Site


@pytest.fixture
def site():
    with Site() as running:
        yield running
