// A save takes time, which a tab that closes, freezes or crashes does not have. So each edit of a
// notebook goes at once into a draft in localStorage, without the outputs, for which it has no room.
// Edits are numbered, and a draft counts while its revision is above that of the saved file.

const key = (path) => `tttlib draft ${path}`;
const readDraft = (path) => JSON.parse(localStorage.getItem(key(path)));

export const hasDraft = (path) => key(path) in localStorage;

export function writeDraft(context) {
  const cells = context.model.sharedModel.cells.map(({ id, cell_type, source, metadata }) => {
    return { id, cell_type, source, metadata };
  });
  context.revision += 1;
  localStorage.setItem(key(context.path), JSON.stringify({ revision: context.revision, cells }));
}

export function dropDraft(path, upToRevision = Infinity) {
  if (readDraft(path)?.revision <= upToRevision) localStorage.removeItem(key(path));
}

export function withDraft(file) {
  const draft = readDraft(file.path);
  if (!draft || draft.revision <= (file.revision ?? 0)) return file;
  const saved = new Map(file.content.cells.map((cell) => [cell.id, cell]));
  const cells = draft.cells.map((cell) => {
    const { outputs = [], execution_count = null, attachments } = saved.get(cell.id) ?? {};
    if (cell.cell_type === "code") return { ...cell, outputs, execution_count };
    return { ...cell, attachments };
  });
  return { ...file, revision: draft.revision, content: { ...file.content, cells } };
}
