// The reader's own zoom and pan, which both sides share. x and y are in CSS pixels.
const viewport = { zoom: 1, x: 0, y: 0 };

function setViewport(zoom, x, y) {
  Object.assign(viewport, { zoom, x, y });
  for (const button of document.querySelectorAll(".reset")) button.hidden = zoom === 1 && !x && !y;
  repaint();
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
