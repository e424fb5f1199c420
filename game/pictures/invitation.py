from django.utils.translation import gettext as _

from game.pictures.canvas import BRASS, WIDTH, Canvas, drawn_once, site_icon

_MIDDLE, _ROOM = WIDTH // 2, 590  # A chat may crop the picture to the square in its middle.


@drawn_once
def invitation_picture(site: str, game: str) -> bytes:
    """It names no player and no free seat, since a chat keeps it while those change."""
    canvas = Canvas()
    canvas.flank_with_cards()
    canvas.place(site_icon(120), (_MIDDLE, 130))
    canvas.write(site, (_MIDDLE, 235), 52, _ROOM)
    canvas.write(game, (_MIDDLE, 360), 120, _ROOM, BRASS)
    canvas.write(_("You are invited to a table"), (_MIDDLE, 495), 60, _ROOM)
    return canvas.png()
