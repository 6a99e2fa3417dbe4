import js from "@eslint/js";
import globals from "globals";
import typescript from "typescript-eslint";

export default [
  { ignores: ["build/", "**/target/"] },
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" } },
  {
    files: ["src/report/viewer/*.js"],
    languageOptions: { globals: globals.browser },
    rules: {
      // Names and source come from the module, and must stay text.
      "no-restricted-properties": [
        "error",
        { property: "innerHTML" },
        { property: "outerHTML" },
        { property: "insertAdjacentHTML" },
      ],
    },
  },
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["editors/**/*.ts"] })),
  { files: ["tests/debug/*.js", "bench/*.js"], languageOptions: { globals: globals.node } },
  {
    files: ["tests/browser/*.js", "examples/**/*.cjs"],
    languageOptions: { globals: { ...globals.node, ...globals.browser } },
  },
];
