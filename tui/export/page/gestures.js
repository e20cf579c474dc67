// The reader's own zoom and pan, which both sides share. x and y are in CSS pixels.
const viewport = { zoom: 1, x: 0, y: 0 };

function setViewport(zoom, x, y) {
  Object.assign(viewport, { zoom, x, y });
  keepInFrame();
  repaint();
}

// Returns the boxes that a layer covers, each as its left, top, right and bottom.
function boxesOf({ kind, at, rows, cols }) {
  if (kind === "bitmap") return [[at[0], at[1], at[0] + cols, at[1] + rows]];
  if (kind === "fill") return [[at[0], at[1], at[0] + at[2], at[1] + at[3]]];
  const corners = kind === "points" ? Array.from({ length: at.length / 2 }, (_, n) => 2 * n) : [];
  return corners.map((n) => [at[n], at[n + 1], at[n] + 1, at[n + 1] + 1]);
}

// Limits the pan, so that some layer always reaches the middle half of the frame.
function keepInFrame() {
  if (viewport.x || viewport.y || viewport.zoom > 1) {
    const { canvas } = sides.at(-1),
      { layers, camera } = keyframeOf(steps[index].sides.at(-1).still);
    const cell = lensOf(canvas, camera, viewport).cell / devicePixelRatio;
    const slack = [canvas.clientWidth / 4, canvas.clientHeight / 4];
    let least;
    for (const box of layers.flatMap(boxesOf)) {
      const shift = [viewport.x, viewport.y].map((now, n) => {
        const [low, high] = [box[n + 2], box[n]].map((end) => (camera[n] - end) * cell);
        return Math.min(Math.max(now, low - slack[n]), high + slack[n]) - now;
      });
      if (!least || Math.hypot(...shift) < Math.hypot(...least)) least = shift;
    }
    viewport.x += least?.[0] ?? 0;
    viewport.y += least?.[1] ?? 0;
  }
  const isMoved = viewport.zoom !== 1 || Boolean(viewport.x || viewport.y);
  document.body.classList.toggle("zoomed", viewport.zoom > 1);
  for (const button of document.querySelectorAll(".reset")) button.hidden = !isMoved;
}

const pan = (across, down) => setViewport(viewport.zoom, viewport.x + across, viewport.y + down);

// Zooms about a point, which is measured from the canvas's centre.
function zoomBy(factor, x = 0, y = 0) {
  const zoom = Math.min(Math.max(viewport.zoom * factor, 1 / 16), 64),
    by = zoom / viewport.zoom;
  setViewport(zoom, x + (viewport.x - x) * by, y + (viewport.y - y) * by);
}

function watchGestures(canvas) {
  const pointers = new Map();
  const positionOf = (event) => [
    event.offsetX - canvas.clientWidth / 2,
    event.offsetY - canvas.clientHeight / 2,
  ];
  // The midpoint of the first two pointers, and the distance between them.
  const grip = () => {
    const [one, other = one] = pointers.values();
    return [
      (one[0] + other[0]) / 2,
      (one[1] + other[1]) / 2,
      Math.hypot(one[0] - other[0], one[1] - other[1]),
    ];
  };
  canvas.onpointerdown = (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    pointers.set(event.pointerId, positionOf(event));
  };
  canvas.onpointermove = (event) => {
    if (!pointers.has(event.pointerId)) return;
    const [oldX, oldY, oldSpread] = grip();
    pointers.set(event.pointerId, positionOf(event));
    const [x, y, spread] = grip();
    // Until the reader has zoomed, one finger scrolls the page.
    if (event.pointerType === "touch" && pointers.size === 1 && viewport.zoom <= 1) return;
    pan(x - oldX, y - oldY);
    if (spread && oldSpread) zoomBy(spread / oldSpread, x, y);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => pointers.delete(event.pointerId);
  // A trackpad's pinch comes as the wheel with ctrl; the wheel alone scrolls the page.
  canvas.addEventListener(
    "wheel",
    (event) => {
      if (!event.ctrlKey) return;
      event.preventDefault();
      zoomBy(Math.exp(-Math.max(-40, Math.min(event.deltaY, 40)) / 100), ...positionOf(event));
    },
    { passive: false },
  );
}
