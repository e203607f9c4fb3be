/**
 * The `navkiln` command. Importing this runs nothing; running it as the main module is the same as the command.
 *
 * @module
 */

import process from "node:process";
import { runCli } from "./run.ts";

export { runCli };

if (import.meta.main) runCli(process.argv.slice(2)).then((status) => process.exitCode = status);
