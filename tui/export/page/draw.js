// Draws layers on a canvas, as picture/raster.py does in a terminal, and moves them between shots.
const images = new Map();
const scratch = document.createElement("canvas");
const STROKES = { "─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu" };
let colours, paper, mono;

function readColours() {
  const style = getComputedStyle(document.documentElement);
  colours = data.roles.map((name) => style.getPropertyValue(`--${name}`).trim());
  paper = colours[data.roles.indexOf("void")];
  mono = style.getPropertyValue("--mono");
  images.clear();
}

function imageOf({ array, rows, cols }) {
  return remembered(images, `${array} ${cols}`, 400, () => {
    const pixels = new ImageData(cols, rows), view = new DataView(pixels.data.buffer);
    const rgba = colours.map((hex) => parseInt(`${hex.slice(1)}ff`, 16));
    bytesOf(array).forEach((role, n) => role && view.setUint32(4 * n, rgba[role]));
    const image = Object.assign(document.createElement("canvas"), { width: cols, height: rows });
    image.getContext("2d").putImageData(pixels, 0, 0);
    return image;
  });
}

// From the world to the canvas's own pixels. `look` is the reader's zoom and pan.
function lensOf(canvas, [x, y, scale], look) {
  const fitted = Math.min(canvas.width / data.size[0], canvas.height / data.size[1]);
  const column = fitted * look.zoom, cell = column * scale, ratio = devicePixelRatio;
  return {
    cell, column, ratio, thin: Math.max(1, Math.round(1.2 * ratio)),
    x: (at) => (at - x) * cell + canvas.width / 2 + look.x * ratio,
    y: (at) => (at - y) * cell + canvas.height / 2 + look.y * ratio,
  };
}

// On whole pixels, so that edges are sharp and neighbours leave no seam.
function snapped(lens, x, y, width, height, least = lens.thin) {
  const left = Math.round(lens.x(x)), top = Math.round(lens.y(y));
  return [left, top, Math.max(Math.round(lens.x(x + width)) - left, least), Math.max(Math.round(lens.y(y + height)) - top, least)];
}

const painters = {
  fill: (pen, lens, { at }) => pen.fillRect(...snapped(lens, ...at)),

  outline(pen, lens, { at }) {
    const [x, y, width, height] = snapped(lens, ...at), thin = lens.thin;
    Object.assign(pen, { strokeStyle: pen.fillStyle, lineWidth: thin });
    pen.strokeRect(x - thin / 2, y - thin / 2, width + thin, height + thin);
  },

  polygon(pen, lens, { at }) {
    pen.beginPath();
    for (let n = 0; n < at.length; n += 2) pen.lineTo(lens.x(at[n]), lens.y(at[n + 1]));
    pen.fill();
  },

  points(pen, lens, { at }) {
    const side = Math.max(1, 2.4 * lens.ratio / lens.cell), back = (side - 1) / 2;
    for (let n = 0; n < at.length; n += 2) pen.fillRect(...snapped(lens, at[n] - back, at[n + 1] - back, side, side));
  },

  bitmap(pen, lens, layer) {
    const { at: [x, y, grout], rows, cols, matrix } = layer;
    if (!rows || !cols) return;
    const [left, top, width, height] = snapped(lens, x, y, cols, rows);
    const [a, b, c, d] = matrix ?? [1, 0, 0, 1];
    pen.save();
    pen.transform(d, b, c, a, left + width / 2, top + height / 2); // the matrix is on (row, column)
    pen.imageSmoothingEnabled = lens.cell * Math.max(Math.hypot(a, b), Math.hypot(c, d)) < 1.5;
    if (grout) {
      pen.beginPath();
      const edge = (n, count, length) => Math.round(n * length / count) - length / 2, gap = Math.min(grout * lens.cell, lens.thin);
      for (let row = 0; row < rows; row++) for (let col = 0; col < cols; col++) {
        const across = edge(col, cols, width), down = edge(row, rows, height);
        pen.rect(across, down, edge(col + 1, cols, width) - across - gap, edge(row + 1, rows, height) - down - gap);
      }
      pen.clip();
    }
    pen.drawImage(imageOf(layer), -width / 2, -height / 2, width, height);
    pen.restore();
  },

  writing(pen, lens, { at, texts }) {
    const { width, height } = pen.canvas, pixels = pen.getImageData(0, 0, width, height).data;
    const longest = texts.reduce((most, text) => Math.max(most, text.length), 1);
    pen.font = `${Math.min(lens.cell * 0.7, lens.cell * 1.45 / longest)}px ${mono}`;
    texts.forEach((text, n) => {
      const x = Math.floor(lens.x(at[2 * n] + 0.5)), y = Math.floor(lens.y(at[2 * n + 1] + 0.5)), under = 4 * (y * width + x);
      if (x < 0 || y < 0 || x >= width || y >= height) return;
      pen.fillStyle = pixels[under] * 0.3 + pixels[under + 1] * 0.6 + pixels[under + 2] * 0.1 > 125 ? "#000" : "#fff";
      pen.fillText(text, x, y);
    });
  },

  label(pen, lens, { at, text, role, paper: behind, anchor }) {
    let x = lens.x(at[0]), y = lens.y(at[1]);
    if ([...text].every((char) => char in STROKES)) return bracket(pen, lens, x, y, text, anchor);
    const size = Math.min(Math.max(lens.column * 1.8, 8 * lens.ratio), 18 * lens.ratio);
    pen.font = `${role & BOLD ? "bold " : ""}${size}px ${mono}`;
    const width = pen.measureText(text).width, room = pen.canvas.width;
    const isInSight = x >= 0 && x <= room;
    x += width * (0.5 - (text.length === 1 && anchor % 1 ? 0.5 : anchor));
    if (isInSight) x = Math.min(Math.max(x, width / 2), room - width / 2);
    if (behind) {
      pen.fillStyle = colours[behind];
      pen.fillRect(x - width / 2 - lens.ratio, y - size * 0.58, width + 2 * lens.ratio, size * 1.16);
    } else if (colours[role & ~BOLD] !== paper) { // a halo, since it may lie over cells
      Object.assign(pen, { strokeStyle: paper, lineWidth: size / 4, lineJoin: "round" }).strokeText(text, x, y + size * 0.05);
    }
    pen.fillStyle = colours[role & ~BOLD];
    pen.fillText(text, x, y + size * 0.05);
  },
};

// Box-drawing characters must join up, whatever the font.
function bracket(pen, { column, thin }, x, y, text, anchor) {
  pen.beginPath();
  [...text].forEach((char, n) => {
    const middle = x + (n - Math.floor(text.length * anchor)) * column;
    for (const way of STROKES[char]) {
      pen.moveTo(middle, y);
      pen.lineTo(middle + column * ({ l: -0.5, r: 0.5 }[way] ?? 0), y + column * ({ u: -1, d: 1 }[way] ?? 0));
    }
  });
  Object.assign(pen, { strokeStyle: pen.fillStyle, lineWidth: thin }).stroke();
}

function paint(canvas, { layers, camera }, look) {
  const pen = canvas.getContext("2d"), lens = lensOf(canvas, camera, look);
  Object.assign(pen, { fillStyle: paper, textAlign: "center", textBaseline: "middle" });
  pen.fillRect(0, 0, canvas.width, canvas.height);
  const rank = (layer) => ["writing", "label"].indexOf(layer.kind);
  for (const layer of [...layers].sort((one, other) => rank(one) - rank(other))) {
    pen.fillStyle = colours[layer.role & ~BOLD];
    painters[layer.kind](pen, lens, layer);
  }
}

const mix = (from, to, t) => from.map((value, n) => value + (to[n] - value) * t);

// A turn goes round; a flip goes straight, and so through edge-on.
function turned(from, to, t) {
  const [a, b, c, d] = from, [e, f, g, h] = to;
  if (Math.abs((a * d - b * c) * (e * h - f * g) - 1) > 0.02) return mix(from, to, t);
  const angle = Math.atan2(e * c + f * d, e * a + f * b) * t, cos = Math.cos(angle), sin = Math.sin(angle);
  return [cos * a + sin * c, cos * b + sin * d, cos * c - sin * a, cos * d - sin * b];
}

// The layers of one shot, each moved so far toward its like in the other, if it has one.
function toward(from, to, t) {
  const likeness = (layer) => [layer.kind, layer.role, layer.at.length, layer.rows, layer.cols, !layer.matrix, layer.paper || [layer.text, layer.anchor]].join();
  const here = new Set(from.map((layer) => layer.number)), there = new Set(to.map((layer) => layer.number));
  const waiting = new Map();
  for (const layer of to.filter(({ number }) => !here.has(number))) {
    waiting.set(likeness(layer), [...(waiting.get(likeness(layer)) ?? []), layer]);
  }
  return from.map((layer) => {
    const like = !there.has(layer.number) && waiting.get(likeness(layer))?.shift();
    return like ? { ...layer, at: mix(layer.at, like.at, t), matrix: layer.matrix && turned(layer.matrix, like.matrix, t) } : layer;
  });
}

// What has no like fades in or out.
function paintBetween(canvas, from, to, t, look) {
  const [x, y, span] = mix(...[from, to].map(({ camera }) => [camera[0], camera[1], 1 / camera[2]]), t);
  const camera = [x, y, 1 / span], pen = canvas.getContext("2d");
  paint(canvas, { layers: toward(from.layers, to.layers, t), camera }, look);
  Object.assign(scratch, { width: canvas.width, height: canvas.height });
  paint(scratch, { layers: toward(to.layers, from.layers, 1 - t), camera }, look);
  pen.globalAlpha = t;
  pen.drawImage(scratch, 0, 0);
  pen.globalAlpha = 1;
}
