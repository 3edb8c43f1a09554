"""One row for each agent. Every other list of agents is computed from these."""

from types import SimpleNamespace


class Agent(SimpleNamespace):
    """What shared code knows about one agent.

    It is not a NamedTuple, because importing `typing` adds a tenth to the time of every hook.
    """

    name: str
    reader: str
    """Its folder in `transcripts/_agents`."""
    reader_version: int = 0
    """Raise it when the reader makes something else of the same records. Its sources are then read again."""
    home: str
    """Its module in `host/agents`."""
    hooks: str | None = None
    """Its module in `recall/_agents`. None if it has no hooks."""
    wiring: str | None = None
    """Its module in `wiring/_agents`. None if there is nothing to install."""
    oneshot: str | None = None
    """Its module in `oneshots`. None if it cannot be a model provider."""
    aliases: tuple[str, ...] = ()
    """Other names that the owner may type."""
    programs: tuple[str, ...] = ()
    """Programs on the PATH that show it is installed. The first is its CLI."""
    resume: tuple[str, ...] = ()
    """The command that continues a session, without the id that ends it. Empty if there is none."""
    instructions: str | None = None
    """The file of user-wide instructions in its folder, if it reads one."""
    memory_folder: str | None = None
    """The folder beside a transcript that holds its own memory files. The Stop hook notes their changes."""
    reads_team_file: bool = False
    """It loads the AGENTS.md at the top of its checkout by itself."""
    team_file_overrides: tuple[str, ...] = ()
    """Files that it loads in place of that AGENTS.md."""
    team_file_fallback: str | None = None
    """The file of a checkout that it loads only while there is no AGENTS.md."""
    team_file_importers: tuple[str, ...] = ()
    """Files of a checkout in which it follows `@AGENTS.md`. `share` writes that into the first."""
    team_file_bytes: int | None = None
    """How much of AGENTS.md it loads, if not all."""
    keeps_files: bool = True
    """It keeps sessions in files, whose format is named after it."""
    keeps_database: bool = False
    """It keeps sessions in a database."""
    other_formats: tuple[str, ...] = ()
    """Transcript formats that its reader handles, besides the one named after the agent."""
    place_variables: tuple[str, ...] = ()
    """Environment variables that hold the path of one of its files or folders."""
    name_variables: tuple[str, ...] = ()
    """Environment variables that choose its folder by name, such as a profile."""
    caller_variables: tuple[str, ...] = ()
    """Environment variables that it sets in the shells it starts."""
    session_variable: str | None = None
    """The environment variable that holds the session's id in those shells."""
    records_results: bool = True
    """Its transcripts say how each tool call ended."""
    records_tokens: bool = True
    joins_chats: bool = False
    """Other people can write to it through chat platforms."""
    chat_lookup: str | None = None
    """Its module in `host/chats`, if its hooks are not told whether a chat is direct."""
    forgets_context: bool = False
    """It keeps the text that a hook adds for one turn only."""
    runs_throwaway_sessions: bool = False
    """It starts sessions of its own in temporary folders. Outside a repository, they are skipped."""
    skipped_folders: tuple[tuple[str, str], ...] = ()
    """(how a folder's path ends, the reason to show). Outside a repository, sessions there are skipped."""


_ROWS = (
    Agent(
        name="claude-code",
        reader="claude_code",
        reader_version=2,
        home="claude_code",
        hooks="claude_code",
        wiring="claude_code",
        oneshot="claude_code",
        aliases=("claude",),
        programs=("claude",),
        resume=("claude", "--resume"),
        instructions="CLAUDE.md",
        memory_folder="memory",
        team_file_importers=("CLAUDE.md", ".claude/CLAUDE.md", "CLAUDE.local.md"),
        other_formats=("claude-history",),
        place_variables=("CLAUDE_CONFIG_DIR",),
        caller_variables=("CLAUDECODE",),
        session_variable="CLAUDE_CODE_SESSION_ID",
    ),
    Agent(
        name="codex",
        reader="codex",
        reader_version=2,
        home="codex",
        hooks="codex",
        wiring="codex",
        oneshot="codex",
        programs=("codex",),
        reads_team_file=True,
        team_file_overrides=("AGENTS.override.md",),
        team_file_bytes=32 * 1024,
        resume=("codex", "resume"),
        instructions="AGENTS.md",
        place_variables=("CODEX_HOME",),
        caller_variables=("CODEX_THREAD_ID", "CODEX_SANDBOX"),
        session_variable="CODEX_THREAD_ID",
        runs_throwaway_sessions=True,
        skipped_folders=(("/Documents/Codex", "a Codex desktop chat"),),
    ),
    Agent(
        name="cursor",
        reader="cursor",
        reader_version=2,
        home="cursor",
        hooks="cursor",
        wiring="cursor",
        oneshot="cursor",
        programs=("cursor-agent", "cursor"),
        resume=("cursor-agent", "--resume"),
        reads_team_file=True,
        other_formats=("cursor-text",),
        caller_variables=("CURSOR_AGENT",),
        records_results=False,
        records_tokens=False,
    ),
    Agent(
        name="hermes",
        reader="hermes",
        reader_version=3,
        joins_chats=True,
        chat_lookup="hermes",
        home="hermes",
        hooks="hermes",
        wiring="hermes",
        oneshot="hermes",
        programs=("hermes",),
        resume=("hermes", "--resume"),
        keeps_files=False,
        keeps_database=True,
        place_variables=("HERMES_HOME",),
        caller_variables=("HERMES_SESSION_ID",),
        session_variable="HERMES_SESSION_ID",
    ),
    Agent(
        name="openclaw",
        reader="openclaw",
        reader_version=3,
        joins_chats=True,
        home="openclaw",
        hooks="openclaw",
        wiring="openclaw",
        oneshot="openclaw",
        programs=("openclaw",),
        keeps_database=True,
        place_variables=("OPENCLAW_HOME", "OPENCLAW_STATE_DIR", "OPENCLAW_CONFIG_PATH"),
        name_variables=("OPENCLAW_PROFILE",),
        caller_variables=("OPENCLAW_SHELL",),
        forgets_context=True,
    ),
    Agent(
        name="pi",
        reader="pi",
        reader_version=2,
        home="pi",
        hooks="extension",
        wiring="pi",
        oneshot="pi",
        programs=("pi",),
        reads_team_file=True,
        team_file_overrides=("AGENTS.override.md",),
        team_file_fallback="CLAUDE.md",
        resume=("pi", "--session"),
        instructions="AGENTS.md",
        place_variables=("PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"),
        caller_variables=("PI_CODING_AGENT",),
    ),
    Agent(
        name="omp",
        reader="pi",
        reader_version=2,
        home="omp",
        hooks="extension",
        wiring="pi",
        oneshot="omp",
        programs=("omp",),
        resume=("omp", "--resume"),
        instructions="AGENTS.md",
        place_variables=("PI_CODING_AGENT_DIR", "PI_CODING_AGENT_SESSION_DIR"),
        name_variables=("OMP_PROFILE", "PI_CONFIG_DIR"),
    ),
    Agent(
        name="copilot",
        reader="copilot",
        home="copilot",
        hooks="copilot",
        wiring="copilot",
        oneshot="copilot",
        programs=("copilot",),
        resume=("copilot", "--resume"),
        instructions="copilot-instructions.md",
        reads_team_file=True,
        place_variables=("COPILOT_HOME", "COPILOT_PROVIDERS_CONFIG"),
        caller_variables=("COPILOT_CLI", "COPILOT_AGENT_SESSION_ID"),
        session_variable="COPILOT_AGENT_SESSION_ID",
    ),
    Agent(
        name="opencode",
        reader="opencode",
        home="opencode",
        hooks="extension",
        wiring="opencode",
        oneshot="opencode",
        programs=("opencode",),
        resume=("opencode", "--session"),
        instructions="AGENTS.md",
        reads_team_file=True,
        team_file_fallback="CLAUDE.md",
        keeps_files=False,
        keeps_database=True,
        place_variables=("OPENCODE_CONFIG_DIR", "OPENCODE_CONFIG"),
        # It may be a bare name, which is then in the data folder.
        name_variables=("OPENCODE_DB",),
        caller_variables=("OPENCODE",),
    ),
    Agent(
        name="gemini",
        reader="gemini",
        home="gemini",
        hooks="gemini",
        wiring="gemini",
        oneshot="gemini",
        aliases=("gemini-cli",),
        programs=("gemini",),
        resume=("gemini", "--resume"),
        instructions="GEMINI.md",
        other_formats=("gemini-json",),
        place_variables=("GEMINI_CLI_HOME",),
        caller_variables=("GEMINI_CLI",),
    ),
)
AGENTS = {agent.name: agent for agent in _ROWS}


def named(text: str) -> Agent | None:
    """The agent with this name or alias, ignoring case and surrounding spaces."""
    name = text.strip().lower()
    return next((agent for agent in AGENTS.values() if name in (agent.name, *agent.aliases)), None)
