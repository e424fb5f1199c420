from game.codes import CODE_PATTERN
from game.sockets.member import InboxConsumer
from game.sockets.table import TableConsumer

CONSUMERS = {
    rf"^tables/(?P<code>{CODE_PATTERN})/socket/$": TableConsumer,
    r"^inbox/socket/$": InboxConsumer,
}
