// File > All My Work: one zip to hand in, and the same zip to go on in another browser.
import { hasDraft } from "./drafts.js";
import { unzip, zip } from "./zip.js";

const RECORD = "my_record.txt";
// As `ttt.hand_in` chooses.
const WORK = /^([^/.%][^/%]*\.(ipynb|py|npz)|games\/[^/.%][^/%]*\.py)$/;
const DIALOG = `<form method="dialog" style="display:grid;gap:.7em;width:26em;max-width:80vw">
  <b>All my work</b>
  <label>Your name <input name="learner" class="jp-mod-styled" autocomplete="off"></label>
  <button name="download" class="jp-mod-styled jp-mod-accept">Download it as one zip</button>
  <label>Or restore it from such a zip <input name="restore" type="file" accept=".zip"></label>
  <output role="status"></output>
  <button class="jp-mod-styled jp-mod-reject">Close</button>
</form>`;
const BY_THEMSELVES = "To keep those, right-click each in the list of files, and choose Download.";
const isWork = (path) => WORK.test(path);
const encode = (text) => new TextEncoder().encode(text);
const decode = (bytes) => new TextDecoder().decode(bytes);
let drive;

function bytesOf({ format, content }) {
  if (format === "base64") return Uint8Array.from(atob(content), (letter) => letter.charCodeAt(0));
  return encode(format === "json" ? JSON.stringify(content, null, 1) : content);
}

// What somebody has written in a file. Running a notebook does not change this.
function writing(bytes) {
  try {
    const sources = JSON.parse(decode(bytes)).cells.map((cell) => [cell.source].flat().join(""));
    return JSON.stringify(sources.filter(Boolean));
  } catch {
    return bytes.join();
  }
}

async function myWork() {
  const stored = await (await drive.storage).keys();
  const drafted = [...(await drive._getServerDirectory("")).keys()].filter(hasDraft);
  const files = new Map([[RECORD, encode("")]]);
  for (const path of new Set([...stored, ...drafted].sort())) {
    if (path !== RECORD && !isWork(path)) continue;
    const bytes = bytesOf(await drive.get(path, { content: true }));
    const handedOut = await drive._getServerContents(path, { content: true });
    if (!handedOut || writing(bytesOf(handedOut)) !== writing(bytes)) files.set(path, bytes);
  }
  return files;
}

async function otherFiles() {
  const paths = [];
  const storage = await drive.storage;
  await storage.iterate(({ type }, path) => {
    const isKnown = path === RECORD || isWork(path) || path.includes("__pycache__");
    if (type !== "directory" && !isKnown) paths.push(path);
  });
  return paths.sort();
}

async function download(learner) {
  const [files, others] = [await myWork(), await otherFiles()];
  const paths = [...files.keys()].filter(isWork);
  const leftOut = others.length ? ` Left out: ${others.join(", ")}. ${BY_THEMSELVES}` : "";
  if (!paths.length) return `There is no work for a zip in this browser yet.${leftOut}`;
  const name = learner.trim().replace(/\.zip$/i, "").replace(/[<>:"/\\|?*]/g, "_");
  const link = document.createElement("a");
  link.download = `${name || "my_work"}.zip`;
  link.href = URL.createObjectURL(zip(files));
  link.click();
  return `${link.download} holds your record, and ${paths.join(", ")}.${leftOut}`;
}

// A file that is given with its name is an upload, which keeps what it replaces as a copy.
function upload(path, bytes) {
  const content = btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
  return drive.save(path, { name: path.split("/").pop(), type: "file", format: "base64", content });
}

// A zip that was unpacked and packed again has a folder round everything.
function besideTheRecord(files) {
  const record = [...files.keys()].find((path) => path.split("/").pop() === RECORD) ?? RECORD;
  const folder = record.slice(0, -RECORD.length);
  const inside = [...files].filter(([path]) => path.startsWith(folder));
  return new Map(inside.map(([path, bytes]) => [path.slice(folder.length), bytes]));
}

async function restore(file) {
  const arriving = besideTheRecord(await unzip(file).catch(() => new Map()));
  const paths = [...arriving.keys()].filter(isWork);
  if (!paths.length) return `${file.name} is damaged, or is no zip of your work. Nothing changed.`;
  const here = await myWork();
  const isNew = (path) => !here.has(path) || writing(here.get(path)) !== writing(arriving.get(path));
  const replaced = paths.filter((path) => here.has(path) && isNew(path));
  const question =
    `This browser has other work in ${replaced.join(", ")}. Replace it? ` +
    "It is then kept in files with _mine_ in their names.";
  if (replaced.length && !confirm(question)) return "Nothing changed.";
  for (const path of paths.filter(isNew)) await upload(path, arriving.get(path));
  // The last entry counts, so those of the restored work come last, in their own order.
  const [own, restored] = [here, arriving].map((files) => decode(files.get(RECORD)).split("\n"));
  const content = [...own.filter((line) => !restored.includes(line)), ...restored].join("\n");
  await drive.save(RECORD, { type: "file", format: "text", content });
  return `Restored ${paths.join(", ")}.`;
}

function showDialog() {
  const dialog = document.body.appendChild(document.createElement("dialog"));
  dialog.className = "jp-ThemedContainer";
  dialog.style = `margin:auto;padding:1.5em;border:1px solid var(--jp-border-color1);
    color:var(--jp-ui-font-color1);background:var(--jp-layout-color1)`;
  dialog.innerHTML = DIALOG;
  const form = dialog.firstChild;
  const tell = async (job) => {
    form.querySelector("output").textContent = "One moment...";
    form.querySelector("output").textContent = await job.catch((error) => `It failed: ${error}`);
    form.restore.value = "";
  };
  form.download.onclick = (event) => {
    event.preventDefault(); // the dialog stays, to say what the zip holds
    tell(download(form.learner.value));
  };
  form.restore.onchange = () => tell(restore(form.restore.files[0]));
  dialog.onclose = () => dialog.remove();
  dialog.showModal();
}

export function activate(app) {
  drive = app.serviceManager.contents.defaultDrive;
  app.commands.addCommand("tttlib:work", { label: "All My Work", execute: showDialog });
}
