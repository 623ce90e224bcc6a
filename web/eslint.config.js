import js from "@eslint/js";
import reactHooks from "eslint-plugin-react-hooks";
import { defineConfig, globalIgnores } from "eslint/config";
import typescript from "typescript-eslint";

// Run from the top of the repository, so that it covers tests/e2e too.
export default defineConfig(
  globalIgnores(["web/src/api/schema.d.ts"]),
  js.configs.recommended,
  typescript.configs.strict,
  { languageOptions: { parserOptions: { tsconfigRootDir: import.meta.dirname } } },
  {
    files: ["web/src/**"],
    plugins: { "react-hooks": reactHooks },
    rules: { "react-hooks/rules-of-hooks": "error", "react-hooks/exhaustive-deps": "error" },
  },
  {
    files: ["web/src/**"],
    ignores: ["web/src/features/**"],
    rules: {
      "no-restricted-imports": [
        "error",
        { patterns: [{ group: ["@/features/*"], message: "Shared code reaches features through the registry." }] },
      ],
    },
  },
  { files: ["tests/e2e/**"], rules: { "no-empty-pattern": "off" } }, // how Playwright spells "needs no fixture"
);
