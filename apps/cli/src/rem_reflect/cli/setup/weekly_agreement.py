"""The owner's agreement to weekly learning: the value of `learn_weekly`, and the question that precedes it."""

from returns.pipeline import is_successful

from rem_reflect import agents, consent
from rem_reflect.host.settings import OFF, SettingsError
from rem_reflect.oneshots import CLIS

from ..context import Context
from ..models import gateway, providers
from ..models.providers import agent_cli, url

KEY = "learn_weekly"
_NO, _YES = (OFF, "no", "false"), ("on", "yes", "true")


def destination(context: Context, typed: str) -> str:
    """The value to save for what the owner typed: `off`, or a provider with its host. Raises SettingsError."""
    word, chosen = consent.provider_of(typed).strip().lower(), context.settings.provider
    if word in _NO:
        return OFF
    row = agents.named(word)
    provider = chosen if word in _YES else row.name if row else word
    if provider is None or provider not in providers.PROVIDERS:
        raise SettingsError(f"{KEY} is `{OFF}`, or names a provider: {', '.join(providers.PROVIDERS)}.")
    if chosen and provider != chosen:
        raise SettingsError(f"`provider` sends every call to {chosen}. Name that one, or change `provider`.")
    hosts = providers.hosts(context, provider)
    if provider == url.NAME and not hosts:
        raise SettingsError("Set provider_url first, since the agreement names its host.")
    return consent.destination(provider, hosts)


def suggested(context: Context) -> str | None:
    """The destination for `setup` to offer: the chosen provider, or else the first CLI that is installed."""
    installed = (each for each in CLIS if agent_cli.find_program(context, each))
    provider = context.settings.provider or next(installed, None)
    return consent.destination(provider, providers.hosts(context, provider)) if provider else None


def problems(context: Context) -> list[str]:
    """Why an agreement has no effect, if there is one and it has none."""
    if context.settings.learn_weekly in (None, OFF):
        return []
    permitted = gateway.permit(context, "weekly-learn")
    return [] if is_successful(permitted) else [f"Weekly learning is stopped. {permitted.failure().reason}"]


def question(agreed: str) -> str:
    return (
        f"May the daily run send each project's history to {agreed} once a week, to learn from it? "
        "That is your prompts and the failed calls, from all your agents, redacted."
    )
