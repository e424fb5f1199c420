"""Django's sessions in the database, read by a compiled query, since every page reads one."""

from collections.abc import Collection
from typing import Any

from django.contrib.sessions.backends import db
from django.contrib.sessions.models import Session
from django.db.models import QuerySet

from accounts import compiled


class SessionStore(db.SessionStore):
    def load(self) -> dict[str, Any]:
        if found := live([self.session_key or ""]):
            return self.decode(found[0].session_data)
        return super().load()  # which forgets the key


def live(keys: Collection[str]) -> list[Session]:
    # A cookie may hold anything, and one that the database refused would fail a whole batch.
    return _live([key for key in keys if key.isascii() and key.isalnum()])


@compiled.objects
def _live(keys: Collection[str]) -> QuerySet[Session]:
    return Session.objects.filter(pk__among=keys, expire_date__gt=compiled.now())
