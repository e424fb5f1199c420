"""Compresses `match` frames, for clients that offer permessage-deflate, as browsers do.

Each is nearly the same as the one before, so little more than the difference is sent.
"""

from typing import Any

from autobahn.websocket.compress import PerMessageDeflateOffer, PerMessageDeflateOfferAccept

from batak_site.running.loop import WebSocketProtocol

# A window of 8 KiB still holds the previous frame in a long match. With zlib's defaults, a socket
# would take six times the memory and twice the CPU.
WINDOW_BITS, MEMORY_LEVEL = 13, 3
CLIENT_WINDOW_BITS = 10


def offer_on(factory: Any, largest_message: int) -> None:
    def accept(offers: list[object]) -> PerMessageDeflateOfferAccept | None:
        for offer in offers:
            if isinstance(offer, PerMessageDeflateOffer):
                return PerMessageDeflateOfferAccept(  # type: ignore[no-untyped-call]
                    offer,
                    request_max_window_bits=CLIENT_WINDOW_BITS
                    if offer.accept_max_window_bits
                    else 0,
                    window_bits=min(WINDOW_BITS, offer.request_max_window_bits or WINDOW_BITS),
                    mem_level=MEMORY_LEVEL,
                    max_message_size=largest_message,
                )
        return None

    factory.protocol = _Protocol
    factory.setProtocolOptions(perMessageCompressionAccept=accept)


class _Protocol(WebSocketProtocol):  # type: ignore[misc]  # Daphne has no types.
    def sendMessage(self, payload: bytes, isBinary: bool = False) -> None:  # noqa: N802, N803
        """No other frame shares a window with a hand. Otherwise a player could guess at cards in
        the chat, and tell by the size of what an eavesdropper sees whether the guess was right.
        """
        is_match = payload.startswith(b'{"type":"match"')
        super().sendMessage(payload, isBinary, doNotCompress=not is_match)
