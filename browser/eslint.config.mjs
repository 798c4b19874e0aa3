import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  // The page's files share one scope, and the type checker knows its names.
  { files: ["**/*.js"], languageOptions: { sourceType: "script" }, rules: { "no-undef": "off" } },
  { files: ["**/*.mjs"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
