/** The origins whose pages may call the handler: any (`true` or `"*"`), one, or a list. */
export type CorsOrigins = boolean | string | readonly string[];

const PREFLIGHT_SECONDS = 86_400;

/** Lets the request's origin read a response, if it may. Only an origin that is named may send cookies. */
export function allowOrigin(response: Response, request: Request, cors: CorsOrigins): Response {
  if (cors === false) return response;
  const { headers } = response, origin = request.headers.get("origin");
  const allowed = cors === true ? ["*"] : [cors].flat();
  if (allowed.includes("*")) {
    headers.set("access-control-allow-origin", "*");
  } else {
    headers.append("vary", "Origin");
    if (origin === null || !allowed.includes(origin)) return response;
    headers.set("access-control-allow-origin", origin);
    headers.set("access-control-allow-credentials", "true");
  }
  headers.set("access-control-expose-headers", "ETag");
  return response;
}

/** Answers a browser's preflight. It grants nothing until `allowOrigin` admits the origin. */
export function preflight(request: Request, methods: readonly string[]): Response {
  const headers = {
    "access-control-allow-methods": methods.join(", "),
    "access-control-allow-headers": request.headers.get("access-control-request-headers") ?? "Content-Type",
    "access-control-max-age": `${PREFLIGHT_SECONDS}`,
    "vary": "Access-Control-Request-Headers",
  };
  return new Response(null, { status: 204, headers });
}
