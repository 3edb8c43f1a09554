"""Keys and tokens that their own shape gives away, wherever they stand."""

import re
from collections.abc import Iterator

_SHAPES = (
    r"sk-(?:ant|proj|svcacct|admin|or|lf)-[\w-]{20,}+",  # Anthropic, OpenAI, OpenRouter, Langfuse
    r"sk-(?:[a-z]{2,8}-)?[A-Za-z0-9]{20}[\w-]*+",  # older OpenAI keys, and the many that copy them
    r"gh[pousr]_[A-Za-z0-9]{20,}+|github_pat_\w{22,}+",
    r"gl(?:pat|dt|rt|ptt|cbt|oas|soat|agent)-[\w-]{20,}+(?:\.\w{2}\.\w{9})?",  # GitLab
    r"(?:AKIA|ASIA|ABIA|ACCA)[A-Z0-9]{16}(?![A-Za-z0-9])",  # AWS
    r"AIza[\w-]{30,}+|GOCSPX-[\w-]{20,}+|ya29\.[\w.-]{20,}+",  # Google
    r"(?:xox[abeoprs]|xapp)-\d[A-Za-z0-9-]{14,}+",  # Slack
    r"[sr]k_(?:live|test|prod)_[A-Za-z0-9]{16,}+|whsec_[A-Za-z0-9+/=]{24,}+",  # Stripe
    r"SG\.[\w-]{16,64}+\.[\w-]{16,}+",  # SendGrid
    r"pypi-Ag[\w-]{40,}+|dckr_pat_[\w-]{20,}+|hv[sbr]\.[\w-]{24,}+",  # PyPI, Docker, Vault
    r"(?:npm|hf|gsk|r8|sk|ntn|secret|rubygems|shp(?:at|ca|pa|ss)|sbp|do[opr]_v1|lin_api|nfp|vc[pik])"
    r"_[A-Za-z0-9]{30,}+",
    r"(?:xai|pplx|nvapi|tvly|tskey|PMAK|NRAK|xkeysib|sq0atp|sq0csp)-(?=[\w-]{0,20}[A-Za-z0-9]{16})[\w-]{24,}+",
    r"(?:glsa|glc|sntry[su]|lsv2|figd|sb_secret|pscale_(?:tkn|pw))_(?=[\w-]{0,20}[A-Za-z0-9]{16})[\w+/=-]{24,}+",
    r"dapi[0-9a-f]{32,}+|dp\.(?:pt|st|sa|ct)\.[\w.-]{40,}+|ATATT3[\w=-]{40,}+",  # Databricks, Doppler, Jira
    r"AGE-SECRET-KEY-1[A-Z0-9]{50,}+",
    r"LS0tLS1CRUdJTi[A-Za-z0-9+/]{100,}+=*+",  # a PEM block in base64, as kubeconfig holds it
    r"ops_eyJ[\w+/=-]{100,}+|A3-[A-Z0-9]{6}(?:-[A-Z0-9]{5,11}+){4,5}",  # 1Password
    r"(?:ABSK|AKCp|cmVmdGtu|bedrock-api-key-)[A-Za-z0-9+/]{50,}+=*+",  # Bedrock, Artifactory
    r"LTAI[A-Za-z0-9]{16,24}+|AKID[A-Za-z0-9]{32}|p8e-[A-Za-z0-9]{32}",  # Alibaba, Tencent, Adobe
    r"pat[A-Za-z0-9]{14}\.[0-9a-f]{64}|pat-(?:na|eu)\d-[0-9a-f-]{36}",  # Airtable, HubSpot
    r"dt0[a-z]\d\d\.\w{24}\.\w{64}|v1\.0-[0-9a-f]{24}-[0-9a-f]{100,}+",  # Dynatrace, Cloudflare
    r"key-[0-9a-f]{32}(?!\w)|[0-9a-f]{32}-us\d\d?(?!\w)|da2-[a-z0-9]{26}",  # Mailgun, Mailchimp, AppSync
    r"(?:CLOJARS|pnu|fo1|rnd|napi|phx|bkua|sgp|dckr_oat|api_org|CCIPAT)_[A-Za-z0-9]{26}\w*+",
    r"(?:pul|csk|fc)-[a-z0-9]{32,}+|(?:pcsk_|HRKU-)[\w-]{36,}+",  # Pulumi, Cerebras, Firecrawl, Pinecone, Heroku
    r"[A-Za-z0-9]{14}\.atlasv1\.[\w=-]{60,}+",  # Terraform
    # These scan far before they can fail, so they never start inside a run that they would scan again.
    r"(?<![-_])eyJ[\w-]{8,}+\.[\w-]*+\.[\w-]*+(?:\.[\w-]{8,}+){0,2}",  # JWT, JWE
    r"(?<![-_])[MNO][\w-]{23,26}+\.[\w-]{6}\.[\w-]{27,}+",  # Discord bot
)
# An escape such as \n or %3D ends in a letter or digit, yet a token can follow it.
_START = r"(?:(?<![A-Za-z0-9])|(?<=\\[nrt])|(?<=%[0-9A-F]{2})|(?<=\dm))"
_TOKEN = re.compile(f"{_START}(?:{'|'.join(_SHAPES)})", re.ASCII)
_TELEGRAM = re.compile(r"AA[\w-]{32,}+", re.ASCII)
_DIGIT_OR_CAPITAL = re.compile(r"[0-9A-Z]")
_BASE64_TAIL = re.compile(r"[\w.+/=-]*+", re.ASCII)


def spans(text: str, shape: bytes, shortest: bytes) -> Iterator[tuple[int, int]]:
    """Search only the long runs of token characters, which `shape` shows as runs of "x"."""
    start = shape.find(shortest)
    while start >= 0:
        tail = _BASE64_TAIL.match(text, start)
        end = tail.end() if tail else len(text)
        if _DIGIT_OR_CAPITAL.search(text, start, end):
            for match in _TOKEN.finditer(text, start, end):
                if _is_real(match[0]):
                    yield match.span()
            after_bot_id = text[start - 1 : start] == ":" and text[max(0, start - 9) : start - 1].isdigit()
            if after_bot_id and (secret := _TELEGRAM.match(text, start)):
                yield secret.span()
        start = shape.find(shortest, end)


def _is_real(token: str) -> bool:
    """Documentation fills a prefix with x's or with words."""
    return len(set(token[-16:])) > 2 and _DIGIT_OR_CAPITAL.search(token) is not None
