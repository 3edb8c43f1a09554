"""pi and omp: one extension, which loads with no registration."""

from .._model import ALL_NEEDS, SKILLS, AgentSetup, OwnFile

SETUP = AgentSetup((OwnFile("extensions/rem-reflect.ts", "pi-extension.ts"), *SKILLS), meets=ALL_NEEDS)
