module.exports = {
  extends: "solhint:recommended",
  rules: {
    "func-visibility": ["error", { ignoreConstructors: true }],
    // NatSpec is in the interfaces, and says only what a name does not.
    "use-natspec": "off",
    // These trade clarity for a few gas. The gas snapshot is the measure.
    "gas-increment-by-one": "off",
    "gas-indexed-events": "off",
    "gas-small-strings": "off",
    "gas-strict-inequalities": "off",
    "gas-struct-packing": "off",
  },
};
