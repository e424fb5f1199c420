import html
import re

from asgiref.sync import async_to_sync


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
