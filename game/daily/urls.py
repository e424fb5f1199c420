from datetime import date

from django.urls import path, register_converter

from game.daily.views import boards, lines, overview


class DayConverter:
    regex = "2[0-9]{3}-[0-9]{2}-[0-9]{2}"

    def to_python(self, value: str) -> date:
        return date.fromisoformat(value)

    def to_url(self, value: date | str) -> str:
        return str(value)


register_converter(DayConverter, "day")

app_name = "daily"
urlpatterns = [
    path("play/daily/", overview.play, name="play"),
    path("daily/", overview.todays, name="today"),
    path("daily/past/", overview.past, name="past"),
    path("daily/week/", boards.week, name="week"),
    path("daily/<day:day>/<slug:mode>/", boards.day, name="day"),
    path("daily/<day:day>/<slug:mode>/last-deal/", boards.last_deal, name="last_deal"),
    path("daily/<day:day>/<slug:mode>/lines/", lines.lines, name="lines"),
]
