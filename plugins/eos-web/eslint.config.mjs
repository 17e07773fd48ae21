import { readFileSync } from "node:fs";

import js from "@eslint/js";

const { exclude } = JSON.parse(readFileSync(new URL("tsconfig.json", import.meta.url), "utf8"));

export default [
  { ignores: exclude },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: "error",
      "no-shadow": "error",
      "no-undef": "off", // tsc knows the browser's names, and reports the rest.
      "no-var": "error",
      "prefer-const": "error",
    },
  },
];
