"""What GitHub keeps from a token that isn't authorized for an organization's single sign-on."""

import re
from dataclasses import dataclass, field

from eos_github._messages import tr


@dataclass
class SingleSignOn:
    """Gathered from the replies of one run. Lists and searches leave such work out of a 200."""

    left_out: bool = False
    addresses: dict[str, str] = field(default_factory=dict)
    """Where to authorize the token, for each organization that refused a direct request."""

    def read_header(self, value: str) -> None:
        """`X-GitHub-SSO` is `partial-results; organizations=IDS` or `required; url=URL`."""
        self.left_out |= value.startswith("partial-results")
        self._read_address(value)

    def read_refusal(self, message: str) -> None:
        """GraphQL refuses within a 200, in words."""
        self.left_out |= "SAML" in message
        self._read_address(message)

    def _read_address(self, text: str) -> None:
        if found := re.search(
            r"https://[\w.:-]+/(?:orgs|enterprises)/([\w-]+)/sso[\w?=&%-]*", text
        ):
            self.addresses[found[1]] = found[0]

    def advice(self, host: str) -> str:
        """What is missing and how to get it. Empty if nothing was withheld."""
        if not (self.left_out or self.addresses):
            return ""
        return tr(
            "GitHub withholds the work in organizations that use SAML single sign-on until the "
            "token is authorized for them. Authorize it at {address} and run the command again.",
            address=" ".join(self.addresses.values()) or f"https://{host}/settings/tokens",
        )
