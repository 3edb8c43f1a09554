"""pi and omp: one extension, which loads with no registration."""

from .._model import SKILLS, AgentSetup, OwnFile

SETUP = AgentSetup((OwnFile("extensions/rem-reflect.ts", "pi-extension.ts"), *SKILLS))
