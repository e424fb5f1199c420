from enum import IntEnum


class Close(IntEnum):
    """Why the server closed a socket. Autobahn lets an application use no code below 3000."""

    NOT_LOGGED_IN = 4401
    NO_SUCH_TABLE = 4404
    TOO_MANY_SOCKETS = 4409
    FLOODING = 4429
    UNAVAILABLE = 4503
