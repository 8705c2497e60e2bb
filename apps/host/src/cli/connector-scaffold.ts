import project from '../../../../package.json' with { type: 'json' };

const SOURCE = `import { fail, input, Json, output } from '../sdk';

// Each action in manifest.toml is an exported function of the same name.
export function greet(): i32 {
  const name = input().get('name').stringOr('');
  if (name == '') return fail('Give a name to greet.');
  return output(Json.object().set('greeting', \`Hello, \${name}!\`));
}
`;

function manifestOf(name: string): string {
  return `name = "${name}"
version = "0.1.0"
author = "Anonymous"
description = "Greets someone by name."

[[actions]]
name = "greet"
description = "Says hello."
read_only = true

[actions.input_schema]
type = "object"
required = ["name"]
properties.name = { type = "string", description = "Who to greet" }

# A connector reaches only what it declares. For example:
# [[capabilities]]
# type = "NetworkOutbound"
# host = "example.org"
`;
}

function jsonFile(value: object): string {
  return `${JSON.stringify(value, undefined, 2)}\n`;
}

/** The text of each file in a new connector, by path, apart from the SDK. */
export function scaffoldFiles(name: string): Record<string, string> {
  return {
    'manifest.toml': manifestOf(name),
    'assembly/index.ts': SOURCE,
    'asconfig.json': jsonFile({
      extends: './sdk/asconfig.json',
      entries: ['assembly/index.ts'],
      options: { outFile: 'connector.wasm' },
    }),
    'package.json': jsonFile({
      name: name.toLowerCase(),
      private: true,
      scripts: { build: 'asc --config asconfig.json' },
      devDependencies: { assemblyscript: project.devDependencies.assemblyscript },
    }),
    // For editors, which otherwise know nothing of `i32`.
    'tsconfig.json': jsonFile({ extends: 'assemblyscript/std/assembly.json', include: ['assembly', 'sdk'] }),
    '.gitignore': 'node_modules/\n*.key\n',
  };
}
