import msgspec
from msgspec import Struct


def encode_frame(frame: Struct) -> str:
    return msgspec.json.encode(frame).decode()
