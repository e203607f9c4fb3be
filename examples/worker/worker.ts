// A bake server on Cloudflare Workers, with its tiles in R2. It admits anyone: add `authorize` before you deploy it.

import { createBakeHandler } from "@navkiln/navkiln/http";
import { type R2BucketLike, r2Store } from "@navkiln/navkiln/stores";

export default {
  fetch(request: Request, env: { TILES: R2BucketLike }): Promise<Response> {
    return createBakeHandler({ store: r2Store(env.TILES), maxTilesPerRequest: 256, cors: true })(request);
  },
};
