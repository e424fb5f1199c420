/**
 * Holds the scripts to the oldest browsers, which package.json names. The plugin knows the web's
 * globals, and `lib` in tsconfig.json the language's own methods.
 */

import compat from "eslint-plugin-compat";

// iOS 15 lacks these methods of elements, whose types the plugin cannot see.
const TOO_NEW = ["checkVisibility", "requestSubmit", "showPopover", "hidePopover", "togglePopover"];

// The site's minifier would take the inner one's text for code.
const NESTED_TEMPLATE = "TemplateLiteral TemplateLiteral";

export default [
  compat.configs["flat/recommended"],
  {
    languageOptions: { ecmaVersion: 2022 },
    settings: { lintAllEsApis: true },
    rules: {
      "no-restricted-properties": ["error", ...TOO_NEW.map((property) => ({ property }))],
      "no-restricted-syntax": [
        "error",
        "StaticBlock",
        "Literal[regex.pattern=/\\(\\?<[=!]/]",
        NESTED_TEMPLATE,
      ],
    },
  },
];
