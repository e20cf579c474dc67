// Unpacks what store.py and data.py wrote: a line of JSON, and then the arrays' bytes.
const $ = (id) => document.getElementById(id);
const BOLD = 128;
const CROSSED = 128;
const decoder = new TextDecoder();
const arrayCache = new Map();
let data, blob, starts; // the tables, the arrays' bytes, and where each array starts in those

async function unpack() {
  const packed = new Blob([
    Uint8Array.from(atob($("data").textContent), (char) => char.charCodeAt(0)),
  ]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(stream).arrayBuffer());
  const split = bytes.indexOf(10);
  data = JSON.parse(decoder.decode(bytes.subarray(0, split)));
  blob = bytes.subarray(split + 1);
  let end = 0;
  starts = data.arrays.map((row) => (end += row[3]) - row[3]);
  const [array, layer, number, picture] = Array.from({ length: 4 }, firstUses);
  for (const row of data.layers) if (row[0] === "bitmap") row[2] = array(row[2]);
  data.pictures = data.pictures.map((layers) => layers.map(layer));
  for (const step of data.steps) {
    step.number = number(step.number);
    for (const { still } of step.sides) still[0] = picture(still[0]);
  }
}

// Returns a function that undoes `FirstUses.shortened`, given the numbers in the same order.
function firstUses() {
  let highest = -1;
  return (number) => (number < 0 ? (highest -= number) : number);
}

// Returns the value for a key, from a cache of the `most` recently used.
function cached(cache, key, most, make) {
  const value = cache.get(key) ?? make();
  cache.delete(key);
  cache.set(key, value);
  if (cache.size > most) cache.delete(cache.keys().next().value);
  return value;
}

// Rebuilds an array that ArrayStore stored as a change to an earlier one.
function bytesOf(number) {
  return cached(arrayCache, number, 600, () => {
    const [base, head, tail, length] = data.arrays[number];
    const bytes = new Uint8Array(head + length + tail);
    if (head + tail) {
      const old = bytesOf(base);
      bytes.set(old.subarray(0, head));
      bytes.set(old.subarray(old.length - tail), head + length);
    }
    bytes.set(blob.subarray(starts[number], starts[number] + length), head);
    return bytes;
  });
}

// Returns a function that gives a bitmap's byte at a row and a column.
function cellsOf({ array, rows, cols, byColumns }) {
  const bytes = bytesOf(array);
  return (row, col) => bytes[byColumns ? col * rows + row : row * cols + col];
}

function layerOf(number) {
  const [kind, at, ...rest] = data.layers[number];
  const layer = { number, kind, at };
  if (kind === "bitmap")
    [layer.array, layer.rows, layer.cols, layer.matrix, layer.byColumns] = rest;
  else if (kind === "label") [layer.text, layer.role, layer.paper, layer.anchor] = rest;
  else if (kind === "writing") layer.texts = decoder.decode(bytesOf(rest[1])).split("\n");
  else layer.role = rest.at(-1);
  if (kind === "points" || kind === "writing") layer.at = new Float64Array(bytesOf(rest[0]).buffer);
  return layer;
}

const keyframeOf = ([picture, camera]) => ({
  layers: data.pictures[picture].map(layerOf),
  camera: data.cameras[camera],
});
