"""Where a CLI sends its calls, when the owner has named an address in place of the maker's.

An address and its key are one thing. A CLI that gets only the address falls back on the owner's stored login,
and sends that login there. One that gets neither sends the text to a party that the owner did not choose.
"""

from collections.abc import Collection, Mapping
from urllib.parse import urlsplit

from ._shapes import Outage, Route

_USUAL_PROVIDERS = (
    *(
        "AZURE_FOUNDRY",
        "DASHSCOPE",
        "DEEPINFRA",
        "DEEPSEEK",
        "GMI",
        "KILOCODE",
        "LM",
        "MINIMAX",
        "MINIMAX_CN",
    ),
    *("NOUS", "NOVITA", "NVIDIA", "OLLAMA", "OPENAI", "OPENCODE_GO", "OPENCODE_ZEN", "OPENROUTER", "STEPFUN"),
    *("TOKENHUB", "UPSTAGE", "XAI", "XIAOMI"),
)
MODEL_ADDRESSES: dict[str, tuple[str, ...]] = {
    **{f"{name}_BASE_URL": (f"{name}_API_KEY",) for name in _USUAL_PROVIDERS},
    "ALIBABA_CODING_PLAN_BASE_URL": ("ALIBABA_CODING_PLAN_API_KEY", "DASHSCOPE_API_KEY"),
    "ANTHROPIC_BASE_URL": ("ANTHROPIC_API_KEY", "ANTHROPIC_AUTH_TOKEN"),
    "ARCEE_BASE_URL": ("ARCEEAI_API_KEY",),
    "AZURE_OPENAI_BASE_URL": ("AZURE_OPENAI_API_KEY",),
    "BEDROCK_BASE_URL": ("AWS_BEARER_TOKEN_BEDROCK",),
    "GEMINI_BASE_URL": ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    "GLM_BASE_URL": ("GLM_API_KEY", "ZAI_API_KEY", "Z_AI_API_KEY"),
    "GOOGLE_GEMINI_BASE_URL": ("GEMINI_API_KEY", "GOOGLE_API_KEY"),
    "HF_BASE_URL": ("HF_TOKEN",),
    "KIMI_BASE_URL": ("KIMI_API_KEY", "KIMI_CODING_API_KEY"),
}
"""The variables that name a model provider's address, each with those that hold its key."""

_MAKERS_HOSTS = ("api.anthropic.com", "api.openai.com", "api2.cursor.sh")


def routes_in(addresses: Mapping[str, tuple[str, ...]], variables: Mapping[str, str]) -> list[Route]:
    """A route for each of `addresses` that is set among `variables`."""
    return [Route(name, variables[name], keys) for name, keys in addresses.items() if variables.get(name)]


def host_of(route: Route) -> str:
    """The route's host and port, without any user or password."""
    try:
        host = urlsplit(route.url if "//" in route.url else f"//{route.url}").netloc.rpartition("@")[2]
    except ValueError:
        host = ""
    return host or "an address that cannot be read"


def keyless_route(routes: list[Route], withheld: Collection[str], left_out: Collection[str]) -> Outage | None:
    """Why no call may be made, if a route's key exists and the CLI would not get it.

    `withheld` names the keys that `use_api_keys` would pass on, and `left_out` those that the daily run lacks.
    """
    for route in routes:
        if host_of(route) in _MAKERS_HOSTS:
            continue
        risk = f"your own login could go to {host_of(route)} ({route.setting})"
        for key in route.keys:
            if key in withheld:
                reason = f"{key} is withheld, so {risk}. Set `use_api_keys = true`"
                return Outage("login", reason, sent=False)
            if key in left_out:
                fix = "Put the key in the agent's own settings"
                reason = f"the daily run gets no {key}, even with `use_api_keys`, so {risk}. {fix}"
                return Outage("login", reason, sent=False)
    return None
