// Everything around the picture. Text goes in only as text, never as markup.
const DIFFERENCES = [
  ["fault", "only on this side"],
  ["fault_paper", "only on the other side"],
];
const sides = [];
const opened = new Set(); // the paths of the containers that the reader has opened

function make(tag, className, ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

// Gives an element the colour of a role.
function inked(element, role, property = "color") {
  element.style[property] = `var(--${data.roles[role & ~BOLD]}${property === "color" ? "-text" : ""})`;
  return element;
}

function addPanel(title, className, isHalf) {
  const pane = Object.assign(make("div", `pane ${className}`), {
    tabIndex: 0,
    role: "region",
    ariaLabel: title,
  });
  $("panels").append(make("section", isHalf ? "half" : "", make("h2", "", title), pane));
  return pane;
}

function buildSides() {
  const isTwo = data.sides.length > 1,
    has = (test) => data.steps.some((step) => step.sides.some(test));
  document.body.classList.toggle("two", isTwo);
  document.body.classList.toggle("program", "rows" in data);
  $("advice").replaceChildren(...sentenceOf($("advice").textContent));
  for (const { title, ink } of data.sides) {
    const figure = $("side").content.firstElementChild.cloneNode(true),
      part = (name) => figure.querySelector(name);
    inked(part(".title"), ink).textContent = title;
    figure.style.setProperty("--side", `var(--${data.roles[ink]})`);
    $("sides").append(figure);
    sides.push({
      figure,
      part,
      canvas: part("canvas"),
      named: (name) => (title ? `${name} · ${title}` : name),
    });
  }
  const add = (name, className, isHalf) =>
    sides.forEach((side) => (side[className] = addPanel(side.named(name), className, isHalf)));
  if (data.sources.length) add("Source", "source", false);
  if (!data.rows) return;
  if (data.sources.length) {
    add("Variables", "variables", true);
    add("Call stack", "calls", true);
  }
  if (has(({ panels: [, , , output] }) => data.arrays[output].slice(1).some(Boolean)))
    add("Output", "output", false);
  if (has(({ panels: [, , helpers] }) => data.panels[helpers].length))
    add("Grid helpers", "helpers", false);
}

function rowOf([name, value, isLit], between, tag = "div") {
  if (value === null) return make("div", "head", name);
  return make(tag, isLit ? "now" : "", make("span", "name", name), name && between, value);
}

// Returns a variable's row. A container opens, and stays open from step to step.
function variableOf(row, parent = "") {
  const [name, , , members] = row,
    path = `${parent} ${name}`;
  if (members === undefined) return rowOf(row, " = ");
  const details = make("details", "", rowOf(row, " = ", "summary"));
  const fill = () =>
    details.append(...data.panels[members].map((it) => variableOf(data.rows[it], path)));
  if ((details.open = opened.has(path))) fill();
  details.ontoggle = () => {
    opened[details.open ? "add" : "delete"](path);
    if (details.open && details.children.length === 1) fill();
  };
  return details;
}

function helperOf(row) {
  const link = Object.assign(rowOf(row, ": ", "a"), { href: `#step=${row[3]}` });
  return make("div", "", link);
}

// Names in backticks are code, and numbers stand out. What was printed is left as it is.
function sentenceOf(text, kind) {
  if (kind === "print") return [text];
  if (!text) return [];
  return text.split(/(`[^`]+`|-?\b\d+(?:[,×]-?\d+)*\b)/).map((piece, n, pieces) => {
    if (n % 2 === 0) return piece;
    return piece[0] === "`" ? make("code", "", piece.slice(1, -1)) : numberIn(piece, pieces[n - 1]);
  });
}

function scrollIntoView(pane, row) {
  const top = row.offsetTop - pane.scrollTop;
  if (top < 0 || top + row.offsetHeight > pane.clientHeight - 20) {
    pane.scrollTop = row.offsetTop - Math.max(pane.clientHeight - row.offsetHeight, 0) / 2;
  }
}

function showSource(side, [file, line] = [side.file ?? 0, 0]) {
  const pane = side.source,
    [name, lines] = data.sources[file];
  if (side.file !== file) {
    side.file = file;
    pane.replaceChildren();
    lines.forEach((spans, n) => {
      const row = pane.appendChild(
        make("div", "", ...spans.map(([text, ink]) => inked(make("span", "", text), ink))),
      );
      row.dataset.line = n + 1;
      row.style.setProperty(
        "--hang",
        `${7 + Math.min(/^ */.exec(row.textContent)[0].length, 24)}ch`,
      );
    });
  }
  const row = pane.children[line - 1];
  pane.previousSibling.textContent = side.named(row ? `${name}:${line}` : name);
  pane.querySelector(".now")?.classList.remove("now");
  side.part(".line").textContent = row ? `${line}: ${row.textContent.trim()}` : "";
  if (!row) return;
  row.classList.add("now");
  scrollIntoView(pane, row);
}

function showProgram(side, [variables, calls, helpers, output]) {
  for (const [pane, panel, shown] of [
    [side.variables, variables, variableOf],
    [side.calls, calls, (row) => rowOf(row, " ")],
    [side.helpers, helpers, helperOf],
  ])
    pane?.replaceChildren(...data.panels[panel].map((row) => shown(data.rows[row])));
  if (!side.output || side.printed === output) return;
  side.printed = output;
  side.output.replaceChildren(make("div", "", decoder.decode(bytesOf(output))));
  side.output.scrollTop = side.output.scrollHeight;
}

// Shows the legend, followed by the meaning of any other ink, sign or word that is shown.
function showKey({ sides: views, kind }) {
  const swatch = (role) => inked(make("i"), role, "background");
  const [caption, keys, marks] = data.legends[views.at(-1).legend];
  const entries = keys.map((parts) =>
    parts.flatMap(([part, ink]) =>
      Array.isArray(part) ? part.map(swatch) : inked(make("span", "", part), ink),
    ),
  );
  const explained = keys
    .flat()
    .flatMap(([part, ink]) => (Array.isArray(part) ? part : ink & ~BOLD));
  const drawn = views.flatMap((view) => keyframeOf(view.still).layers);
  const layers = drawn.filter((layer) => layer.kind !== "label");
  const isUsed = (role) =>
    layers.some((layer) =>
      layer.kind === "bitmap"
        ? bytesOf(layer.array).some((cell) => (cell & ~CROSSED) === role)
        : layer.role === role,
    );
  for (const [role, meaning] of data.keysByKind[kind] ?? data.key)
    if (!explained.includes(role) && isUsed(role)) entries.push([swatch(role), ` ${meaning}`]);
  for (const [name, meaning] of views.length > 1 ? DIFFERENCES : []) {
    const role = data.roles.indexOf(name);
    if (layers.some((layer) => layer.kind === "points" && layer.role === role))
      entries.push([swatch(role), ` ${meaning}`]);
  }
  const wordsIn = ({ text }) => text?.match(new RegExp(data.word, "g")) ?? [];
  // A lone letter in the picture is a cell or a plain tag, and needs no word.
  const words = [...views.flatMap(wordsIn), ...drawn.flatMap(wordsIn).filter((it) => it[1])];
  for (const [sign, meaning] of [...marks, ...[...new Set(words)].map((it) => [it, data.words[it]])])
    entries.push([make("b", "", sign), ` ${meaning}`]);
  if (caption) entries.unshift([caption]);
  $("key").replaceChildren(...entries.map((parts) => make("li", "", ...parts)));
}

function showAnswers(number) {
  $("answers").replaceChildren(
    ...data.answers.map(([from, value, wrong], n) => {
      const box = make(
        "div",
        "",
        make("dt", "", `Part ${n + 1}`),
        make("dd", "", number >= from ? value : "…"),
      );
      if (wrong !== null && number >= from)
        box.append(make("dd", "wrong", `faulty: ${wrong}`));
      return box;
    }),
  );
}

function showPanels(step, isPlaying) {
  sides.forEach((side, n) => {
    const view = step.sides[n],
      sentence = side.part(".sentence");
    sentence.ariaLive = isPlaying ? "off" : "polite";
    sentence.replaceChildren(...sentenceOf(view.text, step.kind));
    side.canvas.ariaLabel = side.named(`The picture at step ${step.number}`);
    side.part(".remark").replaceChildren(...sentenceOf(view.note));
    side.figure.classList.toggle("differs", Boolean(step.differs));
    if (side.source) showSource(side, view.at);
    if (view.panels) showProgram(side, view.panels);
  });
  $("warnings").textContent = step.warnings?.join("\n") ?? "";
  $("status").textContent = "";
  showKey(step);
  showAnswers(step.number);
}
