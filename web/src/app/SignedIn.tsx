import { lazy, Suspense } from "react";

import { useApi } from "@/api/queries";
import { Loaded } from "@/ui/states";

import { MeContext } from "./session";
import { Shell } from "./Shell";

const SignIn = lazy(() => import("./SignIn"));

/** The sign-in form takes the place of the page, so the address still holds afterwards. */
export function SignedIn() {
  const options = useApi("GET /api/auth/options");
  const me = useApi("GET /api/auth/me", {}, { enabled: options.data?.signed_in === true });
  return (
    <Loaded query={options}>
      {({ signed_in, needs_setup }) =>
        signed_in ? (
          <Loaded query={me}>
            {(user) => (
              <MeContext value={user}>
                <Shell />
              </MeContext>
            )}
          </Loaded>
        ) : (
          <Suspense>
            <SignIn needsSetup={needs_setup} />
          </Suspense>
        )
      }
    </Loaded>
  );
}
