from functools import lru_cache

from django.db import models
from django.utils.translation import gettext_lazy as _

from accounts import compiled
from accounts.abuse import Reach, WordFilter

REACHES = {
    Reach.WORD.value: _("Only the word itself"),
    Reach.NOUN.value: _("With a noun's endings"),
    Reach.START.value: _("With any ending"),
    Reach.ANYWHERE.value: _("Even inside another word"),
    Reach.ORDINARY.value: _("An exception: the word itself is never masked"),
    Reach.ALLOWED.value: _("An exception: never masked, with any ending"),
}


class FilteredWord(models.Model):
    word = models.CharField(_("Word"), max_length=30, unique=True)
    reach = models.CharField(_("Masked"), max_length=10, choices=REACHES, default=Reach.WORD.value)

    def __str__(self) -> str:
        return self.word


def word_filter() -> WordFilter:
    """The list is read every time, so that a change to it holds at once in every process."""
    return _compiled(frozenset(_entries()))


_entries = compiled.rows(lambda: FilteredWord.objects.values_list("word", "reach"))


@lru_cache(maxsize=1)
def _compiled(entries: frozenset[tuple[str, str]]) -> WordFilter:
    return WordFilter(entries)
