// Steps through pictures that flipstep has already drawn as rows of [text, 256 × ink + paper].
const $ = (id) => document.getElementById(id);
const data = JSON.parse($("data").textContent);
const steps = data.steps.map(([number, level, text, title, place]) => ({ number, level, text, title, place }));
const [WIDE, TALL, BOLD, FRAME_MS] = [12, 24, 128, 70];
const pen = Object.assign($("picture"), { width: data.size[0] * WIDE, height: data.size[1] * TALL }).getContext("2d");
let rows, pictures, shownFile, timer, addressTimer;
let index = 0, playing = 0, speed = 1, playLevel = 1;

function paintCharacter(char, x, y) {
  const dots = char.codePointAt(0) - 0x2800;
  if ("█▀▄".includes(char)) {
    pen.fillRect(x, y + (char === "▄" ? TALL / 2 : 0), WIDE, char === "█" ? TALL : TALL / 2);
  } else if (dots >= 0 && dots < 256) {
    [1, 8, 2, 16, 4, 32, 64, 128].forEach((bit, n) => {
      if (dots & bit) pen.fillRect(x + 1 + (n % 2) * 6, y + 1 + (n >> 1) * 6, 4, 4);
    });
  } else if (char !== " ") {
    pen.fillText(char, x, y + 18, WIDE);
  }
}

function paint(picture) {
  picture.forEach((row, y) => {
    let x = 0;
    for (const [text, look] of rows[row]) {
      const chars = [...text];
      pen.fillStyle = data.colours[look & 255];
      pen.fillRect(x * WIDE, y * TALL, chars.length * WIDE, TALL);
      pen.fillStyle = data.colours[(look >> 8) & ~BOLD];
      pen.font = `${(look >> 8) & BOLD ? "bold " : ""}20px "DejaVu Sans Mono", Menlo, Consolas, monospace`;
      for (const char of chars) paintCharacter(char, x++ * WIDE, y * TALL);
    }
  });
}

function light(list, element) {
  list.querySelector(".now")?.classList.remove("now");
  element?.classList.add("now");
  const top = element ? element.offsetTop - list.scrollTop : 0;
  if (top < 0 || top > list.clientHeight - 40) list.scrollTop = element.offsetTop - list.clientHeight / 2;
}

function showSource([file, line]) {
  const [name, text] = data.sources[file];
  if (shownFile !== file) {
    shownFile = file;
    $("source").replaceChildren(...text.split("\n").map((code, n) => {
      const row = Object.assign(document.createElement("div"), { textContent: code });
      row.dataset.line = n + 1;
      return row;
    }));
  }
  $("file").textContent = `Source · ${name}${line ? `:${line}` : ""}`;
  light($("source"), $("source").children[line - 1]);
}

function show(target, animate) {
  // Going back is going on, in reverse.
  const between = !pictures || !animate ? [] : pictures[Math.max(index, target)].slice(0, -1);
  if (target < index) between.reverse();
  index = target;
  const step = steps[index], chapter = chapters.findLastIndex((each) => each <= index);
  $("sentence").textContent = step.text;
  $("count").textContent = `Step ${step.number}/${data.total}`;
  $("chapter").textContent = steps[chapters[chapter]]?.title ?? "";
  $("timeline").value = index;
  $("play").textContent = playing ? "pause" : "play";
  light($("chapters"), $("chapters").children[chapter]);
  if (step.place) showSource(step.place);
  else light($("source"), null);
  // Browsers limit how often the address may change.
  clearTimeout(addressTimer);
  addressTimer = setTimeout(() => history.replaceState(null, "", `#step=${step.number}`), playing ? 250 : 0);
  run(pictures ? [...between, pictures[index].at(-1)] : [], between.length ? 350 : 120);
}

function run(frames, rest) {
  clearTimeout(timer);
  if (frames.length) paint(frames[0]);
  if (frames.length > 1) timer = setTimeout(() => run(frames.slice(1), rest), FRAME_MS / speed);
  else if (playing) timer = setTimeout(() => advance(playing, playLevel), rest / speed);
}

function next(way, test) {
  for (let n = index + way; steps[n]; n += way) if (test(steps[n])) return n;
}

function advance(way, level) {
  const target = next(way, (step) => step.level <= level);
  if (target === undefined) playing = 0;
  show(target ?? index, target !== undefined && level > 0);
}

function seek(target) {
  playing = 0;
  show(target ?? index, false);
}

function play(way) {
  if (!steps[index + way]) index = way > 0 ? 0 : steps.length - 1;
  playing = way;
  advance(way, playLevel);
}

function follow() {
  const number = Number(/step=(\d+)/.exec(location.hash)?.[1] ?? data.opening);
  const found = steps.findIndex((step) => step.number >= number);
  seek(found < 0 ? steps.length - 1 : found);
}

const stepping = (way, level) => () => { playing = 0; advance(way, level); };
const differing = (way) => () => seek(next(way, (step) => data.differences.includes(step.number)));
const [first, last] = [() => seek(0), () => seek(steps.length - 1)];
const [faster, slower] = [() => (speed = Math.min(speed * 2, 16)), () => (speed = Math.max(speed / 2, 0.125))];
const keys = {
  ArrowRight: stepping(1, 1), ArrowLeft: stepping(-1, 1), ArrowDown: stepping(1, 2), ArrowUp: stepping(-1, 2),
  "]": stepping(1, 0), "[": stepping(-1, 0), PageDown: stepping(1, 0), PageUp: stepping(-1, 0),
  Home: first, g: first, End: last, G: last, x: differing(1), X: differing(-1),
  " ": () => (playing ? seek(index) : play(1)), r: () => play(playing < 0 ? 1 : -1),
  "+": faster, "=": faster, "-": slower, _: slower, d: () => (playLevel = 3 - playLevel),
};

const chapters = steps.flatMap((step, n) => (step.level === 0 ? [n] : []));
$("chapters").append(...chapters.map((n) =>
  Object.assign(document.createElement("button"), { textContent: steps[n].title, onclick: () => seek(n) })));
$("note").textContent = data.note;
Object.assign($("timeline"), { max: steps.length - 1, oninput: (event) => seek(Number(event.target.value)) });
for (const button of document.querySelectorAll("[data-key]")) button.onclick = keys[button.dataset.key];
addEventListener("hashchange", follow);
addEventListener("keydown", (event) => {
  if (!Object.hasOwn(keys, event.key) || event.ctrlKey || event.metaKey || event.altKey) return;
  event.preventDefault();
  keys[event.key]();
});
follow();

const packed = new Blob([Uint8Array.from(atob(data.pictures), (char) => char.charCodeAt(0))]);
new Response(packed.stream().pipeThrough(new DecompressionStream("gzip"))).json().then((unpacked) => {
  [rows, pictures] = unpacked;
  show(index, false);
});
