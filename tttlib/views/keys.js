// Keys and clicks inside one panel: no key edits the notebook, and arrows walk the board.

const SQUARES = ".ttt-board > button";
const DOUBLE_CLICK = 500; // milliseconds

// Run the cell, or save. Every other shortcut of the notebook stops at the panel.
function isForTheNotebook(event) {
  const control = event.ctrlKey || event.metaKey;
  if (event.altKey) return false;
  if (event.key === "Enter") return event.shiftKey || control;
  return control && event.key.toLowerCase() === "s";
}

function walk(square, event) {
  const board = square.parentElement;
  const squares = [...board.children];
  const cols = Number(getComputedStyle(board).getPropertyValue("--cols"));
  const here = squares.indexOf(square);
  const rowStart = here - (here % cols);
  const rowEnd = rowStart + cols - 1;
  const there = {
    ArrowUp: here - cols,
    ArrowDown: here + cols,
    ArrowLeft: Math.max(here - 1, rowStart),
    ArrowRight: Math.min(here + 1, rowEnd),
    Home: rowStart,
    End: rowEnd,
  }[event.key];
  if (there === undefined) return;
  event.preventDefault(); // or the page scrolls
  squares[there]?.focus();
}

// Leaving the box sends its text to Python, so the click cannot arrive before the text.
function submit(panel, event) {
  const button = panel.querySelector(".ttt-submit");
  if (!button) return;
  event.preventDefault(); // or this Enter would press the button too
  button.focus();
  button.click();
}

function leave(panel) {
  document.activeElement.blur();
  panel.closest(".jp-Cell")?.focus({ preventScroll: true });
}

// Tab reaches one square only: the one that last had the focus.
function keepOneTabStop(panel) {
  const squares = [...panel.querySelectorAll(SQUARES)].filter((each) => each.closest(".ttt") === panel);
  const stop =
    squares.find((square) => square === document.activeElement) ??
    squares.find((square) => square.getAttribute("tabindex") === "0") ??
    squares[0];
  for (const square of squares) square.tabIndex = square === stop ? 0 : -1;
}

// In Connect Four the same square can be played again, so a double click would be two moves.
function dropSecondClicks(panel) {
  let last = {};
  const onClick = (event) => {
    const isByPointer = event.detail > 0;
    const isSecond = event.target === last.target && event.timeStamp - last.time < DOUBLE_CLICK;
    if (isByPointer && isSecond && event.target.matches(SQUARES)) event.stopPropagation();
    else last = { target: event.target, time: event.timeStamp };
  };
  panel.addEventListener("click", onClick, { capture: true });
}

// What ipywidgets has no setting for. A live region has to outlast the text in it.
function nameTheParts(panel) {
  for (const square of panel.querySelectorAll(SQUARES)) square.setAttribute("aria-label", square.title);
  for (const news of panel.querySelectorAll("[role=status], [role=alert]")) {
    news.closest(".widget-html-content")?.setAttribute("aria-live", "polite");
  }
  const [play, stop] = panel.querySelectorAll(".widget-play button");
  play?.setAttribute("aria-label", "Play or pause");
  stop?.setAttribute("aria-label", "Stop");
}

function attach(panel) {
  panel.tabIndex = -1; // a click between the controls also keeps the focus in here
  panel.addEventListener("keydown", (event) => {
    if (isForTheNotebook(event)) return;
    event.stopPropagation();
    if (event.key === "Escape") leave(panel);
    if (!event.target.matches(SQUARES)) return;
    if (event.key === "Enter" && event.repeat) event.preventDefault(); // a held key is one move
    walk(event.target, event);
  });
  dropSecondClicks(panel);
  // A text box keeps its keys to itself, so these two are caught on their way down to it.
  const inTextBox = (event) => {
    if (isForTheNotebook(event) || !event.target.matches(".widget-text input")) return;
    if (event.key === "Escape") leave(panel);
    else if (event.key === "Enter" && !event.isComposing) submit(panel, event);
  };
  panel.addEventListener("keydown", inTextBox, { capture: true });
  panel.addEventListener("focusin", () => keepOneTabStop(panel));
  const refresh = () => {
    keepOneTabStop(panel);
    nameTheParts(panel);
  };
  const changes = { childList: true, subtree: true, attributeFilter: ["title"] };
  new MutationObserver(refresh).observe(panel, changes);
  refresh();
}

function render({ el }) {
  // A widget is rendered before it is put into its parent.
  const waiting = setInterval(() => {
    const panel = el.closest(".ttt");
    if (!panel) return;
    clearInterval(waiting);
    attach(panel);
  }, 20);
  return () => clearInterval(waiting);
}

export default { render };
