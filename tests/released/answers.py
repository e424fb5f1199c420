"""What a site answers about its data. The release and today's code are asked in the same way."""

import json

from asgiref.sync import async_to_sync
from django.conf import settings
from django.test import Client
from django.utils import translation

from accounts.models import Member
from game.sockets import updates
from game.sockets.updates.chat import Listener, histories
from game.tables.models import Table

# It signs the stored logins, which must outlast an upgrade.
SECRET_KEY = "the key of the site in database.json, which never served anyone"


def browser(session_key):
    client = Client(headers={"Accept-Language": "en"})
    client.cookies[settings.SESSION_COOKIE_NAME] = session_key
    return client


def record(match_code):
    return Client().get(f"/matches/{match_code}/record/").json()


def standings(tournament_code):
    return browser("").get(f"/tournaments/{tournament_code}/standings.json").json()


@async_to_sync
async def _streamed(response):
    return b"".join([chunk async for chunk in response.streaming_content])


def download(session_key):
    return json.loads(_streamed(browser(session_key).post("/settings/data/")))


def frames(table_code, name):
    """The first of each type that this member's socket gets."""
    member, table = Member.objects.get(username=name), Table.objects.get(code=table_code)
    listener = Listener(table.pk, member.pk)
    with translation.override("en"):
        chat = histories([listener])[listener].chat.frame_for(member.pk)
        sent = [*updates.snapshot(table_code).frames_for(member.pk), chat]
    return {frame["type"]: frame for frame in map(json.loads, sent)}
