"""Django's admin is for looking things up, and for giving rights. Staff work at /staff/."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.models import Permission
from django.http import HttpRequest

from accounts.actions import staff
from accounts.models import Deed, Member, StaffAction


class ReadOnlyAdmin(admin.ModelAdmin):  # type: ignore[type-arg]
    """Writes belong to actions."""

    show_full_result_count = False

    def lookup_allowed(self, lookup: str, value: str, request: HttpRequest | None = None) -> bool:
        """Django would filter by any field, and so let a hand or a password hash be guessed."""
        listed = lookup.partition("__")[0] in self.list_filter
        return listed and super().lookup_allowed(lookup, value, request)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


@admin.register(Member)
class MemberAdmin(ReadOnlyAdmin):
    readonly_fields = ("username", "email", "date_joined", "last_login")
    fields = (*readonly_fields, "is_staff", "is_superuser", "groups", "user_permissions")
    filter_horizontal = ("groups", "user_permissions")
    list_display = ("username", "date_joined", "is_staff", "is_superuser")
    list_filter = ("is_staff", "groups")
    search_fields = ("username", "=email")

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return request.user.is_superuser

    def formfield_for_manytomany(self, db_field: Any, request: HttpRequest, **kwargs: Any) -> Any:
        if db_field.name == "user_permissions":  # Each is named after its content type.
            kwargs["queryset"] = Permission.objects.select_related("content_type")
        return super().formfield_for_manytomany(db_field, request, **kwargs)

    def save_model(self, request: HttpRequest, obj: Member, form: Any, change: bool) -> None:
        obj.save(update_fields=("is_staff", "is_superuser"))

    def log_change(self, request: Any, obj: Member, message: Any) -> Any:
        """Django's own log can be edited, and would keep the name of a deleted member."""
        flags = [flag for flag in ("is_staff", "is_superuser") if getattr(obj, flag)]
        groups = obj.groups.values_list("name", flat=True)
        permissions = obj.user_permissions.values_list("codename", flat=True)
        staff.log(request.user, Deed.RIGHTS, obj, ", ".join([*flags, *groups, *permissions]))


@admin.register(StaffAction)
class StaffActionAdmin(ReadOnlyAdmin):
    fields = list_display = ("made_at", "staff_id", "deed", "member_id", "detail", "reason")
    list_filter = ("deed",)
