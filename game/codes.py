"""The names of tables and matches in links. Nobody can guess one, so a link is an invitation."""

import string

from django.urls import register_converter
from django.urls.converters import StringConverter
from django.utils.crypto import get_random_string

CODE_LENGTH = 16
CODE_PATTERN = f"[a-z0-9]{{{CODE_LENGTH}}}"


class CodeConverter(StringConverter):
    regex = CODE_PATTERN


register_converter(CodeConverter, "code")  # The models import this, so before any route is read.


def new_code() -> str:
    return get_random_string(CODE_LENGTH, string.ascii_lowercase + string.digits)
