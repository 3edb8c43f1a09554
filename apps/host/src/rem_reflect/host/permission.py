"""Reads what the consent policy needs. It is read again for every send, so a change applies at once."""

from collections.abc import Collection
from pathlib import Path

from msgspec.structs import replace
from returns.result import Result

from rem_reflect import consent
from rem_reflect.consent import Purpose, Situation, SnoSettings, Withheld

from . import folders, settings


def situation(store: Path) -> Situation:
    own = settings.load(store)
    opt_ins = {"judge": own.judge, "prose": own.prose, "capture": own.memory.capture != "off"}
    return Situation(
        sno=_sno_settings(),
        local_first=own.mode == "local-first",
        model_calls=own.model_calls,
        provider=own.provider,
        opted_in=frozenset(name for name, on in opt_ins.items() if on),
        weekly_agreement=None if own.learn_weekly == settings.OFF else own.learn_weekly,
    )


def permit(
    store: Path,
    purpose: Purpose,
    agents: Collection[str] = (),
    timeout: float = 5.0,
    *,
    confirmed: str | None = None,
    hosts: tuple[str, ...] = (),
) -> Result[str, Withheld]:
    current = replace(situation(store), confirmed=confirmed, hosts=hosts)
    if consent.depends_on_level(current, purpose):
        from .sno_program import consent_level

        current = replace(current, level=consent_level(timeout))
    return consent.permit(current, purpose, agents)


def _sno_settings() -> SnoSettings:
    path = Path(folders.sno_profile(), "settings.json")
    try:
        return consent.read_sno_settings(str(path), path.read_bytes())
    except OSError as error:
        absent = isinstance(error, FileNotFoundError | NotADirectoryError) and not path.is_symlink()
        return SnoSettings(str(path), fault=None if absent else error.strerror or "it cannot be read")
