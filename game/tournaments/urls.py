from django.urls import include, path

from game.tournaments.views import buttons, exports, pages, staff

app_name = "tournaments"

_of_one = [
    path("", pages.tournament, name="page"),
    path("tv/", pages.television, name="television"),
    path("print/", pages.printable, name="print"),
    path("rounds/<int:number>/", pages.round_page, name="round"),
    path("standings.json", exports.standings_json, name="json"),
    path("standings.csv", exports.standings_csv, name="csv"),
    path("podium.png", exports.picture, name="picture"),
    path("qr.svg", exports.qr_code, name="qr"),
    path("calendar.ics", exports.calendar, name="calendar"),
    path("join/", buttons.join, name="join"),
    path("table/", buttons.own_table, name="table"),
    path("withdraw/", buttons.withdraw, name="withdraw"),
    path("pair/", buttons.pair_up, name="pair"),
    path("part/", buttons.part, name="part"),
    path("report/", buttons.report, name="report"),
    path("remove-name/", staff.remove_name, name="remove_name"),
    path("unlist/", staff.keep_off_list, name="keep_off_list"),
    path("call-off/", staff.call_off, name="call_off"),
    path("take-out/", staff.set_removed, name="set_removed"),
    path("list/", buttons.set_listed, name="set_listed"),
    path("settings/", buttons.settings, name="settings"),
    path("start/", buttons.start, name="start"),
    path("hold/", buttons.hold, name="hold"),
    path("tell/", buttons.tell_all, name="tell"),
    path("players/", buttons.players, name="players"),
    path("remove/", buttons.remove, name="remove"),
    path("take-back/", buttons.take_back, name="take_back"),
    path("replace/", buttons.replace, name="replace"),
    path("hand-over/", buttons.hand_over, name="hand_over"),
    path("end/", buttons.end, name="end"),
    path("play-on/", buttons.play_on, name="play_on"),
]

urlpatterns = [
    path("tournaments/", pages.tournaments, name="list"),
    path("tournaments/new/", buttons.new, name="new"),
    path("tournaments/<code:code>/", include(_of_one)),
]
