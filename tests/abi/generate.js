// Usage: node generate.js csharp | layout | exports LIBRARY | stubs | version-script LIBRARY OLD_SCRIPT
// Prints something that follows from the public headers.
const { existsSync, readFileSync } = require('node:fs');
const { readHeaders } = require('./headers');

const api = readHeaders();
const exportsOf = (library) => api.functions.filter((each) => each.library === library).map(({ name }) => name).sort();

// The sum of the parts. The compiler then has to agree, which also rules padding out.
function sizeOf(type, pointerSize) {
  if (type.count) return type.count * sizeOf({ ...type, count: undefined }, pointerSize);
  if (type.pointers > 0 || type.base === 'size_t') return pointerSize;
  if (api.aliases.has(type.base)) return sizeOf(api.aliases.get(type.base), pointerSize);
  const struct = api.structs.find(({ name }) => name === type.base);
  if (struct) return struct.fields.reduce((sum, field) => sum + sizeOf(field.type, pointerSize), 0);
  const size = { char: 1, float: 4, double: 8 }[type.base] ?? type.base.match(/^u?int(\d+)_t$/)?.[1] / 8;
  if (!size) throw new Error(`a public struct has a field of type ${type.spelling}, whose width is not fixed`);
  return size;
}

// Reserved fields are left out, since new fields may take their place.
function structLayout({ name, fields }) {
  const lines = [];
  let offsets = [0, 0];
  for (const field of fields) {
    if (!field.name.startsWith('reserved')) lines.push(`  AT(${name}, ${field.name}, ${offsets.join(', ')})`);
    offsets = [offsets[0] + sizeOf(field.type, 4), offsets[1] + sizeOf(field.type, 8)];
  }
  return [`SIZE(${name}, ${offsets.join(', ')})`, ...lines].join('\n');
}

// Macros are left out, since they are versions and limits, which may grow.
const layout = () => `/* Written by \`.ci/abi update\`: sizes and offsets in bytes, with 32-bit and with 64-bit pointers. */
${api.includes}
#define EITHER(narrow, wide) (sizeof(void *) == 4 ? narrow : wide)
#define SIZE(type, narrow, wide) _Static_assert(sizeof(type) == EITHER(narrow, wide), "size of " #type);
#define AT(type, field, narrow, wide) _Static_assert(offsetof(type, field) == EITHER(narrow, wide), #type "." #field);
#define VALUE(name, value) _Static_assert(name == value, #name);

${api.structs.map(structLayout).join('\n')}

${api.enumerators.map(({ name, value }) => `VALUE(${name}, ${value})`).join('\n')}
`;

// Empty functions with the public prototypes. Their debug information holds the public types and no others.
function stubs() {
  const definition = ({ name, result, parameters }) =>
    `${result.spelling} ${name}(${parameters.map(({ type }, i) => `__typeof__(${type.spelling}) a${i}`).join(', ') || 'void'}) {}\n`;
  return api.includes + api.functions.map(definition).join('');
}

// The nodes of earlier releases stay as they are, and this release's node takes every other export.
function versionScript(library, oldScript) {
  const version = ['MAJOR', 'MINOR'].map((part) => api.macros.find(({ name }) => name === `BB_VERSION_${part}`).value);
  const node = `BIOMEBLEND_${version.join('.')}`;
  const oldText = existsSync(oldScript) ? readFileSync(oldScript, 'utf8') : '';
  const earlier = [...oldText.matchAll(/^(BIOMEBLEND_[\d.]+) \{[^}]*\};\n\n/gm)]
    .filter((match) => match[1] !== node).map((match) => match[0]).join('');
  const added = exportsOf(library).filter((name) => !earlier.includes(` ${name};`));
  const current = added.length ? `${node} {\n${added.map((name) => `  ${name};\n`).join('')}};\n\n` : '';
  return `/* Written by \`.ci/abi update\`. */\n${earlier}${current}` +
         '/* Exports that are newer than this file. */\nBIOMEBLEND_UNRELEASED { global: bb_*; local: *; };\n';
}

const outputs = {
  csharp: () => require('./csharp')(api),
  exports: (library) => `${exportsOf(library).join('\n')}\n`,
  layout,
  stubs,
  'version-script': versionScript,
};
process.stdout.write(outputs[process.argv[2]](...process.argv.slice(3)));
