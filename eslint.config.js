import js from "@eslint/js";
import globals from "globals";

export default [
  { ignores: [".venv*/", "dist/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-var": "error" } },
  { files: ["replicability_app/**", "benchmarks/**", "tests/**"], languageOptions: { globals: globals.browser } },
  { files: ["**/*.mjs"], languageOptions: { globals: globals.node } },
];
