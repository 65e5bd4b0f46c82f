// Steps through a game. A page calls `showReplay(element, data)`, with the data of `replay_data`.
// The board has the classes of style.css.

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

function drawSquares(board, picture, classesOf) {
  board.replaceChildren();
  board.style.setProperty("--rows", picture.rows);
  board.style.setProperty("--cols", picture.cols);
  const spoken = [];
  for (let row = 0; row < picture.rows; row++) {
    const texts = [];
    for (let col = 0; col < picture.cols; col++) {
      const text = picture[[row, col]] ?? " ";
      const square = addPart(board, "button", "jupyter-button", text);
      square.inert = true;
      square.classList.add(...classesOf(`${row},${col}`));
      if (text === "X" || text === "O") square.classList.add(`ttt-${text}`);
      texts.push(text.trim() || "empty");
    }
    spoken.push(`Row ${row}: ${texts.join(", ")}.`);
  }
  board.setAttribute("aria-label", spoken.join(" "));
}

function showReplay(element, game) {
  element.replaceChildren();
  const whole = addPart(element, "div", "ttt ttt-replay");
  const board = addPart(whole, "div", `ttt-board ttt-${game.look}`);
  const side = addPart(whole, "div", "ttt-side");
  // The buttons come before all text, so that no text can move them.
  const [buttons, news, about] = ["buttons", "news", "about"].map((name) =>
    addPart(side, "div", `ttt-replay-${name}`),
  );
  const last = game.steps.length;
  const pictures = [game.start];
  for (const [, , changes] of game.steps) pictures.push({ ...pictures.at(-1), ...changes });
  let at = last;

  function go(to) {
    at = Math.max(0, Math.min(last, to));
    const [mark, move, changes = {}] = game.steps[at - 1] ?? [];
    drawSquares(board, pictures[at], (key) => [
      ...(key in changes ? ["ttt-last"] : []),
      ...(at === last && game.won.includes(key) ? ["ttt-won"] : []),
    ]);
    const how = at <= game.opening ? ", in the random opening" : "";
    news.textContent = at ? `Move ${at} of ${last}: ${mark} played ${move}${how}.` : "The start.";
    [...buttons.children].forEach((button, place) => {
      button.setAttribute("aria-disabled", at === (place < 2 ? 0 : last)); // it keeps the focus
    });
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
}

function render({ model, el }) {
  el.style.width = "100%";
  showReplay(el, model.get("game"));
}

export default { render };
