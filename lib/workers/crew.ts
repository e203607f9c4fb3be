import type { JobResult } from "../bake/job.ts";
import { BakeError, messageOf } from "../base/error.ts";
import type { Runner, WorkOrder } from "../stream/pool.ts";
import type { Reply } from "./protocol.ts";
import { startThread, type Thread } from "./thread.ts";

/** Orders that a worker holds: one to bake, and one to start on without waiting for this thread. */
const ORDERS_IN_HAND = 2;

/** Workers that one tile may kill before it fails. */
const MOST_DEATHS = 2;

/** A module that never calls `serveBakes` shows no other sign of it. */
const START_MILLISECONDS = 20_000;

interface Task {
  readonly order: WorkOrder;
  readonly isWanted: () => boolean;
  readonly resolve: (result: JobResult | undefined) => void;
  readonly reject: (error: BakeError) => void;
  deaths: number;
}

interface Member {
  /** Resolves once the thread exists, or to nothing where it could not be made. */
  readonly started: Promise<Thread | undefined>;
  readonly deadline: ReturnType<typeof setTimeout>;
  /** The tasks sent to it, oldest first. It answers in that order. */
  readonly tasks: Task[];
  isReady: boolean;
}

/** Starts workers as tasks need them, hands the tasks out, and replaces the workers that die. */
export class Crew implements Runner {
  readonly #size: number;
  readonly #module: URL | undefined;
  readonly #members = new Set<Member>();
  readonly #queue: Task[] = [];
  readonly #ending = new Set<Promise<unknown>>();
  /** Those who wait to learn the signature. */
  readonly #askers: (() => void)[] = [];
  #signature: string | undefined;
  #failedStarts = 0;
  #lastDeath = "";
  #isClosed = false;

  constructor(size: number, module: URL | undefined) {
    this.#size = size;
    this.#module = module;
    this.#signature = module ? undefined : "";
  }

  async signature(): Promise<string | undefined> {
    if (this.#signature === undefined && !this.#isClosed) {
      await new Promise<void>((resolve) => {
        this.#askers.push(resolve);
        this.#advance();
      });
    }
    if (this.#isClosed) throw closed();
    return this.#signature;
  }

  run(order: WorkOrder, isWanted: () => boolean): Promise<JobResult | undefined> {
    if (this.#isClosed) return Promise.reject(closed());
    return new Promise((resolve, reject) => {
      this.#queue.push({ order, isWanted, resolve, reject, deaths: 0 });
      this.#advance();
    });
  }

  async close(): Promise<void> {
    this.#isClosed = true;
    for (const member of this.#members) this.#queue.push(...this.#dismiss(member));
    this.#giveUp(closed);
    await Promise.all(this.#ending);
  }

  /** Hands out what it can, and starts workers for the rest. Idle workers come first, then those with one order. */
  #advance(): void {
    for (let load = 0; load < ORDERS_IN_HAND; load++) {
      if (load === 1) this.#hireForQueue();
      for (const member of this.#members) if (member.isReady && member.tasks.length === load) this.#assign(member);
    }
    if (this.#members.size > 0) return;
    this.#giveUp((task) => lost(task, `no worker would start (${this.#lastDeath})`));
  }

  #hireForQueue(): void {
    let unserved = Math.max(this.#queue.length, Math.min(1, this.#askers.length));
    for (const member of this.#members) if (!member.isReady) unserved--;
    // Each worker may fail to start once. More failures in a row mean that none ever will.
    for (; unserved > 0 && this.#members.size < this.#size && this.#failedStarts <= this.#size; unserved--) {
      this.#hire();
    }
  }

  #hire(): void {
    const onDeath = (why: string): void => this.#bury(member, why);
    const started = startThread(this.#module, { onReply: (reply) => this.#hear(member, reply), onDeath });
    const member: Member = {
      started: started.catch((error) => void onDeath(messageOf(error))),
      deadline: setTimeout(onDeath, START_MILLISECONDS, "its module did not call serveBakes"),
      tasks: [],
      isReady: false,
    };
    this.#members.add(member);
  }

  #assign(member: Member): void {
    while (this.#queue.length > 0 && !this.#queue[0].isWanted()) this.#queue.shift()!.resolve(undefined);
    const task = this.#queue.shift();
    if (!task) return;
    member.tasks.push(task);
    member.started.then((thread) => thread?.post(task.order)).catch((error) => this.#bury(member, messageOf(error)));
  }

  #hear(member: Member, reply: Reply): void {
    if (!this.#members.has(member)) return;
    if (reply?.type === "ready") {
      clearTimeout(member.deadline);
      member.isReady = true;
      this.#failedStarts = 0;
      this.#signature = reply.signature;
      for (const wake of this.#askers.splice(0)) wake();
    } else if (reply?.type === "done") {
      member.tasks.shift()?.resolve(reply.result);
    } else if (reply?.type === "refused") {
      member.tasks.shift()?.reject(new BakeError(reply.error.code, reply.error.message, reply.error));
    }
    this.#advance();
  }

  /** Only the task that a worker was baking is blamed for its death. The others go back in line. */
  #bury(member: Member, why: string): void {
    if (!this.#members.has(member)) return;
    const tasks = this.#dismiss(member), [suspect] = tasks;
    this.#lastDeath = why;
    if (!member.isReady) this.#failedStarts++;
    if (suspect && ++suspect.deaths === MOST_DEATHS) {
      tasks.shift()!.reject(lost(suspect, `two workers died on it (${why})`));
    }
    this.#queue.unshift(...tasks);
    this.#advance();
  }

  /** Ends a worker, and gives the tasks that it had not answered. */
  #dismiss(member: Member): Task[] {
    this.#members.delete(member);
    clearTimeout(member.deadline);
    const ending = member.started.then((thread) => thread?.end()).finally(() => this.#ending.delete(ending));
    this.#ending.add(ending);
    return member.tasks;
  }

  #giveUp(errorFor: (task: Task) => BakeError): void {
    for (const task of this.#queue.splice(0)) task.reject(errorFor(task));
    for (const wake of this.#askers.splice(0)) wake();
  }
}

function closed(): BakeError {
  return new BakeError("invalid", "The pool is closed; make another with createPool", { setting: "pool" });
}

function lost({ order: { tile } }: Task, why: string): BakeError {
  return new BakeError("unsupported", `Cannot bake tile (${tile.x}, ${tile.z}): ${why}`, { stage: "worker", tile });
}
