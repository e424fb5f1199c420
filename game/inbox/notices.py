"""What a notice in an inbox can tell. A feature has a subclass for each kind."""

from functools import cache
from typing import ClassVar

from django.db.models import Q
from django.utils.translation import gettext_lazy as _
from msgspec import Struct
from msgspec.structs import asdict

from game import features
from game.wording.cards import Text


class NoticeKind(Struct, tag_field="kind"):
    """A subclass's tag and fields are stored, so a tag stays, and a new field needs a default."""

    text: ClassVar[Text]  # which may quote its fields and `name`
    button = _("Open")  # an alert's
    leads_to_sender = False  # to their profile, and not to the notice's `url`
    call_topic = ""  # A kind that names one of the topics of push is sent to phones, too.
    shows_sender_online = False  # and so is no call, if they hide that

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    @classmethod
    def stands_while(cls) -> Q | None:
        """For an offer that can lapse: a condition on its `Notice`, without which it is hidden."""
        return None

    def words(self, name: str) -> str:
        """Plain text in the active language. `name` is the sender's, if there is one."""
        return str(self.text) % {"name": name, **asdict(self)}


@cache
def kinds() -> dict[str, type[NoticeKind]]:
    features.modules("notices")  # A single kind may stand beside its action.
    return {kind.tag(): kind for kind in NoticeKind.__subclasses__()}
