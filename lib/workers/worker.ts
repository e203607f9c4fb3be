/** The module that a pool's workers run where the level has no custom stages. */

import { serveBakes } from "./serve.ts";

serveBakes();
