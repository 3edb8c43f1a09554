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
    reaches_projects: bool = False
    """Accepting it is reported with the projects that it holds for."""
    can_be_shared: bool = False
    """`accept --target` can also send it to an offer target."""
    has_title: bool = True
    """Its trigger is a title. Otherwise the trigger completes "When ..."."""
    gets_receipt: bool = False
    is_mined: bool = False
    text_limit: int = ADVICE_LIMIT
    is_multiline: bool = False


KINDS: dict[Kind, Traits] = {
    "lesson": Traits(
        (LessonDetail, SkillDetail, RuleDetail, OfferDetail),
        has_scope=True,
        reaches_projects=True,
        can_be_shared=True,
        has_title=False,
        gets_receipt=True,
    ),
    "skill-edit": Traits((SkillDetail,), has_title=False, gets_receipt=True),
    "finding": Traits((FindingDetail,), is_mined=True),
    "rule": Traits((RuleDetail,), has_scope=True, reaches_projects=True, can_be_shared=True, is_mined=True),
    "offer": Traits((OfferDetail,), text_limit=OFFER_LIMIT, is_multiline=True),
    "memory": Traits((Detail,), has_scope=True, reaches_projects=True),
    "slot": Traits((SlotDetail,), reaches_projects=True),
}
