"""Staff, and the word list that a new site has."""

import importlib

from django.apps import apps
from django.contrib.auth.models import Group

from accounts.models import FilteredWord
from game.moderation.models import MODERATORS

first_words = importlib.import_module("accounts.migrations.0004_first_filtered_words")
later_words = importlib.import_module("accounts.migrations.0008_words_in_plain_letters")


def make_moderator(member):
    member.groups.add(Group.objects.get(name=MODERATORS))
    return member


def restore_first_words():
    """A test that commits empties every table after it, this one too."""
    if not FilteredWord.objects.exists():
        first_words.list_words(apps, None)
        later_words.list_words(apps, None)
