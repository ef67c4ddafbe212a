import js from "@eslint/js";
import typescript from "typescript-eslint";

export default [
  js.configs.recommended,
  { rules: { "no-var": "error", "prefer-const": "error", eqeqeq: "error" } },
  ...typescript.configs.strict.map((config) => ({ ...config, files: ["**/*.ts"] })),
  // tsc knows a browser's names.
  { files: ["src/**"], rules: { "no-undef": "off" } },
  {
    files: ["tests/**"],
    languageOptions: {
      globals: {
        Buffer: "readonly",
        WebAssembly: "readonly",
        console: "readonly",
        process: "readonly",
        URL: "readonly",
      },
    },
  },
];
