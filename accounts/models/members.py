from collections.abc import Iterator
from datetime import timedelta
from typing import Any, ClassVar

from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import avatars, names
from accounts.signals import signed_up

ONLINE_FOR = timedelta(seconds=60)
# A member's row is rewritten only as often as keeps them counted.
SEEN_AGAIN_AFTER = ONLINE_FOR / 2


class MemberManager(UserManager["Member"]):
    def named(self, name: str) -> models.QuerySet["Member"]:
        """The member who goes by this name, however it is cased or dotted."""
        return self.none() if "\0" in name else self.filter(name_key=names.name_key(name))

    def get_by_natural_key(self, username: str | None) -> "Member":
        return self.named(username or "").get()

    def at_address(self, address: str) -> models.QuerySet["Member"]:
        """Whose own address this is. One that a member has only asked to change to is not."""
        holders = self.filter(email=address).exclude(email="")
        confirmed = holders.filter(emailaddress__email=address, emailaddress__verified=True)
        return confirmed or holders.exclude(emailaddress__verified=True)

    def online(self) -> models.QuerySet["Member"]:
        return self.filter(seen_at__gt=timezone.now() - ONLINE_FOR)


class Member(AbstractUser):
    username = models.CharField(
        _("name"), max_length=names.MAX_LENGTH, unique=True, validators=[names.validate_spelling]
    )
    name_key = models.CharField(max_length=names.MAX_LENGTH, unique=True, editable=False)
    seen_at = models.DateTimeField(null=True, editable=False, db_index=True)
    avatar = models.CharField(
        _("Avatar"), max_length=20, choices=avatars.AVATARS, default=avatars.any_avatar
    )
    language = models.CharField(  # blank until they choose one
        _("Language"), max_length=10, choices=settings.LANGUAGES, blank=True
    )
    logins_ended = models.PositiveIntegerField(default=0, editable=False)  # by bans
    # The site has no use for real names, so it does not keep them.
    first_name = last_name = None  # type: ignore[assignment]

    objects: ClassVar[MemberManager] = MemberManager()

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")

    def save(self, **kwargs: Any) -> None:
        self.name_key = names.name_key(self.username)
        if "username" in (fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*fields, "name_key"}
        is_new = self._state.adding
        with transaction.atomic():
            super().save(**kwargs)
            if is_new:
                signed_up.send(Member, member=self)

    def get_absolute_url(self) -> str:
        return reverse("profile", args=[self.username])

    def get_session_auth_hash(self) -> str:
        """Django ends any login whose hash is no longer this."""
        return f"{super().get_session_auth_hash()}.{self.logins_ended}"

    def get_session_auth_fallback_hash(self) -> Iterator[str]:
        hashes = super().get_session_auth_fallback_hash()
        return (f"{each}.{self.logins_ended}" for each in hashes)

    def may_judge(self, other: "Member") -> bool:
        """For one of the staff. Only a superuser judges staff, and nobody judges themselves."""
        if other == self:
            return False
        has_rights = other.groups.exists() or other.user_permissions.exists()
        return self.is_superuser or not (other.is_staff or other.is_superuser or has_rights)

    @property
    def avatar_url(self) -> str:
        return avatars.avatar_url(self.avatar)

    @property
    def fading_from_online(self) -> bool:
        return self.seen_at is None or self.seen_at < timezone.now() - SEEN_AGAIN_AFTER

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username
