"""The site's own settings, as if it were public. To a browser, loopback is secure."""

from batak_site.settings import *  # noqa: F403

HTTPS = STAFF_NEED_SECOND_FACTOR = True
