import html
import re


def words(response):
    """What a page says, without its markup."""
    body = re.sub(r"<(head|script)\b.*?</\1>", "", response.text, flags=re.DOTALL)
    return " ".join(html.unescape(re.sub("<[^>]+>", " ", body)).split())
