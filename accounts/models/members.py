from collections.abc import Iterator
from datetime import timedelta
from typing import Any, ClassVar

from allauth.account.models import EmailAddress
from django.conf import settings
from django.contrib.auth.models import AbstractUser, UserManager
from django.db import models, transaction
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from accounts import addresses, avatars, compiled, names
from accounts.signals import signed_up

ONLINE_FOR = timedelta(seconds=60)
# A member's row is rewritten only as often as keeps them counted.
SEEN_AGAIN_AFTER = ONLINE_FOR / 2


class MemberManager(UserManager["Member"]):
    @classmethod
    def normalize_email(cls, email: str | None) -> str:
        """For `createsuperuser`, as for every form. Django would keep the capitals before the @."""
        return addresses.plain(email or "")

    def named(self, name: str) -> models.QuerySet["Member"]:
        """The member who goes by this name, however it is cased or dotted."""
        return self.none() if "\0" in name else self.filter(name_key=names.name_key(name))

    def looking_like(self, name: str) -> models.QuerySet["Member"]:
        return self.named(name) | self.filter(name_look=names.name_look(name))

    def get_by_natural_key(self, username: str | None) -> "Member":
        return self.named(username or "").get()

    def at_address(self, address: str) -> models.QuerySet["Member"]:
        """Whose own address this is. One that a member has only asked to change to is not."""
        holders = self.filter(email=address).exclude(email="")
        confirmed = holders.filter(emailaddress__email=address, emailaddress__verified=True)
        return confirmed or holders.exclude(emailaddress__verified=True)

    def with_perm(self, perm: Any, *args: Any, **kwargs: Any) -> models.QuerySet["Member"]:
        """Django's own looks up the rights of every member, and all but a few have none."""
        in_groups, granted = (
            each.through.objects.values("member")
            for each in (Member.groups, Member.user_permissions)
        )
        some = self.filter(is_superuser=True).values_list("pk", flat=True).union(in_groups, granted)
        return super().with_perm(perm, *args, **kwargs).filter(pk__among=list(some))

    def online(self) -> models.QuerySet["Member"]:
        return self.filter(seen_at__gt=compiled.now() - ONLINE_FOR, is_bot_account=False)


class Member(AbstractUser):
    username = models.CharField(
        _("name"), max_length=names.MAX_LENGTH, unique=True, validators=[names.validate_spelling]
    )
    name_key = models.CharField(max_length=names.MAX_LENGTH, unique=True, editable=False)
    # Of the name that they hold. Who shared a look before that was refused has a twin number.
    name_look = models.CharField(max_length=names.MAX_LENGTH, null=True, editable=False)  # noqa: DJ001
    twin = models.PositiveSmallIntegerField(default=0, editable=False)
    is_guest = models.BooleanField(default=False, editable=False)
    is_bot_account = models.BooleanField(default=False, editable=False, db_column="is_program")
    # Held for a guest who has signed up, until they confirm their address.
    wanted_name = models.CharField(max_length=names.MAX_LENGTH, blank=True, editable=False)
    address_asked_at = models.DateTimeField(null=True, editable=False)
    seen_at = models.DateTimeField(null=True, editable=False, db_index=True)
    avatar = models.CharField(
        _("Avatar"), max_length=20, choices=avatars.AVATARS, default=avatars.any_avatar
    )
    language = models.CharField(  # blank until they choose one
        _("Language"), max_length=10, choices=settings.LANGUAGES, blank=True
    )
    browser_language = models.CharField(  # as of their last form, while they have chosen none
        max_length=10, default=settings.LANGUAGE_CODE, editable=False
    )
    hides_online = models.BooleanField(default=False, editable=False)
    # What they last asked quick play for.
    usual_mode = models.CharField(max_length=20, blank=True, editable=False)
    usual_stake = models.PositiveIntegerField(default=0, editable=False)
    logins_ended = models.PositiveIntegerField(default=0, editable=False)  # by bans
    # The site has no use for real names, so it does not keep them.
    first_name = last_name = None  # type: ignore[assignment]

    objects: ClassVar[MemberManager] = MemberManager()

    class Meta:
        verbose_name = _("member")
        verbose_name_plural = _("members")
        constraints = (
            models.UniqueConstraint(fields=("name_look", "twin"), name="one_name_for_a_look"),
        )
        indexes = (models.Index(fields=("date_joined",), name="members_by_day"),)

    def save(self, **kwargs: Any) -> None:
        self.name_key = names.name_key(self.username)
        self.name_look = names.name_look(self.wanted_name or self.username)
        if {"username", "wanted_name"} & set(fields := kwargs.get("update_fields") or ()):
            kwargs["update_fields"] = {*fields, "name_key", "name_look"}
        is_new = self._state.adding
        with transaction.atomic():
            super().save(**kwargs)
            if is_new and not (self.is_guest or self.is_bot_account):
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
        if (other := other.person) == self:
            return False
        return self.is_superuser or not other.has_rights

    @property
    def has_rights(self) -> bool:
        """Whether they are staff of any kind."""
        is_flagged = self.is_staff or self.is_superuser
        return is_flagged or self.groups.exists() or self.user_permissions.exists()

    @property
    def person(self) -> "Member":
        """Who answers for the account: for a bot account, its owner."""
        return self.bot_account.owner if self.is_bot_account else self

    @property
    def reading_language(self) -> str:
        """In which to write to them."""
        return self.person.language or self.person.browser_language

    @property
    def avatar_url(self) -> str:
        return avatars.avatar_url("program" if self.is_bot_account else self.avatar)

    @property
    def can_have_friends(self) -> bool:
        return not (self.is_guest or self.is_bot_account)

    @property
    def has_confirmed_address(self) -> bool:
        return bool(EmailAddress.objects.filter(user=self, verified=True).exists())

    @property
    def is_online(self) -> bool:
        return self.seen_at is not None and self.seen_at > timezone.now() - ONLINE_FOR

    @property
    def fading_from_online(self) -> bool:
        return self.seen_at is None or self.seen_at < timezone.now() - SEEN_AGAIN_AFTER

    def get_full_name(self) -> str:
        return self.username

    def get_short_name(self) -> str:
        return self.username
