from django.urls import include, path, register_converter
from django.urls.converters import StringConverter

from game.challenges import views as challenges_views
from game.codes import CODE_PATTERN
from game.matches import views as matches_views
from game.moderation.views import conduct
from game.profiles.views import leaderboard, profile, settings, wallet
from game.reviews import views as reviews_views
from game.tables.views import joining, lobby, table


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
    path("matches/<code:code>/", matches_views.match, name="match"),
    path("matches/<code:code>/record/", table.record, name="record"),
    path("matches/<code:code>/replay/", matches_views.replay, name="replay"),
    path("matches/<code:code>/review/", reviews_views.review, name="review"),
    path("matches/<code:code>/challenge/", challenges_views.challenge, name="challenge"),
    path("matches/<code:code>/challenge.png", challenges_views.picture, name="challenge_picture"),
    path("matches/<code:code>/retry/", reviews_views.retry, name="retry"),
    path("", include("game.daily.urls")),
    path("tournaments/", include("game.tournaments.urls")),
    path("", include("game.clubs.urls")),
    path("wallet/", wallet.wallet, name="wallet"),
    path("wallet/daily/", wallet.claim_daily, name="claim_daily"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("players/<name>/", profile.profile, name="profile"),
    path("players/<name>/report/", conduct.report, name="report_member"),
    path("players/<name>/block/", conduct.block, name="block"),
    path("", include("game.friends.urls")),
    path("warnings/<int:pk>/read/", conduct.read_warning, name="read_warning"),
    path("sanctions/", conduct.sanctions, name="sanctions"),
    path("sanctions/<int:pk>/appeal/", conduct.appeal, name="appeal"),
    path("sanctions/name/", conduct.choose_name, name="choose_name"),
    path("", include("game.bot_accounts.urls")),
    path("staff/site/", include("game.operations.urls")),
    path("staff/", include("game.moderation.urls")),
    path("settings/", settings.settings, name="settings"),
    path("settings/data/", settings.download_data, name="download_data"),
    path("settings/delete/", settings.delete_account, name="delete_account"),
]
