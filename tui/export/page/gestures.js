// The reader's own zoom and pan, which both sides share. x and y are in CSS pixels.
const look = { zoom: 1, x: 0, y: 0 };

function setLook(zoom, x, y) {
  Object.assign(look, { zoom, x, y });
  for (const button of document.querySelectorAll(".reset")) button.hidden = zoom === 1 && !x && !y;
  repaint();
}

const pan = (across, down) => setLook(look.zoom, look.x + across, look.y + down);

// About a point that is measured from the canvas's centre.
function zoomBy(factor, x = 0, y = 0) {
  const zoom = Math.min(Math.max(look.zoom * factor, 1 / 16), 64), by = zoom / look.zoom;
  setLook(zoom, x + (look.x - x) * by, y + (look.y - y) * by);
}

function watchGestures(canvas) {
  const fingers = new Map();
  const placeOf = (event) => [event.offsetX - canvas.clientWidth / 2, event.offsetY - canvas.clientHeight / 2];
  const grip = () => {
    const [one, other = one] = fingers.values();
    return [(one[0] + other[0]) / 2, (one[1] + other[1]) / 2, Math.hypot(one[0] - other[0], one[1] - other[1])];
  };
  canvas.onpointerdown = (event) => {
    if (event.button) return;
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, placeOf(event));
  };
  canvas.onpointermove = (event) => {
    if (!fingers.has(event.pointerId)) return;
    const [oldX, oldY, oldSpread] = grip();
    fingers.set(event.pointerId, placeOf(event));
    const [x, y, spread] = grip();
    pan(x - oldX, y - oldY);
    if (spread && oldSpread) zoomBy(spread / oldSpread, x, y);
  };
  canvas.onpointerup = canvas.onpointercancel = (event) => fingers.delete(event.pointerId);
  // A trackpad's pinch comes as the wheel with ctrl; the wheel alone scrolls the page.
  canvas.addEventListener("wheel", (event) => {
    if (!event.ctrlKey) return;
    event.preventDefault();
    zoomBy(Math.exp(-Math.max(-40, Math.min(event.deltaY, 40)) / 100), ...placeOf(event));
  }, { passive: false });
}
