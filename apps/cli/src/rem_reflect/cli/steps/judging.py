"""The judge: models draft a rule from a finding, and try to refute it."""

from ..context import Context
from ..models import Models


def judge_findings(context: Context, models: Models) -> None:
    if not context.settings.judge:
        return
