/** Holds the CSS to the oldest browsers, which package.json names. */

import stylelint from "stylelint";

const ruleName = "batak/plain-media-queries";
const plainMediaQueries = stylelint.createPlugin(ruleName, () => (root, result) => {
  const message = "iOS 15 skips a query with `or` or `not (`. Write a comma, or `not all and (`.";
  root.walkAtRules("media", (node) => {
    if (/\b(or|not)\s*\(/.test(node.params))
      stylelint.utils.report({ ruleName, result, node, message });
  });
});

export default {
  plugins: ["stylelint-no-unsupported-browser-features", plainMediaQueries],
  rules: {
    "plugin/no-unsupported-browser-features": [
      true,
      // A browser that lacks one of these loses only a nicety.
      { ignorePartialSupport: true, ignore: ["css-resize", "css-scrollbar"] },
    ],
    // The rest is what iOS 15 lacks and the plugin does not see.
    "media-feature-range-notation": "prefix",
    "at-rule-disallowed-list": ["property", "scope", "starting-style"],
    "declaration-property-value-disallowed-list": { "/^overflow/": [/\bclip\b/] },
    "function-disallowed-list": ["color-mix", "light-dark", "mod", "round"],
    "unit-disallowed-list": ["lh", "rlh"],
    [ruleName]: true,
  },
};
