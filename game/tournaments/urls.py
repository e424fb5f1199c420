from django.urls import include, path

from game.tournaments.views import exports, organiser, pages, player, rounds

app_name = "tournaments"

_of_one = [
    path("", pages.tournament, name="page"),
    path("pulse/", pages.status, name="status"),
    path("tv/", pages.television, name="television"),
    path("print/", pages.printable, name="print"),
    path("rounds/<int:number>/", rounds.round_page, name="round"),
    path("standings.json", exports.standings_json, name="json"),
    path("standings.csv", exports.standings_csv, name="csv"),
    path("podium.png", exports.picture, name="picture"),
    path("qr.svg", exports.qr_code, name="qr"),
    path("join/", player.join, name="join"),
    path("table/", player.own_table, name="table"),
    path("withdraw/", player.withdraw, name="withdraw"),
    path("pair/", player.pair_up, name="pair"),
    path("part/", player.part, name="part"),
    path("report/", player.report, name="report"),
    path("remove-name/", player.remove_name, name="remove_name"),
    path("settings/", organiser.settings, name="settings"),
    path("start/", organiser.start, name="start"),
    path("hold/", organiser.hold, name="hold"),
    path("tell/", organiser.tell_all, name="tell"),
    path("players/", organiser.players, name="players"),
    path("remove/", organiser.remove, name="remove"),
    path("take-back/", organiser.take_back, name="take_back"),
    path("replace/", organiser.replace, name="replace"),
    path("hand-over/", organiser.hand_over, name="hand_over"),
    path("end/", organiser.end, name="end"),
    path("play-on/", organiser.play_on, name="play_on"),
]

urlpatterns = [
    path("tournaments/", pages.own_tournaments, name="list"),
    path("tournaments/new/", organiser.new, name="new"),
    path("tournaments/<code:code>/", include(_of_one)),
]
