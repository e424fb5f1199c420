from game.inbox.notices import NoticeKind


class Cheered(NoticeKind, tag="cheered"):
    def words(self, name):
        return "Three cheers for finishing a match!"
