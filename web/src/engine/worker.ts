// Runs the engine, away from the page's own thread. The first message is the compiled module.

import init, { Engine } from "../../target/bindings/permlog_web.js";
import type { WorkerMessage } from "./protocol";

let started: Promise<{ engine: Engine; memory: WebAssembly.Memory }>;

async function reply(request: string): Promise<WorkerMessage> {
  try {
    const { engine, memory } = await started;
    return { reply: engine.handle(request), memory: memory.buffer.byteLength };
  } catch (error) {
    return { crash: String(error) };
  }
}

onmessage = ({ data }: MessageEvent<WebAssembly.Module | string>) => {
  if (typeof data === "string") void reply(data).then((message) => postMessage(message));
  else started = init({ module_or_path: data }).then(({ memory }) => ({ engine: new Engine(), memory }));
};
