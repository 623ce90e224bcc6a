import { lazy } from "react";

import type { Feature } from "@/app/feature";

export default { slots: { "record-form": [{ component: lazy(() => import("./Lookalikes")) }] } } satisfies Feature;
