import { Notification } from "@mantine/core";
import { lazy, Suspense } from "react";

import { useLiveUpdates } from "@/api/live";
import { useApi } from "@/api/queries";
import { Loaded, Loading } from "@/ui/states";

import { MeContext } from "./session";
import { Shell } from "./Shell";
import classes from "./Shell.module.css";

const SignIn = lazy(() => import("./SignIn"));

/** The sign-in form takes the place of the page, so the address still holds afterwards. */
export function SignedIn() {
  return (
    <Loaded query={useApi("GET /api/auth/options")}>
      {({ signed_in, needs_setup }) => (
        <Suspense>{signed_in ? <Session /> : <SignIn needsSetup={needs_setup} />}</Suspense>
      )}
    </Loaded>
  );
}

function Session() {
  const me = useApi("GET /api/auth/me");
  const live = useLiveUpdates();
  // Pages read only after the first stamp, or a change in between would be missed.
  if (!live.isFetched) return <Loading />;
  return (
    <Loaded query={me}>
      {(user) => (
        <MeContext value={user}>
          <Shell />
          {live.isError && (
            <Notification className={classes.outage} color="yellow" withCloseButton={false} role="status">
              Scribe cannot be reached. Trying again…
            </Notification>
          )}
        </MeContext>
      )}
    </Loaded>
  );
}
