import type { components, paths } from "./schema";

export type Schemas = components["schemas"];

type Method = "get" | "post" | "put" | "patch" | "delete";
type Operations = {
  [Path in keyof paths]: {
    [M in Method]: paths[Path][M] extends { responses: unknown }
      ? { route: `${Uppercase<M>} ${Path}`; operation: paths[Path][M] }
      : never;
  }[Method];
}[keyof paths];
type ByRoute = { [O in Operations as O["route"]]: O["operation"] };
type Json<T> = T extends { content: { "application/json": infer Body } } ? Body : unknown;
type Part<T, Key extends string> = Key extends keyof T
  ? [NonNullable<T[Key]>] extends [never]
    ? unknown
    : NonNullable<T[Key]>
  : unknown;

/** A route as its operation declares it, such as "GET /api/notes/{id}". */
export type Route = keyof ByRoute;
/** Path, query and body fields in one object, as the operation takes them. */
export type Args<R extends Route> = Part<ByRoute[R]["parameters"], "path"> &
  Part<ByRoute[R]["parameters"], "query"> &
  Json<Part<ByRoute[R], "requestBody">>;
export type Reply<R extends Route> = Json<ByRoute[R]["responses"][keyof ByRoute[R]["responses"] & (200 | 201 | 202)]>;

/** A refusal. `message` is the server's sentence, and `details` the whole reply. */
export class ApiError extends Error {
  constructor(
    readonly status: number,
    readonly details: { error: string; code: string } & Record<string, unknown>,
  ) {
    super(details.error);
  }

  get code() {
    return this.details.code;
  }
}

/** Call an operation. With `upload`, that is the body and the arguments go in the URL. */
export function api<R extends Route>(route: R, args?: Args<R>, upload?: Blob): Promise<Reply<R>> {
  return request(route, args as object | undefined, upload);
}

/** For a route that is only known at run time. */
export async function request<T>(route: string, args: object = {}, upload?: Blob): Promise<T> {
  return (await send(route, args, upload)).json();
}

/** For a reply that is a file or a stream. */
export async function send(route: string, args: object = {}, upload?: Blob): Promise<Response> {
  const [method = "", template = ""] = route.split(" ");
  const given = Object.entries(args).filter(([name, value]) => value !== undefined && !template.includes(`{${name}}`));
  const path = template.replace(/\{(\w+)\}/g, (_, name) => encodeURIComponent(Reflect.get(args, name)));
  const takesJson = !upload && method !== "GET" && method !== "DELETE";
  const sent = takesJson
    ? fetch(path, { method, body: JSON.stringify(Object.fromEntries(given)), headers: JSON_TYPE })
    : fetch(path + queryString(given), { method, body: upload });
  const response = await sent.catch(() => {
    throw new ApiError(0, { error: "Scribe cannot be reached. Check the connection.", code: "unreachable" });
  });
  if (response.ok) return response;
  const failure = { error: `The server failed with status ${response.status}. Try again.`, code: "internal" };
  throw new ApiError(response.status, { ...failure, ...(await response.json().catch(() => null)) });
}

const JSON_TYPE = { "content-type": "application/json" };

function queryString(fields: [string, unknown][]) {
  const pairs = fields.flatMap(([name, value]) => [value ?? []].flat().map((item) => [name, String(item)]));
  return pairs.length ? `?${new URLSearchParams(pairs)}` : "";
}
