"""Telling whether a draft is a lesson that is already known, perhaps in other words."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from ._model import Draft, Known, Signature
from ._words import different_acts, is_negative, restates, same_instruction, topic

_SHARED_EVIDENCE = 0.5


def recognise(drafts: Sequence[Draft], known: Sequence[Known]) -> list[str | None]:
    """For each draft, the id of the lesson that it repeats: by its key, its evidence or its words."""
    index = _Index(known)
    return [
        index.by_key(one) or index.by_evidence(one) or index.by_words(one) or index.by_mistake(one)
        for one in drafts
    ]


class _Index:
    def __init__(self, known: Sequence[Known]) -> None:
        self._known = known
        self._from_models = [lesson for lesson in known if lesson.source == "model"]
        self._ids_by_key = {lesson.signature.key: lesson.id for lesson in known}
        self._evidence_counts = {lesson.id: len(lesson.evidence) for lesson in known}
        self._keys_by_id = {lesson.id: lesson.signature.key for lesson in known}
        self._terms_by_id = {lesson.id: lesson.signature.terms for lesson in known}
        self._quotes: dict[tuple[str, str, int], list[tuple[str, str]]] = defaultdict(list)
        self._wording = [
            (lesson.id, topic(lesson.advice), is_negative(lesson.advice))
            for lesson in known
            if not _is_about_a_call(lesson.signature)
        ]
        for lesson in known:
            for each in lesson.evidence:
                self._quotes[each.agent, each.session, each.line].append((lesson.id, each.quote))

    def by_key(self, draft: Draft) -> str | None:
        return self._ids_by_key.get(draft.signature.key)

    def by_evidence(self, draft: Draft) -> str | None:
        """The lesson that shares most of its evidence with the draft, if any.

        One prompt can give two instructions, so the quotes must overlap, not only their lines.
        """
        shared = Counter(
            lesson
            for each in draft.evidence
            for lesson, quote in self._quotes.get((each.agent, each.session, each.line), ())
            if (quote in each.quote or each.quote in quote)
            and self._keys_by_id[lesson] not in draft.replaces
            and not (
                draft.source == "owner-rule"
                and different_acts(draft.signature.terms, self._terms_by_id[lesson])
            )
        )
        for lesson, count in shared.most_common(1):
            if count > _SHARED_EVIDENCE * min(len(draft.evidence), self._evidence_counts[lesson]):
                return lesson
        return None

    def by_words(self, draft: Draft) -> str | None:
        """The lesson whose advice has nearly the same terms, if any."""
        if _is_about_a_call(draft.signature):
            return None
        words, negative = topic(draft.advice), is_negative(draft.advice)
        similarities = [
            (len(words & theirs) / len(words | theirs), lesson)
            for lesson, theirs, forbids in self._wording
            if forbids == negative
            and same_instruction(words, theirs)
            and self._keys_by_id[lesson] not in draft.replaces
        ]
        return max(similarities)[1] if similarities else None

    def by_mistake(self, draft: Draft) -> str | None:
        """A lesson about the same line, failure or instruction, where a model wrote one of the two.

        A model words and quotes a mistake differently each time, so one such match is enough.
        """
        for lesson in self._known if draft.source == "model" else self._from_models:
            if lesson.signature.key not in draft.replaces and (
                _cite_same_line(draft, lesson)
                or _same_failure(draft.signature, lesson.signature)
                or _same_instruction(draft, lesson)
            ):
                return lesson.id
        return None


def _cite_same_line(draft: Draft, lesson: Known) -> bool:
    theirs = {(each.agent, each.session, each.line): each.quote for each in lesson.evidence}
    return any(
        each.speaker == "tool" or quote in each.quote or each.quote in quote
        for each in draft.evidence
        if (quote := theirs.get((each.agent, each.session, each.line)))
    )


def _same_failure(one: Signature, other: Signature) -> bool:
    short, long = sorted((one.error.casefold(), other.error.casefold()), key=len)
    same_call = one.tool == other.tool and all(
        a == b for a, b in zip(one.program, other.program, strict=False)
    )
    return bool(short and (one.tool or (one.program and other.program))) and same_call and short in long


def _same_instruction(draft: Draft, lesson: Known) -> bool:
    spoken = (each.quote for each in draft.evidence if each.speaker == "owner")
    can_compare = draft.source == "model" and not lesson.signature.key.startswith("practice:")
    return can_compare and any(restates(quote, lesson.signature) for quote in spoken)


def _is_about_a_call(signature: Signature) -> bool:
    """Whether the lesson is about a tool call. Such advice comes from templates, so its words prove nothing."""
    call_fields = (signature.program, signature.path, signature.tool, signature.error)
    return any(call_fields) or signature.key.startswith("shell:")
