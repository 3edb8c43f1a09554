"""What the nightly writer shows a model: the unsent part of one session, and the skills that it loaded."""

import os
from collections.abc import Sequence
from pathlib import Path
from string import Template

from msgspec import Struct

from rem_reflect import lessons, quotes
from rem_reflect.host import skills
from rem_reflect.host.skills import Skill
from rem_reflect.host.sources import Source
from rem_reflect.redaction import redact
from rem_reflect.store import history, versions
from rem_reflect.store.versions import UnsentPart

from ..context import Context
from ..history.session_text import read_records
from ..prompt_files import read_prompt

_TOTAL_LIMIT, _PROSE_LIMIT = 60_000, 4000
_MAX_SKILLS, _SKILL_LIMIT = 3, 6000


class WriterQuestion(Struct, frozen=True):
    system: str
    prompt: str
    session: lessons.Session
    lines: list[quotes.Line]
    through_line: int
    skills: dict[str, Skill]
    skill_texts: dict[str, str]


def prepare(context: Context, part: UnsentPart, source: Source) -> WriterQuestion:
    """The question about this part of a session. Raises one of `session_text.UNREADABLE`."""
    loaded = _loaded_skills(context, part)
    texts = {name: text for name, skill in loaded.items() if (text := _skill_text(skill))}
    stored = versions.events(context.db, part)
    records = read_records(source, stored, part.after_line)
    room = _TOTAL_LIMIT - sum(map(len, texts.values()))
    lines = quotes.excerpt(quotes.render(records, _PROSE_LIMIT), lessons.event_rank, room)
    listing = quotes.listing(lines)
    fence = quotes.fence("".join((listing, *texts.values())))
    prompt = Template(read_prompt(__file__, "writer-question.md")).substitute(
        agent=part.agent,
        project=redact(part.project),
        continued=" Its earlier part was reviewed before." if part.after_line else "",
        skills="".join(
            f'<skill-{fence} name="{name}">\n{text}\n</skill-{fence}>\n\n' for name, text in texts.items()
        ),
        fence=fence,
        session=listing,
    )
    system = read_prompt(__file__, "writer-system.md")
    return WriterQuestion(system, prompt, stored, lines, records.through_line, loaded, texts)


def _loaded_skills(context: Context, part: UnsentPart) -> dict[str, Skill]:
    if not (loads := versions.loaded_skills(context.db, part)):
        return {}
    installed = skills.installed(context.homes, history.folders(context.db, part.project))
    found = filter(None, (_find_installed(name, folder, part.agent, installed) for name, folder in loads))
    return {skill.name: skill for skill in list(found)[:_MAX_SKILLS]}


def _find_installed(name: str, folder: str | None, agent: str, installed: Sequence[Skill]) -> Skill | None:
    """The installed skill in that folder, or else the agent's skill of that name."""
    real = folder and os.path.realpath(folder)
    in_folder = (each for each in installed if os.path.realpath(each.folder) == real)
    named = (e for e in installed if agent in e.agents and name in (e.name, os.path.basename(e.folder)))
    return next(in_folder, None) or next(named, None)


def _skill_text(skill: Skill) -> str:
    try:
        return quotes.shorten(redact(Path(skill.path).read_text("utf-8-sig", "replace")), _SKILL_LIMIT)
    except OSError:
        return ""
