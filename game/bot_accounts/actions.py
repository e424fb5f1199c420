"""A member's bot accounts, their tokens, and their one way to a seat: the host's invitation."""

import secrets

from django.db import IntegrityError, transaction
from django.db.models import TextChoices
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts.actions import members
from accounts.models import BotAccount, HeldName, Member
from accounts.models.bot_accounts import LABEL, MOST_FOR_AN_OWNER, digest_of, plain_name
from game.moderation.actions import names, reports
from game.refusals import RefusedError, TableReason
from game.sockets import announce
from game.tables.actions import departure, entry, lifecycle, seating
from game.tables.models import Seat, Status, Table, kept_apart_from, silence_limit

TOKEN_PREFIX = "batak_"  # so that a token is known for what it is, in a log or a commit


class BotReason(TextChoices):
    BAD_TOKEN = "bad_token", _("That token is unknown, or was revoked. Make one in your settings.")
    TOKEN_CHANGED = (
        "token_changed",
        _("That form was sent before, so nothing changed. A token is shown only once."),
    )
    OWN_BOT = "own_program", _("You have this bot already, and its token has not changed.")
    BANNED = "banned", _("Staff have banned this bot or its owner.")
    NOT_FOR_BOTS = "not_for_programs", _("A bot account can only play its own seat.")
    NO_SUCH_BOT = "no_such_program", _("No bot has that name.")
    BOT_BUSY = "program_busy", _("That bot sits at another table. Try again later.")
    BOT_NAME_TAKEN = (
        "program_name_taken",
        _("That name is taken, or looks just like one that is. Choose another."),
    )
    BOT_NO_GOLD = "program_no_gold", _("Members' bots play only at tables without gold.")
    BOT_UNAVAILABLE = "program_unavailable", _("That bot cannot come to this table.")
    TOO_MANY_BOTS = (
        "too_many_programs",
        _("You can have %(most)s bots. Delete one to make another."),
    )


@transaction.atomic
def create(owner: Member, name: str) -> tuple[BotAccount, str]:
    """`name` is without the label. Gives the token too, which is not kept."""
    entry.lock_member(owner)
    if owner.bot_accounts.named(name).exists():
        raise RefusedError(BotReason.OWN_BOT)
    if owner.bot_accounts.count() >= MOST_FOR_AN_OWNER:
        raise RefusedError(BotReason.TOO_MANY_BOTS, most=MOST_FOR_AN_OWNER)
    _require_not_held(name)
    try:
        member = Member.objects.create_user(LABEL + name, is_bot_account=True)
        bot_account = BotAccount.objects.create(
            member=member, owner=owner, plain_name=plain_name(name)
        )
    except IntegrityError:
        raise RefusedError(BotReason.BOT_NAME_TAKEN) from None
    reports.screen_name(member)
    return bot_account, renew_token(bot_account)


def choose_name(bot_account: BotAccount, name: str) -> None:
    """Without the label, in place of the one that staff took away."""
    _require_not_held(name)
    names.choose(bot_account.member, LABEL + name)


def _require_not_held(name: str) -> None:
    if HeldName.objects.looking_like(LABEL + name).exists():
        raise RefusedError(BotReason.BOT_NAME_TAKEN)


def renew_token(bot_account: BotAccount, mark: str | None = None) -> str:
    """The old one stops working. The seat is kept, for the program to come back to.

    With the mark of the token that the owner saw, a form that is sent again replaces no other.
    """
    token = TOKEN_PREFIX + secrets.token_hex(24)
    row = BotAccount.objects.filter(pk=bot_account.pk)
    if mark is not None:
        if mark != bot_account.token_mark:
            raise RefusedError(BotReason.TOKEN_CHANGED)
        row = row.filter(token_digest=bot_account.token_digest)
    if not row.update(token_digest=digest_of(token), token_made_at=timezone.now()):
        raise RefusedError(BotReason.TOKEN_CHANGED)
    announce.member_changed(bot_account.member)
    return token


def revoke_token(bot_account: BotAccount) -> None:
    BotAccount.objects.filter(pk=bot_account.pk).update(token_digest=None, token_made_at=None)
    _shut_out(bot_account)


def follow_ban(owner: Member) -> None:
    """After the commit, since each may sit at another table, and no two are locked together."""

    def shut_out_all() -> None:
        for bot_account in owner.bot_accounts.select_related("member"):
            _shut_out(bot_account)

    transaction.on_commit(shut_out_all, robust=True)


def _shut_out(bot_account: BotAccount) -> None:
    announce.member_changed(bot_account.member)
    departure.vacate_seat(bot_account.member)


# Invitations to a table


def invite(table_id: int, host: Member, name: str) -> None:
    """To the first free seat. One that is not running is shown as away until it comes."""
    bot_account = BotAccount.objects.named(name).select_related("member", "owner").first()
    if bot_account is None:
        raise RefusedError(BotReason.NO_SUCH_BOT)
    if seat := Seat.objects.filter(member=bot_account.pk).select_related("table").first():
        if seat.table_id == table_id:
            return  # a double tap
        _require_welcome(bot_account, Table.objects.get(pk=table_id), host)
        if seat.table.status == Status.FINISHED and not seat.table.rematch_until:
            seating.stand_up_between_matches(bot_account.member)  # Nobody counts on it there.
    _seat(bot_account, table_id, host)


def require_host_without_gold(table: Table, member: Member) -> None:
    lifecycle.require_waiting(table)
    if table.host_id != member.pk:
        raise RefusedError(TableReason.NOT_HOST)
    if table.stake:
        raise RefusedError(BotReason.BOT_NO_GOLD)


@transaction.atomic
def _seat(bot_account: BotAccount, table_id: int, host: Member) -> None:
    if not members.lock(bot_account.member):
        raise RefusedError(BotReason.NO_SUCH_BOT)
    with lifecycle.changing(table_id) as table:
        _require_welcome(bot_account, table, host)
        if Seat.objects.filter(member=bot_account.pk).exists():
            raise RefusedError(BotReason.BOT_BUSY)
        seat = Seat(table=table, position=table.free_positions()[0], member=bot_account.member)
        if not bot_account.member.is_online:  # A public table must not start by itself without it.
            seat.absent, seat.seen_at = True, timezone.now() - silence_limit()
        seat.save()
        announce.member_changed(bot_account.member)


def _require_welcome(bot_account: BotAccount, table: Table, host: Member) -> None:
    require_host_without_gold(table, host)
    if not table.free_positions():
        raise RefusedError(TableReason.TABLE_FULL)
    may_play = BotAccount.objects.allowed_to_play().contains(bot_account)
    blocked = kept_apart_from(bot_account.member) | kept_apart_from(bot_account.owner)
    if not may_play or blocked.filter(seat__table=table).exists():
        raise RefusedError(BotReason.BOT_UNAVAILABLE)
