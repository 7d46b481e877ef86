import { defineConfig } from "@playwright/test";
import { launchOptions, PAGE_AS_FILE } from "./tests/support/browser";

const PORT = 41873;
const SERVED = `http://127.0.0.1:${PORT}/any/folder/index.html`;

export default defineConfig({
  testDir: "tests",
  outputDir: "target/test-results",
  fullyParallel: true,
  forbidOnly: true,
  workers: 2,
  timeout: 90_000,
  expect: { timeout: 20_000 },
  reporter: "dot",
  use: { launchOptions, actionTimeout: 20_000 },
  webServer: { command: `node tests/support/server.js ${PORT}`, url: SERVED },
  projects: [
    { name: "server", use: { baseURL: SERVED } },
    { name: "file", use: { baseURL: PAGE_AS_FILE, offline: true } },
  ],
});
