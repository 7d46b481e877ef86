// The page's side of a worker. A page opened from a file has no shared memory to interrupt through, so work is
// stopped by ending the worker. The next request's context gives a new one the same definitions.

import { fromBase64 } from "../base64";
import type { Context, EngineEvent, Jobs, Remark, WorkerMessage } from "./protocol";
import EngineWorker from "./worker?worker&inline";

/** Why a request got no result. */
class Failure extends Error {
  constructor(readonly remark: Remark) {
    super(remark.message);
  }
}

const STOPPED: Remark = { level: "limit", message: "stopped, so there is no answer either way" };

export function remarkOf(error: unknown): Remark {
  if (error instanceof Failure) return error.remark;
  return { level: "error", message: error instanceof Error ? error.message : String(error) };
}

function crashed(cause: string): Failure {
  return new Failure(
    /call stack|recursion/i.test(cause)
      ? {
          level: "limit",
          message: "a term or a call nests too deeply for the browser's stack",
          help: "your definitions are kept; the `permlog` command can go far deeper",
        }
      : {
          level: "limit",
          message: `the engine gave up, most likely for lack of memory (${cause})`,
          help: "your definitions are kept",
        },
  );
}

let compiled: Promise<WebAssembly.Module> | undefined;

async function compile(): Promise<WebAssembly.Module> {
  const packed = new Blob([fromBase64(document.getElementById("engine")?.textContent ?? "")]);
  const bytes = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compileStreaming(new Response(bytes, { headers: { "Content-Type": "application/wasm" } }));
}

export function newSeed(): number {
  return Math.floor(Math.random() * 2 ** 32);
}

export interface Options {
  context?: Context;
  seed?: number;
  signal?: AbortSignal;
  onEvent?: (event: EngineEvent) => void;
}

interface Task {
  request: string;
  isCancelled: boolean;
  onEvent: Options["onEvent"];
  resolve: (value: unknown) => void;
  reject: (failure: Failure) => void;
}

/** Cancelled work that ends within this time keeps its worker, and so the tables that are built. */
const GRACE_MS = 100;
/** WebAssembly never gives memory back, so a worker that has grown past this is replaced. */
const MOST_IDLE_BYTES = 600 * 2 ** 20;

export class Engine {
  /** Those that are doing work for the user, and who is told when that changes. */
  static readonly busy = new Set<Engine>();
  static onActivity = (): void => {};

  private worker?: Promise<Worker>;
  private running?: Task;
  private waiting: Task[] = [];

  constructor(private readonly role: "foreground" | "background" = "foreground") {}

  request<T extends keyof Jobs>(type: T, fields: Jobs[T][0], options: Options = {}): Promise<Jobs[T][1]> {
    const { context = { order: null, history: [] }, seed = newSeed(), signal, onEvent } = options;
    // JSON for Rust cannot hold half of a surrogate pair.
    const request = JSON.stringify({ context, seed, job: { type, ...fields } }, (_, value: unknown) =>
      typeof value === "string" ? value.replace(/\p{Surrogate}/gu, "\uFFFD") : value,
    );
    return new Promise<unknown>((resolve, reject) => {
      if (signal?.aborted) return reject(new Failure(STOPPED));
      const task = { request, isCancelled: false, onEvent, resolve, reject };
      signal?.addEventListener("abort", () => this.cancel(task));
      this.waiting.push(task);
      this.advance();
    }) as Promise<Jobs[T][1]>;
  }

  /** Fails every request. */
  stop(): void {
    for (const task of [...this.waiting, this.running]) if (task) this.cancel(task);
  }

  /** Frees the worker's memory. */
  retire(): void {
    void this.worker?.then((worker) => worker.terminate()).catch(() => {});
    this.worker = undefined;
  }

  private cancel(task: Task): void {
    task.isCancelled = true;
    task.reject(new Failure(STOPPED));
    this.waiting = this.waiting.filter((other) => other !== task);
    this.advance();
    if (task === this.running) setTimeout(() => this.finish(task, false), GRACE_MS);
  }

  private finish(task: Task, keepsWorker: boolean): void {
    if (task !== this.running) return;
    if (!keepsWorker) this.retire();
    this.running = undefined;
    this.advance();
  }

  private advance(): void {
    if (!this.running) {
      this.running = this.waiting.shift();
      if (this.running) void this.send(this.running);
    }
    const isBusy = this.waiting.length > 0 || this.running?.isCancelled === false;
    if (isBusy && this.role === "foreground") Engine.busy.add(this);
    else Engine.busy.delete(this);
    Engine.onActivity();
  }

  private async send(task: Task): Promise<void> {
    const fail = (failure: Failure): void => {
      task.reject(failure);
      this.finish(task, false);
    };
    try {
      const worker = await (this.worker ??= this.start());
      if (task !== this.running) return;
      worker.onerror = (event) => fail(crashed(event.message));
      worker.onmessage = ({ data }: MessageEvent<WorkerMessage>) => {
        if (typeof data === "string") {
          if (!task.isCancelled) task.onEvent?.(JSON.parse(data) as EngineEvent);
        } else if ("crash" in data) {
          fail(crashed(data.crash));
        } else {
          const { value, error } = JSON.parse(data.reply) as { value?: unknown; error?: Remark };
          if (error) task.reject(new Failure(error));
          else task.resolve(value);
          this.finish(task, data.memory < MOST_IDLE_BYTES);
        }
      };
      worker.postMessage(task.request);
    } catch (error) {
      const message = `this browser cannot start the engine (${String(error)})`;
      fail(new Failure({ level: "error", message, help: "it needs WebAssembly, and a browser from 2023 or later" }));
    }
  }

  private async start(): Promise<Worker> {
    const worker = new EngineWorker();
    worker.postMessage(await (compiled ??= compile()));
    return worker;
  }
}
