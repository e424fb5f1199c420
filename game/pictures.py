import threading
from collections.abc import Callable
from functools import wraps
from hashlib import sha256
from importlib.resources import files
from io import BytesIO
from typing import ParamSpec

from django.contrib.staticfiles import finders
from django.core.cache.backends.locmem import LocMemCache
from django.utils.translation import get_language
from PIL import Image, ImageDraw, ImageFont

WIDTH, HEIGHT = 1200, 630  # what chats expect
MIDDLE, ROOM = WIDTH // 2, 590  # A chat may crop a picture to the square in its middle.

# As in theme.css
WALNUT, BAIZE, BRASS = "#2b1a12", "#1c6143", "#f0bd5a"
TEA, PAPER, CHALK = "#a82a1c", "#fbf4e4", "#fff8ea"

# Pillow's own font has no Turkish letters.
_FONT = str(files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.otf")

# In the process, so that none outlives the code that drew it. Each takes about 50 kB.
_drawn = LocMemCache("pictures", {"TIMEOUT": None, "OPTIONS": {"MAX_ENTRIES": 100}})
_drawing = threading.Lock()  # One at a time, so that a crowd's first requests share one drawing.

P = ParamSpec("P")


def drawn_once(draw: Callable[P, bytes]) -> Callable[P, bytes]:
    """For a picture that depends only on the language and on its arguments, which are plain data.

    So one whose names or figures have changed is another picture, and none is ever out of date.
    """

    @wraps(draw)
    def picture(*args: P.args, **kwargs: P.kwargs) -> bytes:
        shown = (draw.__module__, draw.__name__, get_language(), args, kwargs)
        key = sha256(repr(shown).encode()).hexdigest()
        png: bytes | None = _drawn.get(key)
        if png is None:
            with _drawing:
                png = _drawn.get_or_set(key, lambda: draw(*args, **kwargs))
        assert png is not None
        return png

    return picture


class Canvas:
    """A table's baize in its wooden rim."""

    def __init__(self) -> None:
        self.image = Image.new("RGB", (WIDTH, HEIGHT), WALNUT)
        self.draw = ImageDraw.Draw(self.image)
        self.draw.rounded_rectangle((18, 18, WIDTH - 18, HEIGHT - 18), 48, BAIZE, "#6b4429", 6)

    def write(
        self, text: str, centre: tuple[int, int], size: int, room: int, colour: str = CHALK
    ) -> None:
        """One line, made smaller if it is wider than `room`."""
        font = ImageFont.truetype(_FONT, size)
        if (width := font.getlength(text)) > room:
            font = font.font_variant(size=size * room / width)
        self.draw.text(centre, text, colour, font, anchor="mm")

    def place(self, picture: Image.Image, centre: tuple[int, int]) -> None:
        corner = (centre[0] - picture.width // 2, centre[1] - picture.height // 2)
        self.image.paste(picture, corner, picture)

    def flank_with_cards(self) -> None:
        """A fan of them at each side, face down."""
        back = _card_back()
        for side, edge in ((-1, 165), (1, WIDTH - 165)):
            for step in (-1, 0, 1):
                card = back.rotate(-side * 12 * (step + 1), Image.Resampling.BICUBIC, expand=True)
                self.place(card, (edge + side * 18 * step, 315 + 34 * step))

    def png(self) -> bytes:
        self.image.save(file := BytesIO(), "PNG")
        return file.getvalue()


def site_icon(size: int) -> Image.Image:
    with Image.open(str(finders.find("site/icons/icon-192.png"))) as icon:
        return icon.convert("RGBA").resize((size, size))


def _card_back() -> Image.Image:
    card = Image.new("RGBA", (150, 214))
    ImageDraw.Draw(card).rounded_rectangle((2, 2, 147, 211), 16, TEA, PAPER, 8)
    card.alpha_composite(site_icon(70), (40, 72))
    return card
