"""The one client for outbound HTTP. Users choose its addresses, so it keeps away from private networks."""

import ipaddress
import socket
import ssl
import time
from collections.abc import Collection, Mapping
from contextlib import suppress
from functools import cache
from typing import Any

import httpcore2
import httpx2

_NAT64 = ipaddress.ip_network("64:ff9b::/96")
_tls_context = cache(httpx2.create_ssl_context)


class Blocked(httpx2.TransportError):
    """The address is private, or the reply passed a limit. Catch `httpx2.HTTPError` for every failure."""


def guarded_client(
    base_url: str,
    allowed_hosts: Collection[str],
    *,
    credentials: Mapping[str, str] | None = None,
    max_bytes: int = 10 * 2**20,
    seconds: float = 20,
) -> httpx2.Client:
    """The `credentials` headers go to the origin of `base_url` alone. The limits hold for each request."""
    transport = GuardedTransport(allowed_hosts, httpx2.URL(base_url), credentials or {}, max_bytes, seconds)
    return httpx2.Client(
        base_url=base_url, transport=transport, follow_redirects=True, max_redirects=5, timeout=seconds
    )


def is_public(address: str) -> bool:
    ip = ipaddress.ip_address(address)
    if isinstance(ip, ipaddress.IPv6Address):
        ip = ip.ipv4_mapped or ip.sixtofour or (ipaddress.IPv4Address(ip.packed[-4:]) if ip in _NAT64 else ip)
    return ip.is_global and not ip.is_multicast


class GuardedTransport(httpx2.HTTPTransport):
    """For one thread at a time."""

    def __init__(
        self,
        allowed_hosts: Collection[str],
        home: httpx2.URL,
        credentials: Mapping[str, str],
        max_bytes: int,
        seconds: float,
    ) -> None:
        self._home, self._credentials = home, credentials
        self._network = _GuardedNetwork(allowed_hosts, max_bytes, seconds)
        self._pool = httpcore2.ConnectionPool(_tls_context(), network_backend=self._network)

    def handle_request(self, request: httpx2.Request) -> httpx2.Response:
        # A copy, since a redirect inherits the headers of the original.
        sent = httpx2.Request(
            request.method, request.url, headers=request.headers, stream=request.stream, extensions=request.extensions
        )
        sent.headers["accept-encoding"] = "identity"  # a compressed reply could expand past any limit
        if request.url.origin == self._home.origin:
            sent.headers.update(self._credentials)
        self._network.start_request()
        response = super().handle_request(sent)
        if response.headers.get("content-encoding", "identity") != "identity":
            response.close()
            raise Blocked(f"{request.url.host} sent a compressed reply that was not asked for")
        return response


class _GuardedNetwork(httpcore2.SyncBackend):
    """Connects to the very address that it checked, so a name that changes its answer gains nothing."""

    def __init__(self, allowed_hosts: Collection[str], max_bytes: int, seconds: float) -> None:
        self._allowed_hosts, self._max_bytes, self._seconds = allowed_hosts, max_bytes, seconds

    def start_request(self) -> None:
        self._deadline, self._received = time.monotonic() + self._seconds, 0

    def connect_tcp(self, host: str, port: int, timeout: float | None = None, *_: Any, **__: Any) -> _Metered:
        try:
            addresses = [str(found[4][0]) for found in socket.getaddrinfo(host, port, type=socket.SOCK_STREAM)]
        except OSError, ValueError:
            raise httpcore2.ConnectError(f"{host} is not a known host name") from None
        if not ({host, f"{host}:{port}"} & set(self._allowed_hosts) or all(map(is_public, addresses))):
            raise Blocked(f"{host} is a private address; an admin can allow it under Settings → Config")
        for address in addresses[:-1]:
            with suppress(httpcore2.ConnectError, httpcore2.ConnectTimeout):
                return _Metered(super().connect_tcp(address, port, self.time_left() / len(addresses)), self)
        return _Metered(super().connect_tcp(addresses[-1], port, self.time_left()), self)

    def time_left(self) -> float:
        if (left := self._deadline - time.monotonic()) <= 0:
            raise httpcore2.ReadTimeout(f"no whole reply within {self._seconds:g} seconds")
        return left

    def count(self, received: bytes) -> bytes:
        self._received += len(received)
        if self._received > self._max_bytes:
            raise Blocked(f"the reply is over the limit of {self._max_bytes / 2**20:g} MB")
        return received


class _Metered(httpcore2.NetworkStream):
    def __init__(self, stream: httpcore2.NetworkStream, network: _GuardedNetwork) -> None:
        self._stream, self._network = stream, network

    def read(self, max_bytes: int, timeout: float | None = None) -> bytes:
        return self._network.count(self._stream.read(max_bytes, self._network.time_left()))

    def write(self, buffer: bytes, timeout: float | None = None) -> None:
        self._stream.write(buffer, self._network.time_left())

    def close(self) -> None:
        self._stream.close()

    def start_tls(
        self, ssl_context: ssl.SSLContext, server_hostname: str | None = None, timeout: float | None = None
    ) -> _Metered:
        return _Metered(self._stream.start_tls(ssl_context, server_hostname, self._network.time_left()), self._network)

    def get_extra_info(self, info: str) -> Any:
        return self._stream.get_extra_info(info)
