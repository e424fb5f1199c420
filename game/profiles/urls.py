from django.urls import path

from game.profiles.views import leaderboard, profile, settings, wallet

urlpatterns = [
    path("wallet/", wallet.wallet, name="wallet"),
    path("wallet/daily/", wallet.claim_daily, name="claim_daily"),
    path("leaderboard/", leaderboard.leaderboard, name="leaderboard"),
    path("players/<name>/", profile.profile, name="profile"),
    path("settings/", settings.settings, name="settings"),
    path("settings/data/", settings.download_data, name="download_data"),
    path("settings/delete/", settings.delete_account, name="delete_account"),
]
