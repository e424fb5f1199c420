import html
import re
from html.parser import HTMLParser

from asgiref.sync import async_to_sync


class Document(HTMLParser):
    def __init__(self, response):
        super().__init__()
        assert response.status_code == 200
        self.elements, self.texts = [], set()
        self.feed(response.text)

    def handle_starttag(self, tag, attributes):
        self.elements.append({"tag": tag, **dict(attributes)})

    def handle_data(self, data):
        self.texts.add(" ".join(data.split()))

    def all(self, attribute, **having):
        matching = (e for e in self.elements if having.items() <= e.items())
        return [element[attribute] for element in matching if attribute in element]


def words(response):
    """What a page says, without its markup."""
    body = re.sub(r"<(head|script)\b.*?</\1>", "", response.text, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", body)).split())


def download(client):
    async def read(response):
        return b"".join([chunk async for chunk in response])

    response = client.post("/settings/data/")
    assert response["Content-Disposition"].startswith("attachment")
    return async_to_sync(read)(response).decode()
