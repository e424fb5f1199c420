"""What a notice in an inbox can tell. A feature adds a module here, with a class for each kind."""

from functools import cache
from importlib import import_module

from django.utils.translation import gettext_lazy as _
from msgspec import Struct


class NoticeKind(Struct, tag_field="kind"):
    """A subclass's tag and fields are stored, so a tag stays, and a new field needs a default."""

    button = _("Open")  # an alert's

    @classmethod
    def tag(cls) -> str:
        return str(cls.__struct_config__.tag)

    def words(self, name: str) -> str:
        """Plain text in the active language. `name` is the sender's, if there is one."""
        raise NotImplementedError


@cache
def kinds() -> dict[str, type[NoticeKind]]:
    for feature in ("challenges", "clubs", "farming", "friends", "moderation", "tournaments"):
        import_module(f"game.{feature}.notices")
    return {kind.tag(): kind for kind in NoticeKind.__subclasses__()}
