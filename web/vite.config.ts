import react from "@vitejs/plugin-react";
import { defineConfig } from "vitest/config";

import { onlyUsedMantineStyles } from "./mantine-styles.ts";

export default defineConfig({
  plugins: [react(), onlyUsedMantineStyles()],
  resolve: { tsconfigPaths: true },
  html: { cspNonce: "CSP_NONCE" }, // the server puts a fresh one in its place
  build: {
    outDir: "../app/scribe/static",
    emptyOutDir: true,
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    chunkSizeWarningLimit: 1000,
  },
  server: { proxy: { "/api": process.env.SCRIBE_URL ?? "http://127.0.0.1:8080" } },
  test: { environment: "happy-dom" },
});
