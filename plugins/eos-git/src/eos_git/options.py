"""The flags that the git connector adds to `eos import`."""

from pydantic import BaseModel, Field


class GitOptions(BaseModel):
    author: list[str] = Field(
        default_factory=list, description="Your e-mail address, name or @login."
    )
    path: str = Field("", description="Import only this folder of the repository, as a project.")
    all_branches: bool = Field(
        False, description="Read every branch, not only the checked-out one."
    )
