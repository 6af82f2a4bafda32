import js from "@eslint/js";
import globals from "globals";

export default [
  js.configs.recommended,
  { files: ["public/**"], languageOptions: { globals: globals.browser } },
  // Tests hand functions to the page, so they use both sets.
  { files: ["tests/**"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
];
