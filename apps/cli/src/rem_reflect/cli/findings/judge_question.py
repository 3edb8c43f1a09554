"""What the judge's drafters and voters are shown: a finding's rows and quotes, and the rules that exist."""

import json
import re
import tomllib
from collections.abc import Iterator, Sequence
from pathlib import Path
from string import Template

from rem_reflect import consent, quotes, recall
from rem_reflect.agents import AGENTS
from rem_reflect.host import agents, instructions
from rem_reflect.host.files import decoded
from rem_reflect.lessons import Evidence
from rem_reflect.mining import judge
from rem_reflect.proposals import DECLINED, IN_FORCE, FindingDetail, Proposal, detail_of
from rem_reflect.redaction import redact
from rem_reflect.store import history, queue

from .. import rule_places
from ..context import Context
from ..models.gateway import Question
from ..prompt_files import read_prompt

_MOST_ROWS, _MOST_QUOTES, _LONGEST_LINE, _MAX_RULES_LENGTH = 20, 20, 800, 24_000


def agents_of(finding: Proposal, evidence: Sequence[Evidence]) -> frozenset[str]:
    """The agents whose sessions the finding comes from. Drift that names none is about Claude Code."""
    listed = " ".join(
        str(row.get(name, ""))
        for row in detail_of(finding, FindingDetail).rows
        for name in ("agent", "agents")
    )
    named = {each.agent for each in evidence} | (set(re.findall(r"[\w-]+", listed)) & set(AGENTS))
    return frozenset(named or ([rule_places.READER] if finding.source == "claude-md-drift" else []))


class JudgeQuestions:
    def __init__(self, context: Context, finding: Proposal, evidence: Sequence[Evidence]) -> None:
        self._context, self._finding, self._agents = context, finding, agents_of(finding, evidence)
        rows = [json.dumps(row, ensure_ascii=False) for row in detail_of(finding, FindingDetail).rows]
        sessions = list(dict.fromkeys((each.agent, each.session) for each in evidence))
        said = [
            f"session {sessions.index((e.agent, e.session)) + 1}, {e.speaker}: {e.quote}" for e in evidence
        ]
        shown = {"rows": _listing(rows, _MOST_ROWS), "quotes": _listing(said, _MOST_QUOTES)}
        self._material = shown | {
            "reach": "in all of the owner's projects" if finding.scope == "all" else "in one project only",
            "title": _line(finding.trigger),
            "rules": self._existing_rules(" ".join(shown.values())),
        }

    def of(self, ask: judge.Ask) -> Question:
        settings, rule = self._context.settings, ask.rule
        system = Template(read_prompt(__file__, "judge-vote.md" if rule else "judge-draft.md")).substitute(
            role=tomllib.loads(read_prompt(__file__, "judge-roles.toml"))[ask.role],
            language=settings.language,
        )
        fence = quotes.fence(repr((self._material, rule)))
        draft = f"\n<draft-{fence}>\nWhen {rule.when}: {rule.text}\n</draft-{fence}>" if rule else ""
        prompt = Template(read_prompt(__file__, "judge-question.md")).substitute(
            self._material, fence=fence, draft=draft
        )
        return Question("judge", self._agents, system, prompt, self._finding.id, settings.judge_model)

    def _existing_rules(self, subject: str) -> str:
        # A whole file is redacted at once, since a key may span its lines.
        lines = [
            f"[{source}] {quotes.shorten(line.strip(), _LONGEST_LINE)}"
            for source, text in (*self._decided_proposals(), *self._instruction_files())
            for line in redact(text).splitlines()
            if line.strip()
        ]
        kept = [lines[at] for at in judge.most_relevant(lines, subject, _MAX_RULES_LENGTH, recall.terms)]
        if len(kept) < len(lines):
            kept.append(f"({len(lines) - len(kept)} lines that are further from the subject are left out)")
        return "\n".join(kept) or "(none)"

    def _decided_proposals(self) -> Iterator[tuple[str, str]]:
        db = self._context.db
        for each in queue.reaching(db, self._finding.project):
            if each.kind == "lesson" and each.status in IN_FORCE:
                yield "accepted lesson", f"When {each.trigger}: {each.advice}"
            elif each.kind in ("lesson", "rule") and each.status in DECLINED:
                seen_by = {seen.agent for seen in queue.evidence(db, each.id)}
                if self._may_show(*seen_by):
                    yield "turned down by the owner", each.advice

    def _instruction_files(self) -> Iterator[tuple[str, str]]:
        context, own = self._context, [rule_places.learned_rules(self._context)]
        of_project: dict[str, list[str]] = {}
        for name, _, line in instructions.lines(history.folders(context.db, self._finding.project)):
            of_project.setdefault(name, []).append(line)
        yield from ((f"project's {name}", "\n".join(lines)) for name, lines in of_project.items())
        user = rule_places.user_instructions(context)
        own += [user, *sorted(user.parent.glob("rules/*.md"))]
        memory = rule_places.memory_folder(context, self._finding)
        if self._may_show(rule_places.READER):
            yield from ((f"user's {path.name}", _text_or_empty(path)) for path in own)
            yield from (
                (f"memory {p.name}", _text_or_empty(p)) for p in sorted(memory.glob("*.md") if memory else ())
            )
        if self._may_show("codex"):
            yield "user's AGENTS.md", _text_or_empty(Path(agents.of("codex").root(context.home), "AGENTS.md"))

    def _may_show(self, *owners: str) -> bool:
        """Whether text that belongs to these agents may go into the question."""
        return consent.may_include(owners, agents=self._agents, provider=self._context.settings.provider)


def _listing(lines: Sequence[str], most: int) -> str:
    more = [f"(and {len(lines) - most} more)"] if len(lines) > most else []
    return "\n".join([*map(_line, lines[:most]), *more]) or "(none)"


def _line(text: str) -> str:
    return quotes.shorten(" ".join(redact(text).split()), _LONGEST_LINE)


def _text_or_empty(path: Path) -> str:
    try:
        return decoded(path.read_bytes()) if path.is_file() else ""
    except OSError:
        return ""
