"""Typed facts that one part announces and others react to, inside the same transaction."""

from collections import defaultdict
from collections.abc import Callable
from typing import Any

from scribe.core.call import Call

Listener = Callable[[Call, Any], None]

_listeners: defaultdict[type, list[Listener]] = defaultdict(list)


def subscribe(event_type: type, listener: Listener) -> None:
    if listener not in _listeners[event_type]:
        _listeners[event_type].append(listener)


def announce(call: Call, event: object) -> None:
    for listener in _listeners[type(event)]:
        listener(call, event)
