"""The public face of the ExperienceOS core. Each name is imported when it is first used.

Also public: `eos_core.edits`, `.repos`, `.technologies`, `.terminal` and `.testing`.
"""

import importlib
from typing import TYPE_CHECKING

_HOMES = {
    "_archive.archive": "Archive",
    "_archive.settings": "Profile Settings",
    "_archive.transaction": "Transaction",
    "_base.dates": "date_bounds format_period parse_date",
    "_base.errors": "CancelledError ConflictError EosError NotFoundError UsageError",
    "_base.events": "Notice Progress",
    "_base.files": "Folders write_atomically",
    "_base.ids": "claim_id evidence_id revision_of",
    "_base.locations": "commit_sha web_url",
    "_base.text": "decode_text",
    "_base.vocabulary": "CLAIM_FIELDS MAX_RECORD_BYTES STATUSES TYPES",
    "_cases.exporting": "export write_output",
    "_cases.importing": "ImportItem ImportPlan plan_import propose_draft save_import",
    "_cases.reconciling": "Draft",
    "_cases.records": "confirm_experiences delete_experience merge_experiences",
    "_cases.verifying": "Citation Verdict verify",
    "_context": "Context",
    "_model.codec": "build_experience decode_record encode_record",
    "_model.experience": "Claim Evidence Experience Period Source",
    "_model.json_text": "parse_json",
    "_model.summary": "Filters Problem Summary summarize",
    "_plugins.descriptors": "Action Command Connector Exporter LLMProvider "
    "SearchEngine Setting StorageBackend Verifier",
    "_plugins.hooks": "hookimpl",
    "_plugins.providers": "Completion CompletionRequest Provider ProviderError",
    "_storage.protocol": "Store Stored check_revision",
    "_views.redaction": "redact",
    "_views.search": "Engine Hit SearchResult",
    "_views.shown": "ClaimView EvidenceView ExperienceView",
    "_views.view": "View",
}

if TYPE_CHECKING:
    from eos_core._archive.archive import Archive
    from eos_core._archive.settings import Profile, Settings
    from eos_core._archive.transaction import Transaction
    from eos_core._base.dates import date_bounds, format_period, parse_date
    from eos_core._base.errors import (
        CancelledError,
        ConflictError,
        EosError,
        NotFoundError,
        UsageError,
    )
    from eos_core._base.events import Notice, Progress
    from eos_core._base.files import Folders, write_atomically
    from eos_core._base.ids import claim_id, evidence_id, revision_of
    from eos_core._base.locations import commit_sha, web_url
    from eos_core._base.text import decode_text
    from eos_core._base.vocabulary import (
        CLAIM_FIELDS,
        MAX_RECORD_BYTES,
        STATUSES,
        TYPES,
    )
    from eos_core._cases.exporting import export, write_output
    from eos_core._cases.importing import (
        ImportItem,
        ImportPlan,
        plan_import,
        propose_draft,
        save_import,
    )
    from eos_core._cases.reconciling import Draft
    from eos_core._cases.records import (
        confirm_experiences,
        delete_experience,
        merge_experiences,
    )
    from eos_core._cases.verifying import Citation, Verdict, verify
    from eos_core._context import Context
    from eos_core._model.codec import build_experience, decode_record, encode_record
    from eos_core._model.experience import Claim, Evidence, Experience, Period, Source
    from eos_core._model.json_text import parse_json
    from eos_core._model.summary import Filters, Problem, Summary, summarize
    from eos_core._plugins.descriptors import (
        Action,
        Command,
        Connector,
        Exporter,
        LLMProvider,
        SearchEngine,
        Setting,
        StorageBackend,
        Verifier,
    )
    from eos_core._plugins.hooks import hookimpl
    from eos_core._plugins.providers import Completion, CompletionRequest, Provider, ProviderError
    from eos_core._storage.protocol import Store, Stored, check_revision
    from eos_core._views.redaction import redact
    from eos_core._views.search import Engine, Hit, SearchResult
    from eos_core._views.shown import ClaimView, EvidenceView, ExperienceView
    from eos_core._views.view import View
else:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(importlib.import_module(f"eos_core.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'eos_core' has no attribute {name!r}")


__all__ = [
    "CLAIM_FIELDS",
    "MAX_RECORD_BYTES",
    "STATUSES",
    "TYPES",
    "Action",
    "Archive",
    "CancelledError",
    "Citation",
    "Claim",
    "ClaimView",
    "Command",
    "Completion",
    "CompletionRequest",
    "ConflictError",
    "Connector",
    "Context",
    "Draft",
    "Engine",
    "EosError",
    "Evidence",
    "EvidenceView",
    "Experience",
    "ExperienceView",
    "Exporter",
    "Filters",
    "Folders",
    "Hit",
    "ImportItem",
    "ImportPlan",
    "LLMProvider",
    "NotFoundError",
    "Notice",
    "Period",
    "Problem",
    "Profile",
    "Progress",
    "Provider",
    "ProviderError",
    "SearchEngine",
    "SearchResult",
    "Setting",
    "Settings",
    "Source",
    "StorageBackend",
    "Store",
    "Stored",
    "Summary",
    "Transaction",
    "UsageError",
    "Verdict",
    "Verifier",
    "View",
    "build_experience",
    "check_revision",
    "claim_id",
    "commit_sha",
    "confirm_experiences",
    "date_bounds",
    "decode_record",
    "decode_text",
    "delete_experience",
    "encode_record",
    "evidence_id",
    "export",
    "format_period",
    "hookimpl",
    "merge_experiences",
    "parse_date",
    "parse_json",
    "plan_import",
    "propose_draft",
    "redact",
    "revision_of",
    "save_import",
    "summarize",
    "verify",
    "web_url",
    "write_atomically",
    "write_output",
]
