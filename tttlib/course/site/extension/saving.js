// A file is open in one place only: the last to open it holds the claim, and all others close it.
// So there are never two versions. A tab need not be awake to give way, because its draft is shared.
import { dropDraft, writeDraft } from "./drafts.js";

const TAKEN =
  "Another tab took over, so a lesson closed here. Your work is kept. " +
  "To go on in this tab, open the lesson again.";
const key = (path) => `tttlib claim ${path}`;
const holdsClaim = (context) => localStorage.getItem(key(context.path)) === context.claim;
let app, notice;

// True if anything closed.
function closeUnclaimed() {
  const widgets = ["main", "down", "left", "right"].flatMap((area) => [...app.shell.widgets(area)]);
  const lost = widgets.filter(({ context }) => context?.claim && !holdsClaim(context));
  for (const widget of lost) widget.dispose();
  return lost.length > 0;
}

function dismissNotice() {
  if (notice) app.commands.execute("apputils:dismiss-notification", { id: notice });
}

async function giveWay() {
  if (!closeUnclaimed()) return;
  dismissNotice();
  const options = { autoClose: false };
  notice = await app.commands.execute("apputils:notify", { message: TAKEN, options });
}

function claim(context) {
  context.claim = String(Math.random());
  localStorage.setItem(key(context.path), context.claim);
  closeUnclaimed();
  dismissNotice();
}

// True if it was open in this tab.
export function closeEverywhere(path) {
  localStorage.removeItem(key(path));
  return closeUnclaimed();
}

function keepEdit(context) {
  if (!context.isReady || !holdsClaim(context)) return;
  if (context.model.cells) writeDraft(context);
  else context.save();
}

function requireClaim(context) {
  if (holdsClaim(context)) return;
  giveWay();
  throw Object.assign(new Error(TAKEN), { name: "ModalCancelError" }); // shows no dialog
}

// A browser may abort the save of a frozen tab. If another has taken over, that is no error.
function saveUnlessTaken(options) {
  return save.call(this, options).catch((error) => {
    if (error.name !== "ModalCancelError") requireClaim(this);
    throw error;
  });
}

// In place of JupyterLab's, which compares times of saving and takes its own slow save for another's.
async function save(options) {
  const drive = app.serviceManager.contents.defaultDrive;
  const revision = this.revision;
  const storage = await drive.storage;
  const earlier = (await storage.getItem(this.path)) ?? this.contentsModel;
  // Nothing is awaited between this test and the write, so the tab cannot freeze between them.
  requireClaim(this);
  const file = { ...earlier, ...options, revision, last_modified: new Date().toISOString() };
  file.size = new Blob([JSON.stringify(file.content)]).size;
  await storage.setItem(this.path, file);
  dropDraft(file.path, revision);
  drive.fileChanged.emit({ type: "save", oldValue: null, newValue: file });
  return file;
}

export function activate(jupyterApp, everyContext) {
  app = jupyterApp;
  const { initialize, _updateContentsModel } = everyContext;
  everyContext.initialize = function (isNew) {
    if (this.isDisposed) return;
    this.revision = 0;
    claim(this);
    this.model.contentChanged.connect(() => keepEdit(this));
    this.pathChanged.connect(() => {
      claim(this);
      keepEdit(this);
    });
    return initialize.call(this, isNew);
  };
  everyContext._updateContentsModel = function (file) {
    this.revision = Math.max(this.revision, file.revision ?? 0);
    _updateContentsModel.call(this, file);
  };
  everyContext._maybeSave = saveUnlessTaken;
  everyContext._onSessionChanged = () => {}; // or two files that share a kernel would share a name
  for (const event of ["storage", "pageshow", "focus"]) addEventListener(event, giveWay);
}
