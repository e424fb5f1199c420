"""What outlasts a deleted account. Names and addresses are kept only as keyed digests."""

from datetime import timedelta
from typing import Self

from django.db import models
from django.utils import timezone
from django.utils.crypto import salted_hmac
from django.utils.translation import gettext as _

from accounts import addresses, names
from accounts.models.blocks import Block
from accounts.models.members import Member

RECORD_KEPT_FOR = timedelta(days=365)
NAME_HELD_FOR = timedelta(days=90)


def mailbox_digest(address: str) -> str:
    return _digest("mailbox", addresses.mailbox(address)) if address else ""


def name_digest(name: str) -> str:
    return _digest("name", names.name_look(name))


def _digest(purpose: str, text: str) -> str:
    """With the site's key, so that a copy of the database alone cannot confirm a guess."""
    return salted_hmac(f"accounts.former.{purpose}", text, algorithm="sha256").hexdigest()


class FormerMemberQuerySet(models.QuerySet["FormerMember"]):
    def at_address(self, address: str) -> Self:
        if not address:
            return self.none()
        return self.filter(mailbox=mailbox_digest(address), kept_until__gt=timezone.now())


class FormerMember(models.Model):
    """Holds a deleted member's sanctions, reports and others' blocks, in case they come back."""

    id = models.BigIntegerField(primary_key=True)  # the member's, which the staff log has
    mailbox = models.CharField(max_length=64, blank=True, db_index=True)
    kept_until = models.DateTimeField(db_index=True)

    objects = FormerMemberQuerySet.as_manager()

    def __str__(self) -> str:
        return _("Former member #%(number)s") % {"number": self.pk}


class HeldBlock(models.Model):
    """A `Block` of someone who has deleted their account."""

    member = models.ForeignKey(Member, models.CASCADE, related_name="held_blocks")
    former = models.ForeignKey(FormerMember, models.CASCADE, related_name="blocks_by_others")
    kind = models.CharField(max_length=10, choices=Block.Kind)

    def __str__(self) -> str:
        return f"{self.member}: {self.kind} {self.former}"


class HeldNameQuerySet(models.QuerySet["HeldName"]):
    def looking_like(self, name: str) -> Self:
        return self.filter(digest=name_digest(name), until__gt=timezone.now())


class HeldName(models.Model):
    """Nobody can take it for now, and so pass for the member who had it."""

    digest = models.CharField(max_length=64, unique=True)
    until = models.DateTimeField(db_index=True)

    objects = HeldNameQuerySet.as_manager()

    def __str__(self) -> str:
        return f"until {self.until}"
