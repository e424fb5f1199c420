from accounts.models.appeals import Appeal
from accounts.models.blocks import Block
from accounts.models.former import FormerMember, HeldBlock, HeldName
from accounts.models.friendships import Friendship
from accounts.models.letters import Letter
from accounts.models.members import Member
from accounts.models.programs import Program
from accounts.models.sanctions import Sanction
from accounts.models.site import LegalText, SiteSettings
from accounts.models.staff_log import Deed, StaffAction
from accounts.models.words import FilteredWord

__all__ = [
    "Appeal",
    "Block",
    "Deed",
    "FilteredWord",
    "FormerMember",
    "Friendship",
    "HeldBlock",
    "HeldName",
    "LegalText",
    "Letter",
    "Member",
    "Program",
    "Sanction",
    "SiteSettings",
    "StaffAction",
]
