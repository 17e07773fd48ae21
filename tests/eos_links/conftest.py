import pytest

from tests.company_authority import authority  # noqa: F401
from tests.eos_links.site import Site
from tests.no_lookups import no_lookups  # noqa: F401


@pytest.fixture
def site():
    with Site() as running:
        yield running
