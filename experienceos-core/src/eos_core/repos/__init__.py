"""What every connector for source repositories must agree on.

A clone and a forge's API describe the same work in different ways. They meet in one record, with
each piece of work claimed once, only if both name repositories and claims as this module does.
"""

from eos_core.repos._address import FORGES, Repository, parse_repository
from eos_core.repos._routine import is_routine
from eos_core.repos._seeds import maintenance_seed, pull_request_seed
from eos_core.repos._subjects import Subject, clean_subject, is_chinese, parse_subject
from eos_core.repos._years import with_year, without_year

__all__ = [
    "FORGES",
    "Repository",
    "Subject",
    "clean_subject",
    "is_chinese",
    "is_routine",
    "maintenance_seed",
    "parse_repository",
    "parse_subject",
    "pull_request_seed",
    "with_year",
    "without_year",
]
