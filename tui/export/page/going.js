// Going to a step by its number, by a name such as "tile 2311", by its line, or by words.

function tell(text) {
  $("status").textContent = text;
}

function revealPicture() {
  if ($("stage").getBoundingClientRect().top < 0) scrollTo(0, 0);
}

// Goes to the step of this number; or to the next one that the page holds, and says so.
function goToNumber(number) {
  seek(next(1, (other) => other.number >= number, -1) ?? steps.length - 1);
  if (steps[index].number !== number)
    tell(`Step ${number} is not in this page. This is step ${steps[index].number}.`);
}

function goTo(text) {
  const wanted = text.trim().toLowerCase().replace(/\s+/g, " ").replaceAll("′", "'");
  const number = /^(?:step )?(\d+)$/.exec(wanted)?.[1];
  const name = [wanted, `tile ${wanted}`].find((it) => Object.hasOwn(data.named, it));
  if (name || number) return goToNumber(name ? data.named[name] : Number(number));
  const line = data.rows && /^line (\d+)$/.exec(wanted)?.[1]; // only a program's page has rows
  const holds = (step) => {
    const { text: sentence, at } = step.sides.at(-1);
    if (line) return at?.[1] === Number(line);
    const words = `${step.chapter ?? ""}\n${sentence}`.toLowerCase();
    const numbers = words.match(/\d+/g) ?? [];
    return wanted
      .split(" ")
      .every((word) => (/^\d+$/.test(word) ? numbers.includes(word) : words.includes(word)));
  };
  const found = next(1, holds) ?? next(1, holds, -1);
  if (found === undefined) return tell(`No step in this page matches ${text}.`);
  seek(found);
  if (data.nouns.includes(/^(\w+) \d+$/.exec(wanted)?.[1]))
    tell(`No step is that of ${wanted}. This one has those words.`);
}

// Returns a number in a sentence, as a link if it names a tile, a pattern or a fold.
function numberIn(piece, before) {
  const names = [`${/\w*(?= $)/.exec(before)?.[0].toLowerCase()} ${piece}`, `tile ${piece}`];
  const name = names.find((it) => Object.hasOwn(data.named, it));
  if (!name) return make("b", "", piece);
  return Object.assign(make("a", "", piece), { href: `#step=${data.named[name]}` });
}

function watchGoal() {
  const example = Object.keys(data.named)[0];
  $("goal").placeholder = `Go to a step, ${example ? `${example}, ` : ""}${data.rows ? "line 12, " : ""}or words`;
  $("going").onsubmit = (event) => {
    event.preventDefault();
    if ($("goal").value.trim()) goTo($("goal").value);
    document.activeElement.blur();
    revealPicture();
  };
}
