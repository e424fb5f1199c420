from typing import Any

from channels.security.websocket import WebsocketDenier
from django.urls import re_path

from game.bot_accounts.consumers import BotAccountConsumer
from game.codes import CODE_PATTERN
from game.sockets.member import InboxConsumer
from game.sockets.table import TableConsumer

_consumers: dict[str, Any] = {
    rf"^tables/(?P<code>{CODE_PATTERN})/socket/$": TableConsumer.as_asgi(),
    r"^inbox/socket/$": InboxConsumer.as_asgi(),
    r"^bot/socket/$": BotAccountConsumer.as_asgi(),
    "": WebsocketDenier.as_asgi(),
}
websocket_urlpatterns: list[Any] = [re_path(route, app) for route, app in _consumers.items()]
