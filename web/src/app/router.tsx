import { createRootRoute, createRoute, createRouter, Navigate, type AnyRoute } from "@tanstack/react-router";
import { lazy, type ComponentType } from "react";

import { Lazy } from "@/ui/Lazy";
import { Page } from "@/ui/Page";
import { Empty, Failure, Loading } from "@/ui/states";

import { kinds, routes } from "./registry";
import { SignedIn } from "./SignedIn";

const RecordPage = lazy(() => import("@/records/RecordPage"));
const FormPage = lazy(() => import("@/records/FormPage"));
const SettingsLayout = lazy(() => import("./SettingsLayout"));

const root = createRootRoute();
const signedIn = createRoute({ getParentRoute: () => root, id: "signed-in", component: SignedIn });

function page(parent: AnyRoute, path: string, Component: ComponentType) {
  return createRoute({
    getParentRoute: () => parent,
    path,
    component: () => (
      <Lazy of={Component} fallback={<Loading />}>
        <Component />
      </Lazy>
    ),
    remountDeps: ({ params }) => params,
  });
}

function NotFound() {
  return (
    <Page title="Not found">
      <Empty title="There is no page at this address" />
    </Page>
  );
}

const sharedPages: [string, ComponentType][] = [
  ["/records/$id", RecordPage],
  ["/settings", () => <Navigate to="/settings/general" replace />],
  ["/settings/$tab", SettingsLayout],
  ["$", NotFound],
  ...kinds.flatMap((kind): [string, ComponentType][] => [
    [`${kind.path}/new`, () => <FormPage kind={kind} />],
    [`${kind.path}/$id`, RecordPage],
    [`${kind.path}/$id/edit`, () => <FormPage kind={kind} />],
  ]),
];
// A feature's own route takes the place of a shared one.
const privatePages = new Map(sharedPages);
for (const route of routes.filter((route) => !route.public)) privatePages.set(route.path, route.page);

export const router = createRouter({
  routeTree: root.addChildren([
    ...routes.filter((route) => route.public).map((route) => page(root, route.path, route.page)),
    signedIn.addChildren([...privatePages].map(([path, component]) => page(signedIn, path, component))),
  ]),
  defaultErrorComponent: ({ error }) => <Failure error={error as Error} retry={() => location.reload()} />,
  scrollRestoration: true,
  // Plain text, where the default would read "404" as a number and "null" as nothing.
  parseSearch: (search) => Object.fromEntries(new URLSearchParams(search)),
  stringifySearch: (search) => {
    const query = new URLSearchParams(Object.entries(search).filter(([, value]) => value != null && value !== ""));
    return query.size ? `?${query}` : "";
  },
});
