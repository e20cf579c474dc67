// The reader's own zoom and pan, which both sides share. x and y are in CSS pixels.
const viewport = { zoom: 1, x: 0, y: 0 };

function setViewport(zoom, x, y) {
  Object.assign(viewport, { zoom, x, y });
  keepInFrame();
  repaint();
}

// Returns points that bound a layer, as x and y in one list.
function cornersOf({ kind, at, rows, cols }) {
  if (kind === "bitmap") return [at[0], at[1], at[0] + cols, at[1] + rows];
  if (kind === "fill" || kind === "outline") return [at[0], at[1], at[0] + at[2], at[1] + at[3]];
  return at;
}

// Limits the pan, so that some of the picture always lies at the middle of its frame.
function keepInFrame() {
  if (viewport.x || viewport.y) {
    const { canvas } = sides.at(-1),
      { layers, camera } = keyframeOf(steps[index].sides.at(-1).still);
    const cell = lensOf(canvas, camera, viewport).cell / devicePixelRatio;
    ["x", "y"].forEach((axis, n) => {
      let low = camera[n],
        high = low;
      for (const numbers of layers.map(cornersOf))
        for (let at = n; at < numbers.length; at += 2)
          [low, high] = [Math.min(low, numbers[at]), Math.max(high, numbers[at])];
      const [least, most] = [high, low].map((end) => (camera[n] - end) * cell);
      viewport[axis] = Math.min(Math.max(viewport[axis], least), most);
    });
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
