"""A cheer for each finished match. A real feature would have a models.py in place of the cache."""

from collections import Counter

from django.core.cache import cache
from django.urls import reverse

from game.inbox import actions as inbox
from tests.toy.cheers.notices import Cheered


def cheers():
    """By member."""
    return cache.get("cheers", Counter())


def cheer(member, match):
    cache.set("cheers", cheers() + Counter([member.pk]), None)
    inbox.notify(member, Cheered(), about=match.code, url=reverse("cheers"))


def forget(member):
    remaining = cheers()
    del remaining[member.pk]
    cache.set("cheers", remaining, None)


def add_up():
    cache.set("cheers_in_all", cheers().total(), None)
