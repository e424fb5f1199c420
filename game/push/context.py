from collections.abc import Callable

from django.utils.crypto import salted_hmac

from game.http import MemberRequest


def login_mark(request: MemberRequest) -> dict[str, Callable[[], str]]:
    """A login or a new password changes it, which tells the page to subscribe again."""

    def mark() -> str:
        login = f"{request.user.last_login} {request.user.get_session_auth_hash()}"
        return salted_hmac("push.login", login).hexdigest()[:8]

    return {"login_mark": mark}
