// Opens a bake with ktx-parse, a reader that shares nothing with ours: node read_bake.js BIOMEBLEND
const assert = require('assert');
const { execFileSync } = require('child_process');
const fs = require('fs');
const os = require('os');
const path = require('path');

const tool = process.argv[2];
const colour = [10, 20, 30, 40];
const normal = [100, 150, 250, 50];

function writePixel(file, [red, green, blue, alpha]) {
  const tgaHeader = [0, 0, 2, 0, 0, 0, 0, 0, 0, 0, 0, 0, 1, 0, 1, 0, 32, 8];
  fs.writeFileSync(file, Buffer.from([...tgaHeader, blue, green, red, alpha]));
}

function bake(folder) {
  writePixel(path.join(folder, 'own_alb_ht.tga'), colour);
  writePixel(path.join(folder, 'own_nrm_rgh.tga'), normal);
  const shown = execFileSync(tool, ['show', 'grassland'], { encoding: 'utf8' });
  const source = path.join(folder, 'own.json');
  fs.writeFileSync(source, shown.replace('"sand_1"', '"own", "path": "own_alb_ht.tga"'));
  execFileSync(tool, ['bake', source, '--size', '8', '-o', path.join(folder, 'own.ktx2')]);
  return fs.readFileSync(path.join(folder, 'own.ktx2'));
}

function check(ktx, file) {
  const texture = ktx.read(file);
  const text = (key) => Buffer.from(texture.keyValue[key]).toString();
  assert.strictEqual(texture.vkFormat, ktx.VK_FORMAT_R8G8B8A8_UNORM);
  assert.deepStrictEqual([texture.pixelWidth, texture.pixelHeight, texture.levels.length], [8, 8, 4]);
  assert.strictEqual(text('biomeblend.bake'), '1\0');

  const [descriptor] = texture.dataFormatDescriptor;
  assert.strictEqual(descriptor.colorModel, ktx.KHR_DF_MODEL_RGBSDA);
  assert.strictEqual(descriptor.transferFunction, ktx.KHR_DF_TRANSFER_LINEAR);
  assert.strictEqual(descriptor.bytesPlane[0], 4);
  assert.deepStrictEqual(
    descriptor.samples.map((sample) => [sample.channelType, sample.bitOffset, sample.bitLength, sample.sampleUpper]),
    ['RED', 'GREEN', 'BLUE', 'ALPHA'].map((name, i) => [ktx[`KHR_DF_CHANNEL_RGBSDA_${name}`], 8 * i, 7, 255]));

  const names = text('biomeblend.textures').split('\0').slice(0, -1);
  const count = names.length / 2;
  const layer = names.indexOf('own') / 2;
  assert.strictEqual(texture.layerCount, 2 * count);
  assert.strictEqual(names[2 * layer + 1], 'own_alb_ht.tga');
  texture.levels.forEach(({ levelData }, level) => {
    const bytes = 4 * (8 >> level) ** 2;
    const texels = (index) => Buffer.from(levelData.subarray(index * bytes, (index + 1) * bytes));
    assert.strictEqual(levelData.length, 2 * count * bytes);
    assert.deepStrictEqual(texels(layer), Buffer.alloc(bytes, Buffer.from(colour)));
    assert.deepStrictEqual(texels(count + layer), Buffer.alloc(bytes, Buffer.from(normal)));
  });
}

const folder = fs.mkdtempSync(path.join(os.tmpdir(), 'biomeblend-'));
import(require.resolve('ktx-parse'))
  .then((ktx) => check(ktx, bake(folder)))
  .then(() => console.log('ktx-parse reads the bake'))
  .finally(() => fs.rmSync(folder, { recursive: true }));
