"""OpenCode: one plugin, which loads with no registration."""

from .._model import ALL_NEEDS, SKILLS, AgentSetup, OwnFile

# No hook of OpenCode's can keep a turn from ending.
SETUP = AgentSetup(
    (OwnFile("plugins/rem-reflect.js", "opencode-plugin.js"), *SKILLS), meets=ALL_NEEDS - {"finishing"}
)
