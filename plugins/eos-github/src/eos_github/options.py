"""The connector's flags."""

from pydantic import BaseModel, Field


class Options(BaseModel):
    author: list[str] = Field(
        default_factory=list, description="Your name, e-mail address or login."
    )
