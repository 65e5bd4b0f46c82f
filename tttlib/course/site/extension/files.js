// Rename, Upload, Download and Start Lesson Afresh. Whatever is replaced is kept as a copy.
import { dropDraft, hasDraft, withDraft } from "./drafts.js";
import { closeEverywhere } from "./saving.js";

let app, drive, lite; // `lite` has the drive's methods as JupyterLite wrote them

const open = (path) => app.commands.execute("docmanager:open", { path });
const notify = (message) =>
  app.commands.execute("apputils:notify", { message, options: { autoClose: 15000 } });
const stored = async (path) => (await drive.storage).getItem(path);

// JupyterLite stores an upload in base64, and would download it so: as one quoted string.
// Such a download may come back as an upload, wrapped twice.
function parsed(file) {
  let content = file.format === "text" ? JSON.parse(file.content) : file.content;
  while (typeof content === "string") {
    const bytes = Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
    content = JSON.parse(new TextDecoder().decode(bytes));
  }
  return { ...file, format: "json", content };
}

// Opening, Download, Rename and Duplicate all read through this.
async function get(path, options) {
  if (!options?.content || !path.endsWith(".ipynb")) return lite.get(path, options);
  const file = (await stored(path)) ?? (await lite.get(path, { content: true }));
  try {
    const notebook = withDraft(parsed(file));
    if (options.format !== "text") return notebook;
    return { ...notebook, format: "text", content: JSON.stringify(notebook.content, null, 1) };
  } catch {
    return { ...(await lite.get(path, options)), type: "file" }; // damaged, or half uploaded
  }
}

async function spareName(path) {
  const taken = await (await drive.storage).keys();
  const name = (number) => path.replace(/(\.\w+)?$/, `_mine_${number}$1`);
  let number = 1;
  while (taken.includes(name(number))) number += 1;
  return name(number);
}

// True if the file was open in this tab.
async function setAside(path) {
  const wasOpen = closeEverywhere(path);
  if (hasDraft(path) || (await stored(path))) {
    const kept = await spareName(path);
    await rename(path, kept);
    notify(`There was a ${path} already. It is kept as ${kept}.`);
  }
  return wasOpen;
}

async function rename(path, newPath) {
  // JupyterLite would read the name as an escaped address, and never find the file again.
  if (newPath.includes("%")) throw new Error("A name cannot have % in it.");
  if (newPath === path) return drive.get(path);
  const wasOpen = await setAside(newPath);
  const file = await lite.rename(path, newPath);
  await forgetPath(path);
  if (wasOpen) await open(newPath);
  return file;
}

const toReopen = new Set();

async function save(path, options) {
  if (!options.name) return lite.save(path, options); // only an upload has a name
  const { chunk } = options; // a large upload comes as 1, 2, 3 and so on, and last as -1
  if (!chunk || chunk === 1) {
    if (await setAside(decodeURIComponent(path))) toReopen.add(path);
  }
  const file = await lite.save(path, options);
  if ((!chunk || chunk === -1) && toReopen.delete(path)) await open(path);
  return file;
}

function forgetPath(path) {
  closeEverywhere(path);
  dropDraft(path);
  return lite.forgetPath(path);
}

function restoreCheckpoint(path, id) {
  dropDraft(path);
  return lite.restoreCheckpoint(path, id);
}

// What `tttlib reset` does on a desktop. A browser's Python cannot always reach the files.
async function startAfresh(context) {
  const lesson = context.path;
  await context.save();
  const kept = await spareName(lesson);
  await rename(lesson, kept); // the site's own copy shows again when no saved one has its name
  await open(lesson);
  notify(`This lesson is clean. Your work is kept in ${kept}.`);
}

export function activate(jupyterApp) {
  app = jupyterApp;
  drive = app.serviceManager.contents.defaultDrive;
  lite = {};
  for (const method of [get, rename, save, forgetPath, restoreCheckpoint]) {
    lite[method.name] = drive[method.name].bind(drive);
    drive[method.name] = method;
  }
  let lessons = new Map();
  drive._getServerDirectory("").then((listing) => (lessons = listing));
  app.commands.addCommand("tttlib:afresh", {
    label: "Start Lesson Afresh",
    isEnabled: () => lessons.has(app.shell.currentWidget?.context?.path),
    execute: () => startAfresh(app.shell.currentWidget.context),
  });
}
