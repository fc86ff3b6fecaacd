// ESLint's `no-restricted-syntax`, which Oxlint lacks.
const noRestrictedSyntax = {
  meta: { schema: false },
  create: (context) =>
    Object.fromEntries(
      context.options.map(({ selector, message }) => [selector, (node) => context.report({ node, message })]),
    ),
};

export default { meta: { name: 'own' }, rules: { 'no-restricted-syntax': noRestrictedSyntax } };
