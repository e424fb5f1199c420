"""What a page that watches a topic would be told, without a socket."""

import json

from django.http import HttpResponse

from game.sockets.replies import encode_frame
from game.sockets.watching import Changed, Watch, topics


def told(topic, member, language="tr"):
    name, _, about = topic.partition(":")
    watch = Watch(member and member.pk, language, about)
    value = topics()[name].look({watch}).get(watch, "")
    return json.loads(encode_frame(Changed(topic, value)))["value"]


def lobby_of(member, filters="", language="tr"):
    """As a response, for the helpers that read one."""
    return HttpResponse(told(f"lobby:{filters}", member, language))


def offered_at(table, member):
    return json.loads(told(f"offers:{table.code}", member, "en") or "null")
