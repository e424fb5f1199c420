from accounts.models import Friendship


def befriend(member, *others):
    for other in others:
        Friendship.objects.create(asker=member, asked=other, state=Friendship.State.ACCEPTED)
