from django.contrib import admin

from accounts.admin import ReadOnlyAdmin
from ledger.models import Account, Entry


@admin.register(Account)
class AccountAdmin(ReadOnlyAdmin):
    list_display = ("name", "member", "balance")
    list_select_related = ("member",)
    search_fields = ("=name", "=member__username")


@admin.register(Entry)
class EntryAdmin(ReadOnlyAdmin):
    list_display = ("transfer", "account", "amount", "balance", "transfer__made_at")
    list_select_related = ("transfer", "account")
    search_fields = ("=account__name", "=transfer__name")
