import { lazy } from "react";

import type { Feature } from "@/app/feature";

const entryPage = (name: keyof typeof import("./entryPages")) =>
  lazy(async () => ({ default: (await import("./entryPages"))[name] }));

export default {
  routes: [
    { path: "/setup", page: entryPage("SetupPage"), public: true },
    { path: "/invite", page: entryPage("InvitePage"), public: true },
    { path: "/register", page: entryPage("RegisterPage"), public: true },
    { path: "/forgot", page: entryPage("ForgotPage"), public: true },
    { path: "/reset", page: entryPage("ResetPage"), public: true },
    { path: "/verify", page: lazy(() => import("./VerifyPage")) },
  ],
  settings: [
    { path: "account", label: "Account", order: 20, page: lazy(() => import("./AccountSettings")) },
    { path: "profile", label: "Profile", order: 25, page: lazy(() => import("./ProfileSettings")) },
  ],
  slots: { "sign-in": [{ component: lazy(() => import("./OtherWaysIn")) }] },
} satisfies Feature;
