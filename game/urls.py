from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from game.models.codes import CODE_PATTERN
from game.views.matches import challenge, match, replay, retry, review
from game.views.members import conduct, leaderboard, profile, sanctions, settings, wallet
from game.views.tables import joining, lobby, table


class CodeConverter(StringConverter):
    regex = CODE_PATTERN


register_converter(CodeConverter, "code")

urlpatterns = [
    path("", lobby.home, name="home"),
    path("play/quick/", joining.quick_play, name="quick_play"),
    path("play/practice/", joining.practise, name="practise"),
    path("tables/", lobby.table_list, name="table_list"),
    path("tables/new/", joining.new_table, name="new_table"),
    path("tables/<code:code>/", table.table, name="table"),
    path("tables/<code:code>/invitation.png", joining.picture, name="invitation_picture"),
    path("tables/<code:code>/join/", joining.join, name="join"),
    path("tables/<code:code>/solo/", joining.go_solo, name="go_solo"),
    path("matches/<code:code>/", match.match, name="match"),
    path("matches/<code:code>/record/", table.record, name="record"),
    path("matches/<code:code>/replay/", replay.replay, name="replay"),
    path("matches/<code:code>/review/", review.review, name="review"),
    path("matches/<code:code>/challenge/", challenge.challenge, name="challenge"),
    path("matches/<code:code>/challenge.png", challenge.picture, name="challenge_picture"),
    path("matches/<code:code>/retry/", retry.retry, name="retry"),
    path("", include("game.views.daily.urls")),
    path("tournaments/", include("game.views.tournaments.urls")),
    path("", include("game.views.clubs.urls")),
    path("wallet/", wallet.wallet, name="wallet"),
    path("wallet/daily/", wallet.claim_daily, name="claim_daily"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("players/<name>/", profile.profile, name="profile"),
    path("players/<name>/report/", conduct.report, name="report_member"),
    path("players/<name>/block/", conduct.block, name="block"),
    path("", include("game.views.friends.urls")),
    path("warnings/<int:pk>/read/", conduct.read_warning, name="read_warning"),
    path("sanctions/", sanctions.sanctions, name="sanctions"),
    path("sanctions/<int:pk>/appeal/", sanctions.appeal, name="appeal"),
    path("sanctions/name/", sanctions.choose_name, name="choose_name"),
    path("", include("game.views.program_urls")),
    path("staff/site/", include("game.views.operating.urls")),
    path("staff/", include("game.views.staff.urls")),
    path("settings/", settings.settings, name="settings"),
    path("settings/data/", settings.download_data, name="download_data"),
    path("settings/delete/", settings.delete_account, name="delete_account"),
]
