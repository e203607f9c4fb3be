import process from "node:process";
import { runCli } from "./run.ts";

process.exitCode = await runCli(process.argv.slice(2));
