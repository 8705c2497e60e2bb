/** @type {import('eslint').Rule.RuleModule} */
export const justifyExpose = {
  meta: {
    type: 'problem',
    messages: {
      unjustified: 'Say why a Secret is exposed, in a "// SECURITY:" comment just above this statement.',
    },
  },
  create(context) {
    /** @param {import('eslint').Rule.Node} node */
    function check(node) {
      let statement = node;
      while (!/(Statement|Declaration)$/.test(statement.type) && statement.parent)
        statement = statement.parent;
      const comments = context.sourceCode.getCommentsBefore(statement);
      if (!comments.some(({ type, value }) => type === 'Line' && /^ SECURITY: \S/.test(value))) {
        context.report({ node, messageId: 'unjustified' });
      }
    }
    return {
      'MemberExpression:matches([property.name="expose"], [property.value="expose"])': check,
      'ObjectPattern > Property[key.name="expose"]': check,
    };
  },
};
