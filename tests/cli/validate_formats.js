// Usage: node validate_formats.js PROGRAM [BIOME_FILES]. Has other people's validators judge what the
// biomeblend command writes. NODE_PATH must lead to gltf-validator and ajv.
const assert = require('assert');
const {execFileSync} = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');
const Ajv = require('ajv');
const gltf = require('gltf-validator');

const [program, biomeFiles] = process.argv.slice(2);
const run = (...words) => execFileSync(program, words, {encoding: 'utf8'});
const presets = run('presets').trim().split('\n').map(line => line.split(/ +/));

function checkSchema() {
  const isValid = new Ajv({allowUnionTypes: true, strictTypes: false}).compile(JSON.parse(run('schema')));
  const accept = value => assert(isValid(value), JSON.stringify(isValid.errors));
  for (const [id] of presets) accept(JSON.parse(run('show', id)));
  const biome = JSON.parse(run('show', 'grassland'));
  accept([biome]);
  accept({seed: 42, biomes: [biome], rivers: {size: 2048}});
  accept({seed: '18446744073709551615'});
  assert(!isValid({seed: 1.5}));
  assert(!isValid({...biome, nmae: 'x'}));
  assert(!isValid({biomes: [{...biome, baseHeight: null}]}));
  if (!biomeFiles) return;

  // Comments and broken syntax are not a schema's business.
  for (const [folder, expected] of [['same', true], ['refused', false]])
    for (const name of fs.readdirSync(path.join(biomeFiles, folder))) {
      let value;
      try {
        value = JSON.parse(fs.readFileSync(path.join(biomeFiles, folder, name), 'utf8'));
      } catch {
        continue;
      }
      assert.strictEqual(isValid(value), expected, name);
    }
}

async function checkMeshes(file) {
  const areas = [
    ['--size', '2'],
    ['--size', '257x256', '--step', '24'],
    ['--size', '33', '--first', '-9000000000,77', '--step', '0.1', '--zone', 'road'],
    ['--voxels', '--size', '2'],
    ['--voxels', '--caves', '--size', '70x9', '--first', '-900000,77', '--step', '2.5', '--zone', 'road'],
    ['--voxels', '--mesher', 'naive', '--no-occlusion', '--size', '40', '--step', '60'],
  ];
  for (const [id] of presets.filter(([, kind]) => kind !== 'zone'))
    for (const area of areas) {
      run('mesh', id, ...area, '-o', file);
      const {issues} = await gltf.validateBytes(new Uint8Array(fs.readFileSync(file)), {maxIssues: 20});
      assert.strictEqual(issues.numErrors + issues.numWarnings, 0, JSON.stringify([id, area, issues.messages]));
    }
}

checkSchema();
const work = fs.mkdtempSync(path.join(os.tmpdir(), 'biomeblend-'));
checkMeshes(path.join(work, 'chunk.glb'))
    .finally(() => fs.rmSync(work, {recursive: true}))
    .then(() => console.log('The schema and the meshes are valid'));
