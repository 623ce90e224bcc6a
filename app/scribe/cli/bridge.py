"""`scribe mcp`."""

from scribe.cli.remote import Connection


def mcp() -> None:
    """Offer the server's tools on standard input and output, for MCP clients that cannot use HTTP."""
    connection = Connection.configured()
    headers = connection.headers()

    from fastmcp.client.transports import StreamableHttpTransport
    from fastmcp.server import create_proxy

    endpoint = StreamableHttpTransport(f"{connection.url}/mcp", headers)
    proxy = create_proxy(endpoint, name="Scribe", provider_error_strategy="raise")  # or an outage lists no tools
    proxy.run("stdio", show_banner=False, log_level="WARNING")  # the banner asks PyPI for updates
