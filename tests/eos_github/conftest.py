from tests.company_authority import authority  # noqa: F401
from tests.eos_github.fixtures import hub, sleeps, user, way  # noqa: F401
from tests.no_lookups import no_lookups  # noqa: F401
