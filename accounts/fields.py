"""Form fields for what people write for others to read.

They tidy before they measure, so a text that fits its box is never too long: a browser counts a
line's end as one character, and sends two.
"""

from typing import Any

from django import forms

from accounts import text


class LineField(forms.CharField):
    """One line, so that it is safe in a mail's subject too."""

    def to_python(self, value: Any) -> str:
        return text.tidy(super().to_python(value) or "")


class LinesField(forms.CharField):
    widget = forms.Textarea

    def to_python(self, value: Any) -> str:
        return "\n".join(map(text.tidy, (super().to_python(value) or "").splitlines())).strip()
