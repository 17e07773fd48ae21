"""The flags that the git connector adds to `eos import`."""

from pydantic import BaseModel, Field


class GitOptions(BaseModel):
    author: list[str] = Field(
        default_factory=list, description="Your name, e-mail address or login."
    )
    all_branches: bool = Field(
        False, description="Read every branch, not only the checked-out one."
    )
