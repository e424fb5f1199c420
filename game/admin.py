from django.contrib import admin

from accounts.admin import ReadOnlyAdmin
from game.matches.models import Match


@admin.register(Match)
class MatchAdmin(ReadOnlyAdmin):
    # Named one by one, since the state has the hands and the secrets.
    fields = list_display = ("code", "table", "started_at", "finished_at", "cancelled_at")
    search_fields = ("=code", "=table__code")
