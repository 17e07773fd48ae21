"""The public face of the ExperienceOS core. Each name is imported when it is first used.

Also public: `eos_core.edits`, `.phrases`, `.repos`, `.technologies`, `.terminal` and `.testing`.
"""

import importlib
from typing import TYPE_CHECKING

_HOMES = {
    "_archive.archive": "Archive",
    "_archive.differences": "Difference",
    "_archive.setting_values": "holds_secret",
    "_archive.settings_file": "SettingsFile",
    "_archive.stricter": "keep_stricter contents_of",
    "_cases.configuring": "change_setting",
    "_cases.restoring": "Restoration plan_restorations restore_version",
    "_archive.settings": "Profile Settings",
    "_archive.transaction": "Transaction",
    "_base.dates": "MONTH_NAMES date_bounds format_period parse_date",
    "_base.errors": "os_reason CancelledError ConflictError EosError NotFoundError UsageError",
    "_base.events": "ImportRequest NextStep Notice Progress",
    "_base.files": "Folders write_atomically",
    "_base.ids": "claim_id evidence_id revision_of",
    "_base.locations": "commit_sha web_url",
    "_base.validation": "validation_reason",
    "_base.messages": "LANGUAGES Catalogue current_language in_language",
    "_base.text": "HAN decode_text",
    "_base.vocabulary": "CLAIM_FIELDS MAX_RECORD_BYTES STATUSES TYPES",
    "_cases.exporting": "export write_output",
    "_cases.confirming": "confirm_experiences refuse_pending",
    "_cases.imports.candidates": "answer_candidates open_candidates",
    "_cases.imports.preview": "import_highlights",
    "_cases.imports.sources": "RememberedSource forget_source remembered_sources",
    "_cases.imports.stamps": "sources_of",
    "_cases.imports.suggesting": "ParentSuggestion parent_notices suggest_parents",
    "_cases.imports.updating": "UpdateReport update",
    "_cases.imports.importer": "ImportItem",
    "_cases.imports.folding.regrouping": "open_to_regrouping",
    "_cases.pending": "PendingChange describe_proposal pending_changes proposal_name",
    "_cases.imports.planning": "ImportPlan plan_import",
    "_cases.imports.saving": "propose_draft save_import",
    "_cases.parents": "set_parent",
    "_cases.imports.draft": "Draft",
    "_cases.records": "delete_experience merge_experiences replace_experience",
    "_cases.running_log": "log_claim",
    "_cases.sharing": "SharingPreview preview_sharing",
    "_cases.verifying": "Citation Verdict verify",
    "_context": "Context",
    "_model.codec": "build_experience decode_record encode_record",
    "_model.experience": "Claim Evidence Experience Fact Period Release Source",
    "_model.json_text": "parse_json",
    "_model.summary": "Filters Problem Summary summarize",
    "_plugins.descriptors": "Action Command Connector Exporter LLMProvider "
    "SearchEngine Setting StorageBackend Verifier",
    "_plugins.hooks": "hookimpl",
    "_plugins.providers": "Completion CompletionRequest Provider ProviderError",
    "_storage.protocol": "Store Stored check_revision",
    "_views.redaction": "redact",
    "_views.highlights": "Highlights Piece Theme highlights",
    "_views.hits": "Hit SearchResult",
    "_views.shown": "ClaimView EvidenceView ExperienceView PeriodView ReleaseView RoleView",
    "_views.view": "Engine View",
}

if TYPE_CHECKING:
    from eos_core._archive.archive import Archive
    from eos_core._archive.differences import Difference
    from eos_core._archive.setting_values import holds_secret
    from eos_core._archive.settings import Profile, Settings
    from eos_core._archive.settings_file import SettingsFile
    from eos_core._archive.stricter import contents_of, keep_stricter
    from eos_core._archive.transaction import Transaction
    from eos_core._base.dates import MONTH_NAMES, date_bounds, format_period, parse_date
    from eos_core._base.errors import (
        CancelledError,
        ConflictError,
        EosError,
        NotFoundError,
        UsageError,
        os_reason,
    )
    from eos_core._base.events import ImportRequest, NextStep, Notice, Progress
    from eos_core._base.files import Folders, write_atomically
    from eos_core._base.ids import claim_id, evidence_id, revision_of
    from eos_core._base.locations import commit_sha, web_url
    from eos_core._base.messages import LANGUAGES, Catalogue, current_language, in_language
    from eos_core._base.text import HAN, decode_text
    from eos_core._base.validation import validation_reason
    from eos_core._base.vocabulary import CLAIM_FIELDS, MAX_RECORD_BYTES, STATUSES, TYPES
    from eos_core._cases.configuring import change_setting
    from eos_core._cases.confirming import confirm_experiences, refuse_pending
    from eos_core._cases.exporting import export, write_output
    from eos_core._cases.imports.candidates import answer_candidates, open_candidates
    from eos_core._cases.imports.draft import Draft
    from eos_core._cases.imports.folding.regrouping import open_to_regrouping
    from eos_core._cases.imports.importer import ImportItem
    from eos_core._cases.imports.planning import (
        ImportPlan,
        plan_import,
    )
    from eos_core._cases.imports.preview import import_highlights
    from eos_core._cases.imports.saving import propose_draft, save_import
    from eos_core._cases.imports.sources import RememberedSource, forget_source, remembered_sources
    from eos_core._cases.imports.stamps import sources_of
    from eos_core._cases.imports.suggesting import ParentSuggestion, parent_notices, suggest_parents
    from eos_core._cases.imports.updating import UpdateReport, update
    from eos_core._cases.parents import set_parent
    from eos_core._cases.pending import (
        PendingChange,
        describe_proposal,
        pending_changes,
        proposal_name,
    )
    from eos_core._cases.records import (
        delete_experience,
        merge_experiences,
        replace_experience,
    )
    from eos_core._cases.restoring import Restoration, plan_restorations, restore_version
    from eos_core._cases.running_log import log_claim
    from eos_core._cases.sharing import SharingPreview, preview_sharing
    from eos_core._cases.verifying import Citation, Verdict, verify
    from eos_core._context import Context
    from eos_core._model.codec import build_experience, decode_record, encode_record
    from eos_core._model.experience import (
        Claim,
        Evidence,
        Experience,
        Fact,
        Period,
        Release,
        Source,
    )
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
    from eos_core._views.highlights import Highlights, Piece, Theme, highlights
    from eos_core._views.hits import Hit, SearchResult
    from eos_core._views.redaction import redact
    from eos_core._views.shown import (
        ClaimView,
        EvidenceView,
        ExperienceView,
        PeriodView,
        ReleaseView,
        RoleView,
    )
    from eos_core._views.view import Engine, View
else:

    def __getattr__(name: str) -> object:
        for module, names in _HOMES.items():
            if name in names.split():
                globals()[name] = getattr(importlib.import_module(f"eos_core.{module}"), name)
                return globals()[name]
        raise AttributeError(f"module 'eos_core' has no attribute {name!r}")


__all__ = [
    "CLAIM_FIELDS",
    "HAN",
    "LANGUAGES",
    "MAX_RECORD_BYTES",
    "MONTH_NAMES",
    "STATUSES",
    "TYPES",
    "Action",
    "Archive",
    "CancelledError",
    "Catalogue",
    "Citation",
    "Claim",
    "ClaimView",
    "Command",
    "Completion",
    "CompletionRequest",
    "ConflictError",
    "Connector",
    "Context",
    "Difference",
    "Draft",
    "Engine",
    "EosError",
    "Evidence",
    "EvidenceView",
    "Experience",
    "ExperienceView",
    "Exporter",
    "Fact",
    "Filters",
    "Folders",
    "Highlights",
    "Hit",
    "ImportItem",
    "ImportPlan",
    "ImportRequest",
    "LLMProvider",
    "NextStep",
    "NotFoundError",
    "Notice",
    "ParentSuggestion",
    "PendingChange",
    "Period",
    "PeriodView",
    "Piece",
    "Problem",
    "Profile",
    "Progress",
    "Provider",
    "ProviderError",
    "Release",
    "ReleaseView",
    "RememberedSource",
    "Restoration",
    "RoleView",
    "SearchEngine",
    "SearchResult",
    "Setting",
    "Settings",
    "SettingsFile",
    "SharingPreview",
    "Source",
    "StorageBackend",
    "Store",
    "Stored",
    "Summary",
    "Theme",
    "Transaction",
    "UpdateReport",
    "UsageError",
    "Verdict",
    "Verifier",
    "View",
    "answer_candidates",
    "build_experience",
    "change_setting",
    "check_revision",
    "claim_id",
    "commit_sha",
    "confirm_experiences",
    "contents_of",
    "current_language",
    "date_bounds",
    "decode_record",
    "decode_text",
    "delete_experience",
    "describe_proposal",
    "encode_record",
    "evidence_id",
    "export",
    "forget_source",
    "format_period",
    "highlights",
    "holds_secret",
    "hookimpl",
    "import_highlights",
    "in_language",
    "keep_stricter",
    "log_claim",
    "merge_experiences",
    "open_candidates",
    "open_to_regrouping",
    "os_reason",
    "parent_notices",
    "parse_date",
    "parse_json",
    "pending_changes",
    "plan_import",
    "plan_restorations",
    "preview_sharing",
    "proposal_name",
    "propose_draft",
    "redact",
    "refuse_pending",
    "remembered_sources",
    "replace_experience",
    "restore_version",
    "revision_of",
    "save_import",
    "set_parent",
    "sources_of",
    "suggest_parents",
    "summarize",
    "update",
    "validation_reason",
    "verify",
    "web_url",
    "write_atomically",
    "write_output",
]
