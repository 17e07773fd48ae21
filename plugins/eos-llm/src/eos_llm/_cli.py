"""`eos ai`. Each command imports its own work, so that none pays for another's."""

from eos_core import terminal
from eos_llm.audit.command import audit
from eos_llm.brief.commands import brief, runs
from eos_llm.brief.model_check import check
from eos_llm.evals.command import evaluate

app = terminal.app(
    check=check,
    brief=brief,
    runs=runs,
    audit=audit,
    eval=evaluate,
)
