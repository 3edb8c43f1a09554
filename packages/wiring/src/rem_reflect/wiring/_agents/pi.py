"""pi and omp: one extension, which loads with no registration."""

from .._model import SKILLS, Agent, OwnFile

AGENT = Agent((OwnFile("extensions/rem-reflect.ts", "pi-extension.ts"), *SKILLS))
