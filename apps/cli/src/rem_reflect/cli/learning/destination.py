"""Where `learn` sends a history, and how that is put to the owner."""

from collections import Counter
from collections.abc import Sequence

from returns.pipeline import is_successful

from rem_reflect import agents, consent
from rem_reflect.host import permission
from rem_reflect.learn import Dossier
from rem_reflect.oneshots import CLIS

from ..context import Context
from ..models import providers
from ..models.providers import accounts, url
from ..refusal import Refused
from ..scope import project_name
from ..terminal import count

_WITHOUT_A_PROVIDER = "`rem-reflect learn --print` gives the text for any chat window."


def provider_named(text: str) -> str:
    row = agents.named(text)
    name = row.name if row else text.lower()
    if name not in providers.PROVIDERS:
        # What was typed is not repeated, since it may be a key.
        raise Refused(f"A provider is one of {', '.join(providers.PROVIDERS)}.")
    return name


def chosen_provider(context: Context, named: str | None, dossiers: Sequence[Dossier]) -> str:
    """The provider that was named, or else the `provider` setting, or else a logged-in agent.

    The agent that wrote most of the history is preferred, since its maker has seen that text already.
    """
    settings = context.settings
    provider = named or settings.provider
    if provider == url.NAME and (outage := url.settings_problem(settings, settings.provider_model)):
        raise Refused(f"{outage.reason.rstrip('.')}. {_WITHOUT_A_PROVIDER}")
    if provider:
        return provider
    written = Counter(o.agent for each in dossiers for entry in each.entries for o in entry.occurrences)
    unsure = []
    for agent in sorted(CLIS, key=lambda name: -written[name]):
        status = accounts.status(context, agent)
        if status.logged_in:
            return agent
        if status.installed and status.logged_in is None:
            unsure.append(agent)
    if unsure:
        return unsure[0]
    raise Refused(
        "No agent is logged in, and `provider` is not set; `rem-reflect providers` shows what there is. "
        + _WITHOUT_A_PROVIDER
    )


def size(dossiers: Sequence[Dossier]) -> str:
    """As in "about 12,000 tokens (35 kB) in 1 call"."""
    tokens = sum(consent.estimate_tokens(each.text) for each in dossiers)
    kilobytes = max(1, round(sum(len(each.text.encode()) for each in dossiers) / 1000))
    return f"about {round(tokens, -2):,} tokens ({kilobytes:,} kB) in {count(len(dossiers), 'call')}"


def what_goes_where(context: Context, provider: str, dossiers: Sequence[Dossier]) -> str:
    """The sentences that the owner says yes to."""
    projects = ", ".join(dict.fromkeys(project_name(context.db, each.project) for each in dossiers))
    authors = ", ".join(sorted({agent for each in dossiers for agent in each.agents}))
    destination = consent.destination(provider, providers.hosts(context, provider))
    said = (
        f"This sends {size(dossiers)} to {destination}, from the sessions of {authors} in {projects}: "
        "your messages and what they answered, failed calls, instruction files and known lessons. "
        "Secrets are masked."
    )
    nightly = (permission.permit(context.store, purpose, [provider]) for purpose in ("lesson", "fallback"))
    if not any(map(is_successful, nightly)):
        said += " Nightly model calls are off, and stay off: a yes is for this once."
    return said
