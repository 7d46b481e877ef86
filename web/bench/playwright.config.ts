import { defineConfig } from "@playwright/test";
import { launchOptions } from "../tests/support/browser";

export default defineConfig({
  outputDir: "../target/test-results",
  workers: 1,
  timeout: 900_000,
  expect: { timeout: 120_000 },
  reporter: "list",
  use: { launchOptions },
});
