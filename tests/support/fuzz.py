"""What a broken or hostile client might send, from noise to messages that are nearly right."""

import json

import msgspec
from hypothesis import strategies as st

from game.chat import sayings
from game.moderation.models import Ground
from game.sockets import messages

_awkward = st.sampled_from(["\0", "\ud800", "a\0b", "\u202e", "İ" * 200, "%s", "%", "<b>", "\n"])
_texts = st.text(max_size=30) | _awkward
_numbers = st.integers(-1, 4) | st.sampled_from([2**31, 2**63 - 1, 2**63, -(2**63) - 1, 10**40])
_values = st.recursive(
    st.none() | st.booleans() | st.floats() | _numbers | _texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(_texts, inner, max_size=3),
    max_leaves=5,
)
_plausible = {
    "step": ["0.bid.0", "0", ""],
    "move": [
        "pass",
        "bid 5",
        "bid -1",
        "bid 999999999",
        "play AS",
        "bury 2C",
        "trump S",
        "surrender",
    ],
    "pace": ["slow", "fast"],
    "salt": ["0" * 32],
    "emoji": list(sayings.EMOJIS),
    "phrase": list(sayings.PHRASES),
    "ground": Ground.values,
    "kind": ["mute", "block", None],
    "name": [f"Oyuncu{n}" for n in range(4)],
}


def _value(field):
    if field.name in _plausible:
        return st.sampled_from(_plausible[field.name]) | _texts
    if field.type is bool:
        return st.booleans()
    return _texts if field.type is str else _numbers


def _message(kind):
    """For every type that the protocol has, so a new one is fuzzed without being named here."""
    fields = {field.name: _value(field) for field in msgspec.structs.fields(kind)}
    return st.fixed_dictionaries({"type": st.just(kind.__struct_config__.tag), **fields})


_messages = st.one_of(*map(_message, messages.request_types()))
_with_more_keys = st.builds(
    lambda a, b: a | b, _messages, st.dictionaries(_texts, _values, max_size=1)
)
_json = st.one_of(_messages, _with_more_keys, _values).map(json.dumps)
_cut_short = st.builds(lambda text, end: text[:end], _json, st.integers(0, 60))

requests = _messages.map(json.dumps)
frames = st.one_of(_json, _cut_short, st.text(max_size=50), st.binary(max_size=20)).filter(
    lambda frame: len(frame) <= messages.MAX_MESSAGE_CHARS
)
