"""A member's bot accounts and their tokens."""

import secrets

from django.db import IntegrityError, transaction
from django.utils import timezone

from accounts.models import HeldName, Member, Program
from accounts.models.programs import LABEL, MOST_FOR_AN_OWNER, digest_of, plain_name
from game.actions import announce
from game.actions.community import reports
from game.actions.tables import departure, entry
from game.wording.refusals import RefusedError, TableReason

TOKEN_PREFIX = "batak_"  # so that a token is known for what it is, in a log or a commit


@transaction.atomic
def create(owner: Member, name: str) -> tuple[Program, str]:
    """`name` is without the label. Gives the token too, which is not kept."""
    entry.lock_member(owner)
    if owner.programs.count() >= MOST_FOR_AN_OWNER:
        raise RefusedError(TableReason.TOO_MANY_PROGRAMS, most=MOST_FOR_AN_OWNER)
    if HeldName.objects.looking_like(LABEL + name).exists():
        raise RefusedError(TableReason.PROGRAM_NAME_TAKEN)
    try:
        member = Member.objects.create_user(LABEL + name, is_program=True)
        program = Program.objects.create(member=member, owner=owner, plain_name=plain_name(name))
    except IntegrityError:
        raise RefusedError(TableReason.PROGRAM_NAME_TAKEN) from None
    reports.screen_name(member)
    return program, renew_token(program)


def renew_token(program: Program) -> str:
    """The old one stops working. The seat is kept, for the program to come back to."""
    token = TOKEN_PREFIX + secrets.token_hex(24)
    row = Program.objects.filter(pk=program.pk)
    row.update(token_digest=digest_of(token), token_made_at=timezone.now())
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
