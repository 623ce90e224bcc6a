"""Talking to the OpenID Connect provider, through Authlib."""

from typing import Any

import httpx2
from authlib.integrations.base_client import BaseApp, FrameworkIntegration, OAuth2Mixin, OpenIDMixin
from authlib.integrations.httpx_client import OAuth2Client

from scribe.core.outbound import GuardedTransport
from scribe.core.settings import settings


class Provider(OAuth2Mixin[httpx2.Response], OpenIDMixin, BaseApp[httpx2.Response]):
    client_cls = OAuth2Client

    def __init__(self, allowed_hosts: list[str]) -> None:
        configured = settings()
        issuer = httpx2.URL(configured.oidc_issuer or "")
        # Whoever set the server's environment has vouched for the issuer's host.
        transport = GuardedTransport([*allowed_hosts, issuer.host], issuer, {}, max_bytes=2**20, seconds=10)
        super().__init__(
            FrameworkIntegration("oidc"),
            client_id=configured.oidc_client_id,
            client_secret=configured.oidc_client_secret.get_secret_value() or None,
            server_metadata_url=f"{str(issuer).rstrip('/')}/.well-known/openid-configuration",
            client_kwargs={"scope": "openid email profile", "code_challenge_method": "S256", "transport": transport},
        )

    def claims_for(self, code: str, attempt: dict[str, str]) -> dict[str, Any]:
        """Exchange the code, and check the ID token's signature, issuer, audience and nonce."""
        token = self.fetch_access_token(attempt["redirect_uri"], code=code, code_verifier=attempt["code_verifier"])
        claims = self.parse_id_token(token, attempt["nonce"])
        if claims is None:
            raise ValueError("the provider sent no ID token")
        if "email" not in claims and self.server_metadata.get("userinfo_endpoint"):
            # An address and the word that it is verified have to come from the same answer.
            return {**self.userinfo(token={**token, "userinfo": claims}), "iss": claims["iss"]}
        return dict(claims)
