// Two ways in which a lesson is set aside as a copy, so that no work is lost.

async function spareName(app, original) {
  const folder = await app.serviceManager.contents.get("", { content: true });
  const taken = new Set(folder.content.map((file) => file.name));
  const kept = (number) => original.replace(/(\.\w+)?$/, `_mine_${number}$1`);
  let number = 1;
  while (taken.has(kept(number))) number += 1;
  return kept(number);
}

// File > Start Lesson Afresh: what `tttlib reset` does on a desktop. A browser's Python cannot
// always reach the files, and JupyterLite's own Rename overwrites an earlier copy without asking.
async function startAfresh(app, context) {
  const original = context.path;
  await context.save();
  const kept = await spareName(app, original);
  // The site's own copy shows again as soon as no saved one has its name.
  await context.rename(kept);
  await app.commands.execute("docmanager:open", { path: original });
  await app.commands.execute("apputils:notify", {
    message: `This lesson is clean. Your work is kept in ${kept}.`,
    options: { autoClose: 15000 },
  });
}

// Another tab has saved the lesson. JupyterLab's own dialog would offer to lose one of the two
// versions, and after Cancel would return with every autosave.
async function keepBoth(app, context, content) {
  const kept = await spareName(app, context.path);
  await app.serviceManager.contents.save(kept, content);
  await context.revert();
  await app.commands.execute("apputils:notify", {
    message: `Another tab changed this lesson, and its version shows now. This tab's is in ${kept}.`,
    options: { autoClose: false },
  });
  return context.contentsModel;
}

const listing = await (await fetch("../api/contents/all.json", { cache: "no-cache" })).json();
const pages = new Set(listing.content.map((file) => file.name));
while (!window.jupyterapp) await new Promise((resume) => setTimeout(resume, 100));

const app = window.jupyterapp;
app.commands.addCommand("tttlib:afresh", {
  label: "Start Lesson Afresh",
  isEnabled: () => pages.has(app.shell.currentWidget?.context?.path),
  execute: () => startAfresh(app, app.shell.currentWidget.context),
});
while (!app.shell.currentWidget?.context) await new Promise((resume) => setTimeout(resume, 100));
// JupyterLab has no public hook for a conflict. Its version is fixed by that of JupyterLite.
Object.getPrototypeOf(app.shell.currentWidget.context)._raiseConflict = function (_, content) {
  return keepBoth(app, this, content);
};
