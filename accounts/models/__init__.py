from accounts.models import lookups  # noqa: F401
from accounts.models.appeals import Appeal
from accounts.models.blocks import Block
from accounts.models.bot_accounts import BotAccount
from accounts.models.former import FormerMember, HeldBlock, HeldName
from accounts.models.friendships import Friendship
from accounts.models.mail import OutgoingEmail
from accounts.models.members import Member
from accounts.models.sanctions import Sanction
from accounts.models.site import LegalText, SiteSettings
from accounts.models.staff_log import Deed, StaffAction
from accounts.models.words import FilteredWord

__all__ = [
    "Appeal",
    "Block",
    "BotAccount",
    "Deed",
    "FilteredWord",
    "FormerMember",
    "Friendship",
    "HeldBlock",
    "HeldName",
    "LegalText",
    "Member",
    "OutgoingEmail",
    "Sanction",
    "SiteSettings",
    "StaffAction",
]
