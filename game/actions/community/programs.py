"""A member's bot accounts and their tokens."""

import secrets

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import HeldName, Member, Program
from accounts.models.programs import LABEL, MOST_FOR_AN_OWNER, digest_of, plain_name
from game.actions import announce
from game.actions.community import names, reports
from game.actions.tables import departure, entry
from game.wording.refusals import RefusedError, TableReason

TOKEN_PREFIX = "batak_"  # so that a token is known for what it is, in a log or a commit


@transaction.atomic
def create(owner: Member, name: str) -> tuple[Program, str]:
    """`name` is without the label. Gives the token too, which is not kept."""
    entry.lock_member(owner)
    if owner.programs.named(name).exists():
        raise RefusedError(TableReason.OWN_PROGRAM)
    if owner.programs.count() >= MOST_FOR_AN_OWNER:
        raise RefusedError(TableReason.TOO_MANY_PROGRAMS, most=MOST_FOR_AN_OWNER)
    _require_not_held(name)
    try:
        member = Member.objects.create_user(LABEL + name, is_program=True)
        program = Program.objects.create(member=member, owner=owner, plain_name=plain_name(name))
    except IntegrityError:
        raise RefusedError(TableReason.PROGRAM_NAME_TAKEN) from None
    reports.screen_name(member)
    return program, renew_token(program)


def choose_name(program: Program, name: str) -> None:
    """Without the label, in place of the one that staff took away."""
    _require_not_held(name)
    names.choose(program.member, LABEL + name)


def _require_not_held(name: str) -> None:
    if HeldName.objects.looking_like(LABEL + name).exists():
        raise RefusedError(TableReason.PROGRAM_NAME_TAKEN)


def renew_token(program: Program, mark: str | None = None) -> str:
    """The old one stops working. The seat is kept, for the program to come back to.

    With the mark of the token that the owner saw, a form that is sent again replaces no other.
    """
    token = TOKEN_PREFIX + secrets.token_hex(24)
    row = Program.objects.filter(pk=program.pk)
    if mark is not None:
        if mark != program.token_mark:
            raise RefusedError(TableReason.TOKEN_CHANGED)
        row = row.filter(token_digest=program.token_digest)
    if not row.update(token_digest=digest_of(token), token_made_at=timezone.now()):
        raise RefusedError(TableReason.TOKEN_CHANGED)
    announce.member_changed(program.member)
    return token


def revoke_token(program: Program) -> None:
    Program.objects.filter(pk=program.pk).update(token_digest=None, token_made_at=None)
    _shut_out(program)


def follow_ban(owner: Member) -> None:
    """After the commit, since each may sit at another table, and no two are locked together."""

    def shut_out_all() -> None:
        for program in owner.programs.select_related("member"):
            _shut_out(program)

    transaction.on_commit(shut_out_all, robust=True)


def _shut_out(program: Program) -> None:
    announce.member_changed(program.member)
    departure.vacate_seat(program.member)
