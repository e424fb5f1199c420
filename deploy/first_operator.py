"""Runs in the site's `shell`, and reads a name, an address and a password as JSON.

`createsuperuser --noinput` would accept any password.
"""

import json
import sys

from django.contrib.auth import get_user_model
from django.contrib.auth.password_validation import validate_password
from django.core.exceptions import ValidationError
from django.core.management import CommandError, call_command
from django.db import transaction
from django.utils import translation

answers = json.load(sys.stdin)
password = answers.pop("password")
try:
    with translation.override("en"), transaction.atomic():
        call_command("createsuperuser", interactive=False, **answers)
        operator = get_user_model().objects.get(is_superuser=True)
        validate_password(password, operator)
        operator.set_password(password)
        operator.save()
except CommandError as error:
    sys.exit(f"OPERATOR_USERNAME: {error}")
except ValidationError as error:
    sys.exit(f"OPERATOR_PASSWORD: {' '.join(error.messages)}")
