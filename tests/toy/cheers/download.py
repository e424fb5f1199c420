from tests.toy.cheers import actions


def sections(member):
    return {"cheers": [{"count": actions.cheers()[member.pk]}]}
