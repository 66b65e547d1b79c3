import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    projects: [
      { test: { name: "logic", include: ["src/**/*.test.ts"], isolate: false } },
      { test: { name: "components", include: ["src/**/*.test.tsx"], environment: "happy-dom" } },
    ],
  },
});
