// Draws layers on a canvas, as tui/draw/raster.py does, and interpolates between keyframes.
const imageCache = new Map();
const scratch = document.createElement("canvas");
const STROKES = { "─": "lr", "│": "ud", "┌": "rd", "┐": "ld", "└": "ru", "┘": "lu" };
const PIECE = 4096; // cells each way
let colours, paper, mono;

function readColours() {
  const style = getComputedStyle(document.documentElement);
  colours = data.roles.map((name) => style.getPropertyValue(`--${name}`).trim());
  paper = colours[data.roles.indexOf("void")];
  mono = style.getPropertyValue("--mono");
  imageCache.clear();
}

// Returns a bitmap as pieces, each with its column and row, since a canvas has a largest size.
// `crosses` has the column, row and role of each cell with a ×.
function piecesOf(layer) {
  const { array, rows, cols, byColumns } = layer;
  return cached(imageCache, `${array} ${cols} ${byColumns}`, 400, () => {
    const rgba = colours.map((hex) => parseInt(`${hex.slice(1)}ff`, 16));
    const cellAt = cellsOf(layer),
      pieces = [],
      crosses = [];
    for (let top = 0; top < rows; top += PIECE)
      for (let left = 0; left < cols; left += PIECE) {
        const [width, height] = [Math.min(PIECE, cols - left), Math.min(PIECE, rows - top)];
        const pixels = new ImageData(width, height),
          view = new DataView(pixels.data.buffer);
        for (let y = 0; y < height; y++)
          for (let x = 0; x < width; x++) {
            const cell = cellAt(top + y, left + x),
              role = cell & ~CROSSED;
            if (cell & CROSSED) crosses.push([left + x, top + y, role]);
            if (role) view.setUint32(4 * (y * width + x), rgba[role]);
          }
        const image = Object.assign(document.createElement("canvas"), { width, height });
        image.getContext("2d").putImageData(pixels, 0, 0);
        pieces.push([image, left, top]);
      }
    return { pieces, crosses };
  });
}

// Returns the mapping from the world to canvas pixels. `viewport` is the reader's zoom and pan.
function lensOf(canvas, [x, y, scale], viewport) {
  const fitted = Math.min(canvas.width / data.size[0], canvas.height / data.size[1]);
  const column = fitted * viewport.zoom,
    cell = column * scale,
    ratio = devicePixelRatio;
  return {
    cell,
    column,
    ratio,
    thin: Math.max(1, Math.round(1.2 * ratio)),
    x: (at) => (at - x) * cell + canvas.width / 2 + viewport.x * ratio,
    y: (at) => (at - y) * cell + canvas.height / 2 + viewport.y * ratio,
  };
}

// Returns a rectangle on whole pixels, so that edges are sharp and neighbours leave no seam.
function snapped(lens, x, y, width, height, least = lens.thin) {
  const left = Math.round(lens.x(x)),
    top = Math.round(lens.y(y));
  return [
    left,
    top,
    Math.max(Math.round(lens.x(x + width)) - left, least),
    Math.max(Math.round(lens.y(y + height)) - top, least),
  ];
}

// A function for each kind of layer that store.py writes.
const painters = {
  fill: (context, lens, { at }) => context.fillRect(...snapped(lens, ...at)),

  outline(context, lens, { at }) {
    const [x, y, width, height] = snapped(lens, ...at),
      thin = lens.thin;
    Object.assign(context, { strokeStyle: context.fillStyle, lineWidth: thin });
    context.strokeRect(x - thin / 2, y - thin / 2, width + thin, height + thin);
  },

  polygon(context, lens, { at }) {
    context.beginPath();
    for (let n = 0; n < at.length; n += 2) context.lineTo(lens.x(at[n]), lens.y(at[n + 1]));
    context.fill();
  },

  points(context, lens, { at }) {
    const side = Math.max(1, (2.4 * lens.ratio) / lens.cell),
      back = (side - 1) / 2;
    for (let n = 0; n < at.length; n += 2)
      context.fillRect(...snapped(lens, at[n] - back, at[n + 1] - back, side, side));
  },

  bitmap(context, lens, layer) {
    const {
      at: [x, y, grout],
      rows,
      cols,
      matrix,
    } = layer;
    if (!rows || !cols) return;
    const [left, top, width, height] = snapped(lens, x, y, cols, rows);
    const [a, b, c, d] = matrix ?? [1, 0, 0, 1];
    context.save();
    context.transform(d, b, c, a, left + width / 2, top + height / 2); // the matrix is on (row, column)
    context.imageSmoothingEnabled = lens.cell * Math.max(Math.hypot(a, b), Math.hypot(c, d)) < 1.5;
    if (grout) {
      context.beginPath();
      const edge = (n, count, length) => Math.round((n * length) / count) - length / 2,
        gap = Math.min(grout * lens.cell, lens.thin);
      for (let row = 0; row < rows; row++)
        for (let col = 0; col < cols; col++) {
          const across = edge(col, cols, width),
            down = edge(row, rows, height);
          context.rect(
            across,
            down,
            edge(col + 1, cols, width) - across - gap,
            edge(row + 1, rows, height) - down - gap,
          );
        }
      context.clip();
    }
    const [wide, tall] = [width / cols, height / rows];
    const { pieces, crosses } = piecesOf(layer);
    for (const [image, col, row] of pieces) {
      const corner = [col * wide - width / 2, row * tall - height / 2];
      context.drawImage(image, ...corner, image.width * wide, image.height * tall);
    }
    context.restore();
    for (const [col, row, behind] of crosses) {
      const role = data.roles.indexOf(data.inks[behind] ? "void" : "bright") + BOLD,
        at = [x + col + 0.45, y + row + 0.45];
      painters.label(context, lens, { at, text: "×", role, paper: behind, anchor: 0.5 });
    }
  },

  writing(context, lens, { at, texts }) {
    const { width, height } = context.canvas,
      pixels = context.getImageData(0, 0, width, height).data;
    const longest = texts.reduce((most, text) => Math.max(most, text.length), 1);
    context.font = `${Math.min(lens.cell * 0.7, (lens.cell * 1.45) / longest)}px ${mono}`;
    texts.forEach((text, n) => {
      const x = Math.floor(lens.x(at[2 * n] + 0.5)),
        y = Math.floor(lens.y(at[2 * n + 1] + 0.5)),
        under = 4 * (y * width + x);
      if (x < 0 || y < 0 || x >= width || y >= height) return;
      context.fillStyle =
        pixels[under] * 0.3 + pixels[under + 1] * 0.6 + pixels[under + 2] * 0.1 > 125
          ? "#000"
          : "#fff";
      context.fillText(text, x, y);
    });
  },

  label(context, lens, { at, text, role, paper: behind, anchor }) {
    let x = lens.x(at[0]),
      y = lens.y(at[1]);
    if ([...text].every((char) => char in STROKES))
      return drawBoxCharacters(context, lens, x, y, text, anchor);
    const size = Math.min(Math.max(lens.column * 1.8, 8 * lens.ratio), 18 * lens.ratio);
    context.font = `${role & BOLD ? "bold " : ""}${size}px ${mono}`;
    const width = context.measureText(text).width,
      room = context.canvas.width;
    const isInSight = x >= 0 && x <= room;
    x += width * (0.5 - (text.length === 1 && anchor % 1 ? 0.5 : anchor));
    if (isInSight) x = Math.min(Math.max(x, width / 2), room - width / 2);
    const lowest = context.canvas.height - size * 0.6;
    if (y > -size && y < lowest + 1.6 * size) y = Math.min(Math.max(y, size * 0.6), lowest);
    if (behind) {
      context.fillStyle = colours[behind];
      context.fillRect(
        x - width / 2 - lens.ratio,
        y - size * 0.58,
        width + 2 * lens.ratio,
        size * 1.16,
      );
    } else if (colours[role & ~BOLD] !== paper) {
      // a halo, since it may lie over cells
      Object.assign(context, {
        strokeStyle: paper,
        lineWidth: size / 4,
        lineJoin: "round",
      }).strokeText(text, x, y + size * 0.05);
    }
    context.fillStyle = colours[role & ~BOLD];
    context.fillText(text, x, y + size * 0.05);
  },
};

// Draws them as lines, so that they join up whatever the font.
function drawBoxCharacters(context, { column, thin }, x, y, text, anchor) {
  context.beginPath();
  [...text].forEach((char, n) => {
    const middle = x + (n - Math.floor(text.length * anchor)) * column;
    for (const direction of STROKES[char]) {
      context.moveTo(middle, y);
      context.lineTo(
        middle + column * ({ l: -0.5, r: 0.5 }[direction] ?? 0),
        y + column * ({ u: -1, d: 1 }[direction] ?? 0),
      );
    }
  });
  Object.assign(context, { strokeStyle: context.fillStyle, lineWidth: thin }).stroke();
}

function paint(canvas, { layers, camera }, viewport) {
  const context = canvas.getContext("2d"),
    lens = lensOf(canvas, camera, viewport);
  Object.assign(context, { fillStyle: paper, textAlign: "center", textBaseline: "middle" });
  context.fillRect(0, 0, canvas.width, canvas.height);
  const rank = (layer) => ["writing", "label"].indexOf(layer.kind);
  for (const layer of [...layers].sort((one, other) => rank(one) - rank(other))) {
    context.fillStyle = colours[layer.role & ~BOLD];
    painters[layer.kind](context, lens, layer);
  }
}

const mix = (from, to, t) => from.map((value, n) => value + (to[n] - value) * t);

// A rotation is interpolated by its angle. A flip is linear, and so passes through edge-on.
function interpolateMatrix(from, to, t) {
  const [a, b, c, d] = from,
    [e, f, g, h] = to;
  if (Math.abs((a * d - b * c) * (e * h - f * g) - 1) > 0.02) return mix(from, to, t);
  const angle = Math.atan2(e * c + f * d, e * a + f * b) * t,
    cos = Math.cos(angle),
    sin = Math.sin(angle);
  return [cos * a + sin * c, cos * b + sin * d, cos * c - sin * a, cos * d - sin * b];
}

// Returns the layers of `from`, each moved toward a similar layer of `to` if there is one.
function interpolateLayers(from, to, t) {
  const signature = (layer) =>
    [
      layer.kind,
      layer.role,
      layer.at.length,
      layer.rows,
      layer.cols,
      !layer.matrix,
      layer.paper || [layer.text, layer.anchor],
    ].join();
  const here = new Set(from.map((layer) => layer.number)),
    there = new Set(to.map((layer) => layer.number));
  const waiting = new Map();
  for (const layer of to.filter(({ number }) => !here.has(number))) {
    waiting.set(signature(layer), [...(waiting.get(signature(layer)) ?? []), layer]);
  }
  return from.map((layer) => {
    const partner = !there.has(layer.number) && waiting.get(signature(layer))?.shift();
    return partner
      ? {
          ...layer,
          at: mix(layer.at, partner.at, t),
          matrix: layer.matrix && interpolateMatrix(layer.matrix, partner.matrix, t),
        }
      : layer;
  });
}

// Paints a cross-fade, so that a layer with no partner fades in or out.
function paintBetween(canvas, from, to, t, viewport) {
  const [x, y, span] = mix(
    ...[from, to].map(({ camera }) => [camera[0], camera[1], 1 / camera[2]]),
    t,
  );
  const camera = [x, y, 1 / span],
    context = canvas.getContext("2d");
  paint(canvas, { layers: interpolateLayers(from.layers, to.layers, t), camera }, viewport);
  Object.assign(scratch, { width: canvas.width, height: canvas.height });
  paint(scratch, { layers: interpolateLayers(to.layers, from.layers, 1 - t), camera }, viewport);
  context.globalAlpha = t;
  context.drawImage(scratch, 0, 0);
  context.globalAlpha = 1;
}
