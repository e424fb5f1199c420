from django.utils.translation import gettext as _

from game.pictures.canvas import BRASS, WIDTH, Canvas, drawn_once

_MIDDLE, _ROOM = WIDTH // 2, 590  # A chat may crop the picture to the square in its middle.


@drawn_once
def challenge_picture(name: str, game: str, points: str) -> bytes:
    """Its cards lie face down, since it must give none away."""
    canvas = Canvas()
    canvas.flank_with_cards()
    canvas.write(game, (_MIDDLE, 95), 48, _ROOM)
    canvas.write(name, (_MIDDLE, 195), 80, _ROOM)
    canvas.write(_("%(points)s points") % {"points": points}, (_MIDDLE, 320), 130, _ROOM, BRASS)
    canvas.write(_("The same cards, the same bots."), (_MIDDLE, 455), 44, _ROOM)
    canvas.write(_("Can you do better?"), (_MIDDLE, 525), 60, _ROOM, BRASS)
    return canvas.png()
