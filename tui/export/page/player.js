// Which step is shown, how it is reached, and the address that leads back to it.
const reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
const MOVE = 1;
const DETAIL = 2;
const ADDRESS_MS = 400; // between changes of the address
const DETAIL_MS = 250; // for each step, when details are played too
const SHORTEST_MS = 110; // of a step that is animated
const LATEST_MS = 200; // that play makes up for, as when its tab has been hidden
const LEAD_IN = 0.12; // the share of an animation that leads to its first keyframe
let steps,
  index = 0,
  playLevel = MOVE,
  speed = 1;
let playing = 0; // 1 forward, -1 in reverse, 0 while paused
let motion,
  frame,
  playTimer,
  addressTimer,
  addressAt = -Infinity;
let undoStack = []; // the latest steps taken, so that the opposite key undoes each exactly
let dueAt = 0; // when play shows its next step

// Returns the index of the nearest step in this direction that passes the test.
function next(direction, test, from = index) {
  for (let n = from + direction; steps[n]; n += direction) if (test(steps[n])) return n;
}

function repaint() {
  frame ??= requestAnimationFrame(paintNow);
}

function paintNow() {
  cancelAnimationFrame(frame);
  frame = null;
  const t = motion ? (performance.now() - motion.start) / motion.ms : 1;
  if (t >= 1) motion = null;
  sides.forEach(({ canvas }, side) => {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) =>
      Math.round(length * devicePixelRatio),
    );
    if (!width || !height) return;
    if (canvas.width !== width || canvas.height !== height)
      Object.assign(canvas, { width, height });
    if (!motion) return paint(canvas, keyframeOf(steps[index].sides[side].still), viewport);
    const keyframes = motion.keyframes[side],
      spans = keyframes.length - 2,
      time = motion.direction > 0 ? t : 1 - t;
    // The first keyframe is wherever the reader came from, and leads in to the step's own.
    let place = !spans
      ? time
      : time < LEAD_IN
        ? time / LEAD_IN
        : 1 + (spans * (time - LEAD_IN)) / (1 - LEAD_IN);
    const n = Math.min(Math.floor(place), spans);
    place -= n;
    paintBetween(
      canvas,
      keyframes[n],
      keyframes[n + 1],
      spans > 1 ? place : place * place * (3 - 2 * place),
      viewport,
    );
  });
  if (motion) repaint();
}

// Returns the animation to a step. Stepping back plays the later step's animation in reverse.
function motionTo(target, ms) {
  const [early, late] = [Math.min(index, target), Math.max(index, target)].map((n) => steps[n]);
  if (reducedMotion.matches || early === late || !ms) return null;
  const keyframes = late.sides.map(({ keyframes: between = [], still }, side) =>
    [early.sides[side].still, ...between, still].map(keyframeOf),
  );
  return { keyframes, ms, direction: target - index, start: performance.now() };
}

// Browsers limit how often the address may change.
function writeAddress() {
  clearTimeout(addressTimer);
  const wait = addressAt + ADDRESS_MS - performance.now();
  if (wait > 0) return void (addressTimer = setTimeout(writeAddress, wait));
  addressAt = performance.now();
  try {
    history.replaceState(null, "", `#step=${steps[index].number}`);
  } catch (error) {
    // A page in a frame may have no address of its own.
    if (!["SecurityError", "NS_ERROR_FAILURE"].includes(error.name)) throw error;
  }
}

function show(target, ms = 0) {
  motion = motionTo(target, ms);
  index = target;
  const step = steps[index];
  showPanels(step, playing);
  keepInFrame();
  $("count").textContent = `Step ${step.number}/${data.total}`;
  Object.assign($("timeline"), { value: index, ariaValueText: `Step ${step.number}` });
  $("chapters").value = next(-1, (other) => other.chapter, index + 1) ?? 0;
  for (const button of $("differences").children) {
    button.ariaDisabled =
      next(button.dataset.key === "x" ? 1 : -1, (other) => other.differs) === undefined;
  }
  writeAddress();
  paintNow();
}

function setPlaying(direction) {
  const hasPaused = playing && !direction;
  clearTimeout(playTimer);
  playing = direction;
  $("play").lastChild.textContent = direction ? "pause" : "play";
  $("play")
    .querySelector("path")
    .setAttribute("d", direction ? "M7 5h2v14H7zM15 5h2v14h-2z" : "M7 5l12 7-12 7z");
  if (!hasPaused) return;
  addressAt = -Infinity;
  writeAddress();
}

const msOf = (target) => (1000 * data.seconds[steps[Math.max(index, target)].kind]) / speed;

function seek(target = index) {
  setPlaying(0);
  undoStack = [];
  show(target);
}

function step(direction, level) {
  setPlaying(0);
  const last = undoStack.at(-1),
    undoes = last?.direction === -direction && last.level === level;
  // Just before a crash come only the prints of its traceback, which show none of its state.
  const leavesCrash = direction < 0 && steps[index].kind === "error";
  const stops = (other) => (leavesCrash ? other.kind !== "print" : other.level <= level);
  const target = undoes ? undoStack.pop().from : next(direction, stops);
  if (target === undefined) return;
  if (!undoes) undoStack.push({ direction, level, from: index });
  show(target, msOf(target));
}

// Plays the next step. It skips any whose time has passed, so a slow device takes no longer.
function advance() {
  let target = index,
    ms = 0;
  const now = performance.now();
  dueAt = Math.max(dueAt, now - LATEST_MS);
  do {
    const following = next(playing, (other) => other.level <= playLevel, target);
    if (following === undefined) break;
    target = following;
    ms = Math.max(steps[target].ms ?? 0, playLevel === DETAIL ? DETAIL_MS : 0) / speed;
  } while ((dueAt += ms) < now);
  if (target === index) return setPlaying(0);
  show(target, ms > SHORTEST_MS ? Math.min(msOf(target), 0.8 * ms) : 0);
  playTimer = setTimeout(advance, dueAt - performance.now());
}

function play(direction) {
  undoStack = [];
  setPlaying(direction);
  dueAt = performance.now();
  if (steps[index + direction]) return advance();
  show(direction > 0 ? 0 : steps.length - 1);
  dueAt += 1500 / speed;
  playTimer = setTimeout(advance, 1500 / speed);
}

// Goes to the step in the event's own address, since a throttled write may have replaced it by now.
function follow(event) {
  const number = /step=(\d+)/.exec(new URL(event?.newURL ?? location).hash)?.[1];
  if (number) goToNumber(Number(number));
  else seek(next(1, (other) => other.number >= data.opening, -1) ?? steps.length - 1);
  revealPicture();
}

function setSpeed(value) {
  speed = value;
  const speeds = [...new Set([0.25, 0.5, 1, 2, 4, 8, 16, value])].sort((one, other) => one - other);
  $("speed").replaceChildren(
    ...speeds.map((other) => new Option(`${other}×`, other, false, other === value)),
  );
}

const jump = (direction, field) => () => seek(next(direction, (other) => other[field]));
const [first, last] = [() => seek(0), () => seek(steps.length - 1)];
const [faster, slower] = [
  () => setSpeed(Math.min(speed * 2, 16)),
  () => setSpeed(Math.max(speed / 2, 0.125)),
];
const keys = {
  ArrowRight: () => step(1, MOVE),
  ArrowLeft: () => step(-1, MOVE),
  ArrowDown: () => step(1, DETAIL),
  ArrowUp: () => step(-1, DETAIL),
  "]": jump(1, "chapter"),
  "[": jump(-1, "chapter"),
  x: jump(1, "differs"),
  X: jump(-1, "differs"),
  Home: first,
  g: first,
  End: last,
  G: last,
  p: () => (playing ? seek() : play(1)),
  r: () => play(playing < 0 ? 1 : -1),
  d: () => (playLevel = MOVE + DETAIL - playLevel),
  "+": faster,
  "=": faster,
  "-": slower,
  _: slower,
  "/": () => ($("goal").focus(), $("goal").select()),
  z: () => zoomBy(2),
  Z: () => zoomBy(0.5),
  0: () => setViewport(1, 0, 0),
  h: () => pan(60, 0),
  j: () => pan(0, -60),
  k: () => pan(0, 60),
  l: () => pan(-60, 0),
};

function onKey(event) {
  if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  if (event.target === $("goal") || (event.shiftKey && /Arrow|Home|End/.test(event.key))) return;
  // A list keeps its own keys, and a pane those that scroll it.
  if (event.target.matches("select") && !/Left|Right/.test(event.key)) return;
  if (event.target.matches(".pane") && /Up|Down|Home|End/.test(event.key)) return;
  event.preventDefault();
  keys[event.key]();
}

function start() {
  steps = data.steps;
  readColours();
  buildSides();
  setSpeed(data.speed);
  steps.forEach(
    (other, n) =>
      (other.chapter || !n) && $("chapters").append(new Option(other.chapter ?? "Start", n)),
  );
  $("chapters").onchange = ({ target }) => (seek(Number(target.value)), target.blur());
  $("speed").onchange = ({ target }) => ((speed = Number(target.value)), target.blur());
  watchGoal();
  $("count").style.width = `${6 + 2 * String(data.total).length}ch`;
  Object.assign($("timeline"), {
    max: steps.length - 1,
    oninput: (event) => seek(Number(event.target.value)),
  });
  for (const button of document.querySelectorAll("[data-key]"))
    button.onclick = keys[button.dataset.key];
  $("differences").hidden = sides.length < 2;
  $("controls").hidden = document.querySelector("main").hidden = false;
  for (const { canvas } of sides) {
    watchGestures(canvas);
    new ResizeObserver(repaint).observe(canvas);
  }
  matchMedia("(prefers-color-scheme: light)").onchange = () => (readColours(), repaint());
  addEventListener("resize", repaint);
  addEventListener("hashchange", follow);
  addEventListener("keydown", onKey);
  follow();
}

unpack().then(
  start,
  () =>
    ($("failure").textContent =
      "This page could not be unpacked: the file is damaged, or the browser is too old."),
);
