// Runs the Python program on standard input in a built site's Pyodide, with its packages.
import { join } from "node:path";
import { text } from "node:stream/consumers";
import { pathToFileURL } from "node:url";

const program = await text(process.stdin);
const folder = join(process.argv[2], "static", "pyodide");
const { loadPyodide } = await import(pathToFileURL(join(folder, "pyodide.mjs")));
const pyodide = await loadPyodide({ indexURL: folder });
await pyodide.loadPackage("tttlib", { messageCallback() {} });
// The kernel would fetch it for the cell that imports it.
if (program.includes("import numpy")) await pyodide.loadPackage("numpy", { messageCallback() {} });
try {
  pyodide.runPython(program);
} catch (error) {
  console.error(error.message);
  process.exit(1);
}
