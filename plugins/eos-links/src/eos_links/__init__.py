"""Check whether linked pages exist."""

from collections.abc import Iterator

from eos_core import Setting, Verifier, hookimpl, web_url


@hookimpl
def eos_verifiers() -> Iterator[Verifier]:
    yield Verifier(
        name="links",
        summary="Whether any other web page exists.",
        target="eos_links._verifier:verify_links",
        settings=(
            Setting(
                "verify.allow_private_hosts",
                "Check links to this machine and to private networks too.",
                "boolean",
                False,
                guarded=True,
            ),
        ),
        claims=lambda evidence: web_url(evidence.location) is not None,
        needs_network=True,
    )
