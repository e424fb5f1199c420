from datetime import timedelta

from django.db.models import Exists, OuterRef, Q
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from accounts import compiled
from game.inbox.notices import NoticeKind
from game.tables.models import Seat
from game.wording.games import modes
from ledger.templatetags.numbers import grouped

INVITATION_LASTS = timedelta(minutes=10)


class FriendRequest(NoticeKind, tag="friend_request"):
    leads_to_sender = True
    text = gettext_lazy("%(name)s wants to be your friend.")


class FriendAccepted(NoticeKind, tag="friend_accepted"):
    leads_to_sender = True
    text = gettext_lazy("%(name)s is now your friend.")


class Invitation(NoticeKind, tag="invitation"):
    mode: str
    stake: int

    button = gettext_lazy("Sit down")
    call_topic = "invitation"

    @classmethod
    def stands_while(cls) -> Q:
        """It is about a table's code, and its sender must still sit there."""
        host = Seat.objects.filter(member=OuterRef("sender"), table__code=OuterRef("about"))
        return Q(Exists(host), alert_until__gt=compiled.now())

    def words(self, name: str) -> str:
        said = {"name": name, "game": dict(modes())[self.mode], "stake": grouped(self.stake)}
        if self.stake:
            return _("%(name)s invites you to a table: %(game)s, for %(stake)s gold.") % said
        return _("%(name)s invites you to a table: %(game)s.") % said
