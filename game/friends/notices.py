from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from game.inbox.notices import NoticeKind
from game.wording.games import modes
from ledger.templatetags.numbers import grouped


class FriendRequest(NoticeKind, tag="friend_request"):
    def words(self, name: str) -> str:
        return _("%(name)s wants to be your friend.") % {"name": name}


class FriendAccepted(NoticeKind, tag="friend_accepted"):
    def words(self, name: str) -> str:
        return _("%(name)s is now your friend.") % {"name": name}


class Invitation(NoticeKind, tag="invitation"):
    mode: str
    stake: int

    button = gettext_lazy("Sit down")

    def words(self, name: str) -> str:
        said = {"name": name, "game": dict(modes())[self.mode], "stake": grouped(self.stake)}
        if self.stake:
            return _("%(name)s invites you to a table: %(game)s, for %(stake)s gold.") % said
        return _("%(name)s invites you to a table: %(game)s.") % said
