from django.dispatch import receiver

from game import signals
from tests.toy.cheers import actions


@receiver(signals.match_ended)
def cheer_players(match, **kwargs):
    for player in match.players.exclude(member=None):
        actions.cheer(player.member, match)


@receiver(signals.member_leaving)
def forget(member, **kwargs):
    actions.forget(member)


@receiver(signals.download_sections)
def sections(member, **kwargs):
    return {"cheers": [{"count": actions.cheers()[member.pk]}]}
