import { Alert, Anchor, Button, Group } from "@mantine/core";
import { Link } from "@tanstack/react-router";

import { useApi } from "@/api/queries";
import { useUrlState } from "@/app/url";

const SSO_REFUSALS = new Map([
  ["sso_expired", "The sign-in was cancelled, took too long, or began in another browser. Try again."],
  ["sso_disabled", "This account is disabled."],
  [
    "sso_unverified",
    "An account here has your address, but it or your provider has not confirmed it. Use its password, or ask an admin.",
  ],
  ["registration_closed", "You have no account here, and registration is closed. Ask an admin for an invite."],
  ["invalid", "Your identity provider gave no email address."],
]);
const SSO_FAILURE = "Single sign-on failed. An admin can see why under Settings → Logs.";

export default function OtherWaysIn() {
  const options = useApi("GET /api/auth/options").data;
  const [{ sso }] = useUrlState();
  if (!options) return null;
  return (
    <>
      {sso && (
        <Alert color="red" p="sm">
          {SSO_REFUSALS.get(sso) ?? SSO_FAILURE}
        </Alert>
      )}
      {options.sso_name && (
        <Button component="a" href="/api/auth/oidc/start" variant="default" size="sm">
          Continue with {options.sso_name}
        </Button>
      )}
      {(options.can_reset_password || options.registration_open) && (
        <Group justify="center" gap="lg">
          {options.can_reset_password && (
            <Anchor component={Link} to="/forgot" size="sm">
              Forgot your password?
            </Anchor>
          )}
          {options.registration_open && (
            <Anchor component={Link} to="/register" size="sm">
              Create an account
            </Anchor>
          )}
        </Group>
      )}
    </>
  );
}
