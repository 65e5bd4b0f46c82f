// Steps through a game. A page calls `showReplay(element, data)`, with the data of `replay_data`.
// The board has the classes of `Grid` in panel.py, so that style.css draws it.

function addPart(parent, tag, className = "", textContent = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className, textContent }));
}

// What stands in `backticks` is code.
function addWords(parent, text) {
  const words = addPart(parent, "p");
  text.split(/`([^`]*)`/).forEach((part, at) => addPart(words, at % 2 ? "code" : "span", "", part));
}

function addButton(parent, text, action) {
  return Object.assign(addPart(parent, "button", "", text), { type: "button", onclick: action });
}

function drawSquares(board, look, picture, looksOf) {
  const { rows, cols } = picture;
  board.replaceChildren();
  board.className = `ttt-board ttt-${look} ttt-rows-${rows} ttt-cols-${cols}`;
  board.style.cssText = `--rows: ${rows}; --cols: ${cols}`;
  const spoken = [];
  for (let row = 0; row < rows; row++) {
    const texts = [];
    for (let col = 0; col < cols; col++) {
      const key = `${row},${col}`;
      const text = picture[key] ?? " ";
      const sign = text.split(": ").at(-1);
      const square = addPart(board, "button", "jupyter-button", sign);
      const looks = { X: /^X\b/.test(text), O: /^O\b/.test(text), ...looksOf(key) };
      Object.assign(looks, { stick: sign === "|", gap: !text, long: sign.length > 2 });
      for (const name in looks) square.classList.toggle(`ttt-${name}`, looks[name]);
      square.inert = true;
      if (text) texts.push(looks.stick ? "stick" : text.trim() || "empty");
    }
    spoken.push(`Row ${row}: ${texts.join(", ")}.`);
  }
  board.setAttribute("aria-label", spoken.join(" "));
}

// Returns a function that adds the data of `review_data`.
function showReplay(element, game) {
  element.replaceChildren();
  const whole = addPart(element, "div", "ttt ttt-replay");
  const board = addPart(whole, "div");
  const side = addPart(whole, "div", "ttt-side");
  // The buttons come before all text, so that no text can move them.
  const [buttons, news, about, box] = ["buttons", "news", "about", "review"].map((name) =>
    addPart(side, "div", `ttt-replay-${name}`),
  );
  const last = game.steps.length;
  const pictures = [game.start];
  for (const [, , changes] of game.steps) pictures.push({ ...pictures.at(-1), ...changes });
  let at = last;
  let blamed; // the number of the move that lost

  function show(picture, words, look) {
    const before = pictures[at - 1] ?? picture;
    drawSquares(board, game.look, picture, (key) => {
      const isNew = (picture[key] ?? " ") !== (before[key] ?? " ");
      const won = picture === pictures[last] && game.won.includes(key);
      return { [look]: isNew, won };
    });
    news.replaceChildren(words);
    if (picture.caption) addPart(news, "small", "", ` ${picture.caption}`);
    [...buttons.children].forEach((button, place) => {
      button.setAttribute("aria-disabled", at === (place < 2 ? 0 : last)); // it keeps the focus
    });
  }

  function go(to) {
    at = Math.max(0, Math.min(last, to));
    if (!at) return show(pictures[0], "The start.", "last");
    const [mark, move] = game.steps[at - 1];
    let words = `Move ${at} of ${last}: ${mark} played ${move}`;
    if (at <= game.opening) words += ", in the random opening";
    if (at === blamed?.number) words += blamed.isProved ? ", which lost" : ", perhaps a mistake";
    show(pictures[at], `${words}.`, at === blamed?.number ? "blamed" : "last");
  }

  const ways = [
    ["First", "Home", () => go(0)],
    ["Back", "ArrowLeft", () => go(at - 1)],
    ["Next", "ArrowRight", () => go(at + 1)],
    ["Last", "End", () => go(last)],
  ];
  for (const [text, key, action] of ways) {
    addButton(buttons, text, action).setAttribute("aria-keyshortcuts", key);
  }
  whole.tabIndex = -1;
  whole.addEventListener("keydown", (event) => {
    const way = ways.find(([, key]) => key === event.key);
    if (!way || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    way[2]();
  });
  board.setAttribute("role", "img");
  news.setAttribute("role", "status");
  box.setAttribute("aria-live", "polite");

  for (const mark of "XO") {
    const line = addPart(about, "p", `ttt-replay-player ttt-${game.look}`);
    addPart(line, "b", `ttt-${mark}`, mark);
    addPart(line, "span", "", ` ${game[mark]}`);
    if (game.result === mark) addPart(line, "strong", "", game.forfeit ? " won by forfeit" : " won");
  }
  if (game.result === "draw") addWords(about, "The game was a draw.");
  if (game.forfeit) addWords(about, game.forfeit);
  if (game.opening) addWords(about, `The random opening lasted until move ${game.opening}.`);
  go(last);

  return ({ words = ["Searching for the move that lost…"], turn, code, better, is_proved, swaps }) => {
    box.replaceChildren();
    for (const text of words) addWords(box, text);
    const loser = game.result === "X" ? "O" : "X";
    if (better) {
      const [move, picture] = better;
      const choices = addPart(box, "p", "ttt-replay-buttons");
      blamed = { number: turn + 1, isProved: is_proved };
      addButton(choices, `Show move ${turn + 1}`, () => go(turn + 1));
      addButton(choices, `Show ${move} instead`, () => {
        at = turn + 1;
        show(picture, `Move ${at}, if ${loser} had played ${move}.`, "better");
      });
      if (at === last) go(turn + 1);
    }
    if (!code) return;
    addWords(box, `To try a player on the board that ${loser} was handed for move ${turn + 1}:`);
    addPart(box, "pre", "", `board = ${code}`);
    if (loser === "X" && swaps) addWords(box, "Its own marks are O there, as for every player.");
  };
}

function render({ model, el }) {
  const showReview = showReplay(el, model.get("game"));
  const update = () => showReview(model.get("review"));
  update();
  model.on("change:review", update);
  model.send({}); // asks for the review
  return () => model.off("change:review", update);
}

export default { render };
