"""What depends on a proposal's kind."""

from msgspec import Struct

from ._details import Detail, FindingDetail, LessonDetail, OfferDetail, RuleDetail, SkillDetail, SlotDetail
from ._model import Kind

ADVICE_LIMIT = 1000
OFFER_LIMIT = 10_000


class Traits(Struct, frozen=True):
    details: tuple[type[Detail], ...]
    """The structs that its detail can be read as."""
    has_scope: bool = False
    """The owner chooses between one project and all."""
    gets_receipt: bool = False
    is_mined: bool = False
    text_limit: int = ADVICE_LIMIT
    is_multiline: bool = False


KINDS: dict[Kind, Traits] = {
    "lesson": Traits((LessonDetail, SkillDetail, RuleDetail, OfferDetail), has_scope=True, gets_receipt=True),
    "skill-edit": Traits((SkillDetail,), gets_receipt=True),
    "finding": Traits((FindingDetail,), is_mined=True),
    "rule": Traits((RuleDetail,), has_scope=True, is_mined=True),
    "offer": Traits((OfferDetail,), text_limit=OFFER_LIMIT, is_multiline=True),
    "memory": Traits((Detail,), has_scope=True),
    "slot": Traits((SlotDetail,)),
}
