import js from "@eslint/js";
import globals from "globals";

const markup = ["innerHTML", "outerHTML", "insertAdjacentHTML"].map((property) => ({
  property,
  message: "Users' text must stay text: build elements with h().",
}));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "prefer-const": "error", "no-restricted-properties": ["error", ...markup] } },
  { files: ["site/**"], languageOptions: { globals: globals.browser } },
  { files: ["site/start.js"], languageOptions: { ecmaVersion: 5, sourceType: "script" } },
  { files: ["site/worker.js"], languageOptions: { globals: globals.serviceworker } },
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
