from django.db.models import TextChoices
from django.utils.translation import gettext_lazy as _


class FriendReason(TextChoices):
    CANNOT_BEFRIEND = "cannot_befriend", _("You cannot add this player as a friend.")
    ASKED_TODAY = "asked_today", _("You can ask the same member only once in 24 hours.")
    TOO_MANY_REQUESTS = "too_many_requests", _("You can send %(most)s friend requests in 24 hours.")
    TOO_MANY_FRIENDS = "too_many_friends", _("One of you has %(most)s friends, which is the most.")
    NO_REQUEST = "no_request", _("That request is no longer open.")
    NOT_FRIENDS = "not_friends", _("You can invite only your friends.")
    FRIEND_CANNOT_COME = "friend_cannot_come", _("This friend cannot come to a table for now.")
    NO_SEAT_TO_OFFER = "no_seat_to_offer", _("Your table has no seat for this friend.")
    INVITED_JUST_NOW = "invited_just_now", _("They have just seen your invitation. Wait a minute.")
