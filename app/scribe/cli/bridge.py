"""`scribe mcp`."""

from scribe.cli.remote import Connection, server


def mcp() -> None:
    """Offer the server's tools on standard input and output, for MCP clients that cannot use HTTP."""
    connection = Connection.configured()
    with server(connection) as client:  # names a wrong address or key, which the proxy's errors do not
        client.get("/api/auth/me")

    from fastmcp.client.transports import StreamableHttpTransport
    from fastmcp.server import create_proxy

    endpoint = StreamableHttpTransport(f"{connection.url}/mcp", connection.headers())
    proxy = create_proxy(endpoint, name="Scribe", provider_error_strategy="raise")  # or an outage lists no tools
    proxy.run("stdio", show_banner=False, log_level="WARNING")  # the banner asks PyPI for updates
