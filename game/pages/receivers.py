from typing import Any

from django.dispatch import receiver
from django.urls import reverse
from django.utils.translation import gettext as _

from accounts.models import Member
from game import signals
from game.engine import scoring
from game.engine.bidding import NIL
from game.tables.models import Table
from game.wording.scores import MINUSES
from ledger.templatetags.numbers import signed


@receiver(signals.showing_table)
def explain_table(
    table: Table, setup: dict[str, Any], member: Member | None, **kwargs: Any
) -> None:
    nil = _("Nil is a promise to take no trick: %(made)s if you keep it, %(missed)s if not.")
    setup["nil"] = nil % {"made": signed(scoring.NIL_MADE), "missed": signed(scoring.missed(NIL))}
    setup["minuses"] = {minus: words._asdict() for minus, words in MINUSES.items()}
    if member is not None:  # A replay must not give away the table's code, which is an invitation.
        setup["rulesUrl"] = reverse("table_rules", args=[table.code])
