from django.db import models
from django.urls import reverse

from accounts.models import Member
from game.codes import CODE_LENGTH, new_code


class FriendLink(models.Model):
    """Whoever opens it becomes its owner's friend."""

    owner = models.OneToOneField(Member, models.CASCADE, related_name="friend_link")
    code = models.CharField(max_length=CODE_LENGTH, unique=True, default=new_code, editable=False)
    # Who opened it as a guest, or has signed up since and has yet to log in.
    awaited = models.ManyToManyField(Member, related_name="friend_links_opened")

    def __str__(self) -> str:
        return f"the link of {self.owner}"

    def get_absolute_url(self) -> str:
        return reverse("friend_link", args=[self.code])
