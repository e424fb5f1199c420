"""The fairness page's form: a record goes in, and the referee's verdict comes out in words."""

import io
from dataclasses import dataclass
from itertools import islice
from typing import IO, Any

from django import forms
from django.utils.translation import gettext_lazy as _

from game.engine.records.record import Record, RecordError
from game.engine.records.referee import Mismatch, Rejection, Verdict, judge_file, mismatches
from game.matches.record_flaws import explain
from game.refusals import RULE_MESSAGES
from game.wording.cards import Text

MOST_MEGABYTES = 2  # The longest record fits, also in UTF-16.
MOST_RECORDS = 10
MOST_LINES = 50_000  # Each costs time, even an empty one. Ten indented records fit.

_MISMATCHES = {
    Mismatch.COMMITMENT: _("The secret does not fit its fingerprint."),
    Mismatch.BOT_SALT: _("A bot has a salt."),
    Mismatch.DEALER: _("The dealer is not the one that the shuffle gives."),
    Mismatch.HANDS: _("The hands are not those that the shuffle gives."),
}


@dataclass(frozen=True)
class Checked:
    record: Record
    verdict: Verdict | Rejection

    @property
    def deals(self) -> list[list[Text] | None]:
        """What is wrong with each deal's shuffle; None without a secret."""
        found = (mismatches(self.record, index) for index in range(len(self.record.deals)))
        return [None if each is None else [_MISMATCHES[one] for one in each] for each in found]

    @property
    def proven(self) -> bool:
        return self.verdict.clean and all(deal.secret for deal in self.record.deals)

    @property
    def foul(self) -> dict[str, Any] | None:
        """Deals and moves are counted from one here, as at the table."""
        if not isinstance(self.verdict, Rejection):
            return None
        foul = self.verdict.illegal
        return {
            "deal": foul.deal + 1,
            "number": foul.move + 1,
            "move": self.record.deals[foul.deal].moves[foul.move][1],
            "rule": RULE_MESSAGES[foul.reason],
        }


class RecordForm(forms.Form):
    text = forms.CharField(
        label=_("Paste a record"),
        required=False,
        strip=False,
        widget=forms.Textarea({"rows": 5, "spellcheck": "false", "autocapitalize": "off"}),
    )
    file = forms.FileField(label=_("Or choose its file"), required=False, allow_empty_file=True)

    checked: list[Checked]

    def clean(self) -> None:
        """A chosen file wins, since the text of the last check is still in its field."""
        if self.errors:
            return
        field = "file" if self.cleaned_data["file"] else "text"
        try:
            self.checked = _check(self.cleaned_data[field])
        except forms.ValidationError as error:
            self.add_error(field, error)


def _check(given: str | IO[bytes]) -> list[Checked]:
    most_bytes = MOST_MEGABYTES * 2**20
    data = given.encode() if isinstance(given, str) else given.read(most_bytes + 1)
    if len(data) > most_bytes:
        message = _("This page reads at most %(most)s MB.")
        raise forms.ValidationError(message, params={"most": MOST_MEGABYTES})
    if max(data.count(b"\n"), data.count(b"\r")) > MOST_LINES:
        message = _("This page reads at most %(most)s lines.")
        raise forms.ValidationError(message, params={"most": MOST_LINES})
    try:
        judged = list(islice(judge_file(io.BufferedReader(io.BytesIO(data))), MOST_RECORDS + 1))
    except RecordError as error:
        raise forms.ValidationError(explain(error)) from None
    if len(judged) > MOST_RECORDS:
        message = _("This page checks at most %(most)s records at a time.")
        raise forms.ValidationError(message, params={"most": MOST_RECORDS})
    return [Checked(*each) for each in judged]
