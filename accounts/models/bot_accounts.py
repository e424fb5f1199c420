"""The accounts under which members' own programs play."""

import hashlib
import re
from typing import Self

from django.db import models

from accounts import names, text
from accounts.models.members import Member
from accounts.models.sanctions import Sanction

# No person's name may start so, and so the name is its own label wherever it shows.
LABEL = "Bot-"
LONGEST_NAME = names.MAX_LENGTH - len(LABEL)
MOST_FOR_AN_OWNER = 3

_TYPED_LABEL = re.compile(r"\Abot[\s_-]+", re.IGNORECASE)


def without_label(typed: str) -> str:
    return _TYPED_LABEL.sub("", text.tidy(typed))


def plain_name(typed: str) -> str:
    """The same for "Bot-Şahin" and "sahin"."""
    return text.search_key(without_label(typed)).replace(" ", "")


def digest_of(token: str) -> str:
    """A token is too long to guess, so its hash needs neither a salt nor to be slow."""
    return hashlib.sha256(token.encode()).hexdigest()


class BotAccountQuerySet(models.QuerySet["BotAccount"]):
    def named(self, typed: str) -> Self:
        return self.filter(plain_name=plain_name(typed))

    def allowed_to_play(self) -> Self:
        """With a token, and with no ban on the account or on its owner."""
        banned = Sanction.objects.in_force().filter(kind=Sanction.Kind.BAN).values("member")
        active = self.filter(token_digest__isnull=False, owner__is_active=True)
        return active.exclude(member__in=banned).exclude(owner__in=banned)


class BotAccount(models.Model):
    """It plays as `member`, a row without a wallet, an address or a password."""

    member = models.OneToOneField(
        Member, models.CASCADE, primary_key=True, related_name="bot_account"
    )
    owner = models.ForeignKey(Member, models.PROTECT, related_name="bot_accounts")
    plain_name = models.CharField(max_length=LONGEST_NAME, unique=True)
    # Both are null once the token is revoked.
    token_digest = models.CharField(max_length=64, unique=True, null=True, blank=True)
    token_made_at = models.DateTimeField(null=True)

    objects = BotAccountQuerySet.as_manager()

    class Meta:
        db_table = "accounts_program"
        ordering = ("pk",)

    def __str__(self) -> str:
        return self.member.username

    @property
    def token_mark(self) -> str:
        """By which a form says which token it would replace."""
        return (self.token_digest or "")[:8]
