"""What a notice in an inbox can tell. A feature has a subclass for each kind."""

from functools import cache

from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from msgspec import Struct

from game import features


class NoticeKind(Struct, tag_field="kind"):
    """A subclass's tag and fields are stored, so a tag stays, and a new field needs a default."""

    button = _("Open")  # an alert's
    leads_to_sender = False  # to their profile, and not to the notice's `url`

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def stands_while(cls) -> Q | None:
        """For an offer that can lapse: a condition on its `Notice`, without which it is hidden."""
        return None

    def words(self, name: str) -> str:
        """Plain text in the active language. `name` is the sender's, if there is one."""
        raise NotImplementedError


@cache
def kinds() -> dict[str, type[NoticeKind]]:
    features.modules("notices")  # A single kind may stand beside its action.
    return {kind.tag(): kind for kind in NoticeKind.__subclasses__()}
