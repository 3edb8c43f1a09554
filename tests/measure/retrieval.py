"""`make eval-memory`: recall@5 on fixtures/retrieval.txt, by words alone and with the semantic extra."""

import os
import sys
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

from rem_reflect.cli.context import Context
from rem_reflect.cli.memory.memory_search import search
from rem_reflect.host.sources import Home
from rem_reflect.memory import Entry
from rem_reflect.store import memories
from rem_reflect.store.database import transaction

LINES = (Path(__file__).parents[2] / "fixtures" / "retrieval.txt").read_text("utf-8").splitlines()
PAIRS = [line.split(" | ") for line in LINES if not line.startswith("#")]


def three_words(fact):
    """A query as it is typed by somebody who half remembers the fact."""
    words = fact.split()
    return " ".join(Random(fact).sample(words, min(3, len(words))))


def recall_at_five(folder, semantic):
    """The hits for the paraphrases, and for three of each fact's own words."""
    folder.mkdir()
    (folder / "config.toml").write_text(f"memory.semantic = {str(semantic).lower()}")
    context = Context(store=folder, home=Home(folder))
    with transaction(context.db):
        for n, (fact, _) in enumerate(PAIRS):
            memories.save(
                context.db, Entry(id=str(n), fact=str(n), project="p", text=fact, said_at=0, author="")
            )
    return [
        sum(fact in [each.text for each in search(context, query, "p", 5)] for fact, query in pairs)
        for pairs in (PAIRS, [(fact, three_words(fact)) for fact, _ in PAIRS])
    ]


def main():
    with TemporaryDirectory() as folder:
        os.environ["HF_HOME"] = folder
        words, both = (recall_at_five(Path(folder, str(semantic)), semantic) for semantic in (False, True))
    print(f"| Recall@5, {len(PAIRS)} facts | Paraphrase | Three of its words |\n|---|---|---|")
    for name, hits in (("Words alone", words), ("With the extra", both)):
        print(f"| {name} | {hits[0] / len(PAIRS):.1%} | {hits[1] / len(PAIRS):.1%} |")
    sys.exit(None if both[0] > 2 * words[0] else "The extra did not help; was its model loaded?")


if __name__ == "__main__":
    main()
