import os

import django
from django.core.asgi import get_asgi_application

from batak_site import static_files

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "batak_site.settings")
django.setup()
static_files.collect()  # before the middleware lists the files
pages = get_asgi_application()

# These import models, which the calls above have only just made ready.
from channels.routing import ProtocolTypeRouter, URLRouter
from channels.sessions import CookieMiddleware

from batak_site.origins import BehindProxies, SameOriginOnly
from batak_site.page_turns import TakingTurns
from game.routing import websocket_urlpatterns
from game.sockets.limits import FewAtATime
from game.sockets.uptime import CloseInOutage

tables = CookieMiddleware(URLRouter(websocket_urlpatterns))
sockets = SameOriginOnly(FewAtATime(CloseInOutage(tables)))
application = BehindProxies(ProtocolTypeRouter({"http": TakingTurns(pages), "websocket": sockets}))
