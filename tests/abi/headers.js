// Reads the public headers through clang: their constants, structs, callbacks and functions.
const { execFileSync } = require('node:child_process');
const { readFileSync, readdirSync } = require('node:fs');
const { join } = require('node:path');

const includeFolder = join(__dirname, '../../include');
const headers = readdirSync(join(includeFolder, 'biomeblend')).sort();
const includes = headers.map((header) => `#include <biomeblend/${header}>\n`).join('');

function clang(...options) {
  return execFileSync('clang', ['-x', 'c', '-std=c99', '-ffreestanding', '-I', includeFolder, ...options, '-'],
                      { input: includes, encoding: 'utf8', maxBuffer: 1 << 28 });
}

// io.h and io_*.h belong to biomeblend-io, and likewise for gl.
function libraryOfEachFunction() {
  const libraries = new Map();
  for (const header of headers) {
    const module = header.match(/^(io|gl)[._]/);
    const text = readFileSync(join(includeFolder, 'biomeblend', header), 'utf8');
    for (const [, name] of text.matchAll(/^BB_API [^(]*\b(bb_\w+)\(/gm))
      libraries.set(name, module ? `biomeblend-${module[1]}` : 'biomeblend');
  }
  return libraries;
}

// A type is {spelling, base, pointers, count}, with `result` and `parameters` too if it is a function.
// An array of any rank has its elements' type, and their number in `count`.
function parseType(spelling) {
  const call = spelling.match(/^([^(]*)(\(\*\))?\((.*)\)$/);
  if (call) {
    const parameters = call[3] === 'void' ? [] : call[3].split(', ').map(parseType);
    return { spelling, pointers: call[2] ? 1 : 0, result: parseType(call[1].trim()), parameters };
  }
  const lengths = [...spelling.matchAll(/\[(\d+)\]/g)].map((match) => Number(match[1]));
  return {
    spelling,
    base: spelling.replace(/\b(const|struct)\b|\[\d+\]|\*/g, '').trim(),
    pointers: spelling.split('*').length - 1,
    count: lengths.length ? lengths.reduce((a, b) => a * b) : undefined,
  };
}

const children = (node, kind) => (node.inner ?? []).filter((child) => child.kind === kind);
const variable = (node) => ({ name: node.name, type: parseType(node.type.qualType) });
const evaluated = (node) => node?.value ?? (node?.inner && evaluated(node.inner[0]));

function enumerators(node) {
  let value = -1;
  return children(node, 'EnumConstantDecl').map((constant) => {
    value = Number(evaluated(constant) ?? value + 1);
    return { name: constant.name, value: String(value) };
  });
}

// Values stay as C spells them.
function macros() {
  return [...clang('-E', '-dD').matchAll(/^#define (BB_\w+) (.+)$/gm)].map(([, name, value]) => ({ name, value }));
}

function readHeaders() {
  const nodes = JSON.parse(clang('-fsyntax-only', '-Xclang', '-ast-dump=json'));
  const ours = (kind) => children(nodes, kind).filter((node) => node.name?.startsWith('bb_'));
  const libraries = libraryOfEachFunction();
  const structs = ours('RecordDecl').filter((node) => node.completeDefinition)
    .map((node) => ({ name: node.name, fields: children(node, 'FieldDecl').map(variable) }));
  const typedefs = ours('TypedefDecl').map(variable);
  const isStruct = ({ type }) => type.spelling.startsWith('struct ');
  return {
    includes,
    enumerators: children(nodes, 'EnumDecl').flatMap(enumerators),
    macros: macros(),
    structs,
    handles: typedefs.filter((typedef) => isStruct(typedef) && !structs.some(({ name }) => name === typedef.name)),
    aliases: new Map(typedefs.filter((typedef) => !isStruct(typedef)).map(({ name, type }) => [name, type])),
    functions: ours('FunctionDecl').map((node) => {
      if (!libraries.has(node.name)) throw new Error(`${node.name} is declared without BB_API`);
      return {
        name: node.name,
        library: libraries.get(node.name),
        result: parseType(node.type.qualType.split('(')[0].trim()),
        parameters: children(node, 'ParmVarDecl').map(variable),
      };
    }),
  };
}

module.exports = { readHeaders };
