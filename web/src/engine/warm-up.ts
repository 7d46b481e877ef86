// A browser compiles each WebAssembly function when it is first called, and again, better, once it has been busy.
// All workers share that code, so a little work in the background makes the user's first questions quick.

import type { Engine } from "./client";

const EXERCISES = [
  "count((X in S16, order(X) = 60))",
  "length(subgroups(S5))",
  "order(group(cube4))",
  "length(classes(wreath_product(C2, S6)))",
  'solve(lights(60, 60), "on")',
  "solve(cube2, \"R U2 F R' U F2 R U' F\")",
];

/** It waits so as not to slow the first answer. */
const DELAY_MS = 500;

export async function warmUp(engine: Engine): Promise<void> {
  await new Promise((resolve) => setTimeout(resolve, DELAY_MS));
  // Each change of order makes a new session, which has kept no answer from the last.
  for (const order of ["left_to_right", "right_to_left", null] as const) {
    const context = { order, history: [] };
    await Promise.allSettled(
      EXERCISES.map((question) => engine.request("ask", { question, explain: false }, { context })),
    );
  }
}
